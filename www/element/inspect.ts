// Questions about the present pair, put to Rust.
import { MAP_SCALES } from "#constants";
import type { Patches } from "#view";
import { pointOf } from "./cloud.ts";
import type { Pair } from "./pair.ts";
import { type Histogram, MAPS, type MapName, type Picked, type Region, SIDES } from "./types.ts";

export function regionsOf({ wasm, clouds, maps, settled }: Pair, map: MapName, count: number): Region[] {
  if (!wasm || !maps || !settled) return [];
  if (map === "quality") return maps.qualityRegions.slice(0, count);
  const [reference, distorted] = clouds.map((cloud, side): Patches | undefined => {
    const { values, patches } = maps.valuesOf(map, false, side) ?? {};
    // A stray point says nothing of where color was damaged.
    const strays = (map !== "color" && maps.strays[side]) || new Uint32Array();
    return cloud && values && patches && { cloud, values, patches, strays };
  });
  return reference && distorted ? wasm.worst_regions(reference, distorted, count) : [];
}

export function histogramOf({ wasm, maps, settled }: Pair, map: MapName, bins: number): Histogram | null {
  const [reference, distorted] = [0, 1].map((side) => maps?.valuesOf(map, false, side)?.values);
  if (!wasm || !settled || !reference || !distorted) return null;
  return { map, unit: MAP_SCALES[map].unit, ...wasm.histogram(map, reference, distorted, bins) };
}

export function pickedOf({ wasm, clouds, maps }: Pair, side: number, index: number): Picked | null {
  const [cloud, other] = [clouds[side], clouds[1 - side]];
  if (!wasm || !cloud) return null;
  const point = pointOf(cloud, index);
  const nearest = other && wasm.nearest_point(other, Float64Array.from(point.position));
  return {
    side: SIDES[side],
    ...point,
    match: other && nearest ? { ...pointOf(other, nearest.index), distance: nearest.distance } : null,
    ...valuesAt(maps, side, index),
  };
}

/** A point's own values, of the maps that have been shown per point, and its patch's. */
export function valuesAt(maps: Pair["maps"], side: number, index: number): Pick<Picked, "point" | "patch"> {
  if (!maps) return { point: null, patch: null };
  const point: Picked["point"] = {};
  const patch: Picked["patch"] = {};
  for (const map of MAPS) {
    const own = maps.valuesOf(map, true, side);
    if (own) point[map] = own.values[index];
    const shared = maps.valuesOf(map, false, side);
    if (shared?.patches) patch[map] = shared.values[shared.patches[index]];
  }
  return { point, patch };
}
