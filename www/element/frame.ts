// Turns the element's state into the description that src/view/frame.rs reads.
import type { Pane } from "./layout.ts";
import type { Pair } from "./pair.ts";
import type { Shot } from "./rig.ts";
import { BACKGROUND, positive, type Settings } from "./settings.ts";
import { type Legend, MAPS, type MapName, SIDES, type Triple } from "./types.ts";

export const DIRECTIONS = ["forward", "backward"] as const;
/** The longest side that nearly every GPU allows a texture. */
const MOST_PIXELS = 8192;

interface Layer {
  origin: Triple;
  positions: Float32Array;
  looks: Uint8Array;
  patches?: Uint32Array;
  values?: Float32Array;
  diameter: number;
  fixed: number;
  shaded: boolean;
  step: number;
}

export interface Frame {
  pixels: number[];
  ratio: number;
  background: number[];
  shot: Shot;
  layers: (Layer | undefined)[];
  panes: Pane[];
  range: number;
  threshold: number;
}

/** The heat map that the settings ask for, if any. */
export function mapOf({ map, blind }: Settings): MapName | undefined {
  return blind ? undefined : MAPS.find((name) => name === map);
}

export function showsMap({ mapOn }: Settings, layer: number): boolean {
  return mapOn !== "neither" && mapOn !== SIDES[1 - layer];
}

export function legendOf(settings: Settings, { wasm, maps }: Pair): Legend | null {
  const map = mapOf(settings);
  if (!map || !wasm || !maps?.forward[map]) return null;
  const defaultRange = wasm.map_range(map);
  return { map, unit: wasm.map_unit(map), range: positive(settings.range) ?? defaultRange, defaultRange };
}

/** `slowness` is how many times too slow the GPU is for a moving camera: so many times fewer points are drawn. */
export function frameOf(settings: Settings, pair: Pair, shot: Shot, panes: Pane[], size: number[], slowness: number) {
  const legend = legendOf(settings, pair);
  const pointSize = String(settings.pointSize);
  const layers = DIRECTIONS.map((direction, side): Layer | undefined => {
    const cloud = pair.clouds[side];
    if (!cloud) return undefined;
    const maps = pair.maps?.[direction];
    const pointMaps = settings.perPoint ? pair.pointMaps?.[direction] : undefined;
    const values = legend && showsMap(settings, side) ? (pointMaps ?? maps)?.[legend.map] : undefined;
    const { origin, positions, looks, colored } = cloud;
    return {
      origin,
      positions,
      looks,
      patches: values && !pointMaps ? maps?.patch : undefined,
      values,
      diameter: cloud.diameter * (positive(pointSize) ?? 1),
      fixed: positive(pointSize.match(/(.*)px$/)?.[1]) ?? 0,
      shaded: settings.shading === "on" || (settings.shading !== "off" && Boolean(values || !colored)),
      // WebGL's longest stride is 255 bytes, and a cloud thinned below 50,000 points loses its shape.
      step: settings.blind ? 1 : Math.max(1, Math.floor(Math.min(slowness, 21, positions.length / 3 / 50_000))),
    };
  });
  const ratio = Math.min(devicePixelRatio, MOST_PIXELS / Math.max(...size));
  return {
    pixels: size.map((length) => Math.ceil(length * ratio)),
    ratio,
    background: channelsOf(settings.background),
    shot,
    layers,
    panes,
    range: legend?.range ?? 1,
    threshold: positive(settings.threshold) ?? 0,
  } satisfies Frame;
}

let last: { color: string; channels: number[] } | undefined;

/** Any CSS color as red, green and blue from 0 to 1. The browser does the parsing. */
export function channelsOf(color: string): number[] {
  if (last && last.color === color) return last.channels;
  const swatch = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });
  if (!swatch) return [0, 0, 0];
  for (const style of [BACKGROUND, color]) {
    swatch.fillStyle = style;
    swatch.fillRect(0, 0, 1, 1);
  }
  last = { color, channels: [...swatch.getImageData(0, 0, 1, 1).data.subarray(0, 3)].map((level) => level / 255) };
  return last.channels;
}
