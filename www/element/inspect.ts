// Questions about the present pair, put to Rust.
import { pointOf } from "./cloud.ts";
import { DIRECTIONS } from "./frame.ts";
import type { Pair } from "./pair.ts";
import { type Histogram, MAPS, type MapName, type Picked, type Region, SIDES } from "./types.ts";

export function regionsOf({ wasm, clouds, maps }: Pair, map: MapName, count: number): Region[] {
  if (!wasm || !clouds[0] || !clouds[1] || !maps?.forward[map]) return [];
  const layers = DIRECTIONS.map((direction, side) => ({
    cloud: clouds[side],
    patches: maps[direction].patch,
    values: maps[direction][map],
  }));
  const found: (Omit<Region, "side"> & { side: number })[] = wasm.worst_regions(layers, count);
  return found.map((region) => ({ ...region, side: SIDES[region.side] }));
}

export function histogramOf({ wasm, maps }: Pair, map: MapName, bins: number): Histogram | null {
  const [forward, backward] = DIRECTIONS.map((direction) => maps?.[direction][map]);
  if (!wasm || !forward || !backward) return null;
  return { map, unit: wasm.map_unit(map), ...wasm.patch_histogram(forward, backward, bins, wasm.map_range(map)) };
}

export function pickedOf({ wasm, clouds, maps }: Pair, side: number, index: number): Picked | null {
  const [cloud, other] = [clouds[side], clouds[1 - side]];
  if (!wasm || !cloud) return null;
  const point = pointOf(cloud, index);
  const [match, distance] = other ? wasm.nearest_point(other, point.position) : [];
  const own = maps?.[DIRECTIONS[side]];
  const distances = own && MAPS.filter((map) => own[map]).map((map) => [map, own[map]?.[own.patch[index]]]);
  return {
    side: SIDES[side],
    ...point,
    match: other ? { ...pointOf(other, match), distance } : null,
    patch: distances ? Object.fromEntries(distances) : null,
  };
}
