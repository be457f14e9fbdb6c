// Turns the element's state into the description that src/view/frame.rs reads.
import { MAP_SCALES } from "#constants";
import type { Coloring, Frame, Layer, Pane, Viewpoint } from "#view";
import type { Pair } from "./pair.ts";
import { BACKGROUND, mapOf, positive, type Settings } from "./settings.ts";
import type { Legend, MapName } from "./types.ts";

/** The longest side that nearly every GPU allows a texture. */
const MOST_PIXELS = 8192;
/** WebGL's longest stride is 255 bytes, which is this many points. */
const LONGEST_STEP = 21;
/** A cloud thinned below this many points loses its shape. */
const FEWEST_POINTS = 50_000;

/** Nothing, unless the map's values and its clouds are here. */
export function legendOf(settings: Settings, { maps, settled }: Pair): Legend | null {
  const map = mapOf(settings);
  if (!map || !settled || !maps?.valuesOf(map, settings.perPoint, 0)) return null;
  const { unit, range: defaultRange } = MAP_SCALES[map];
  return { map, unit, range: rangeOf(settings, map), defaultRange };
}

function rangeOf({ range }: Settings, map: MapName): number {
  return (map !== "quality" && positive(range)) || MAP_SCALES[map].range;
}

export function coloringOf(settings: Settings, map: MapName): Coloring {
  const threshold = positive(settings.threshold) ?? 0;
  return { map, range: rangeOf(settings, map), threshold, background: channelsOf(settings.background) };
}

/** `slowness` is how many times too slow the GPU is for a moving camera: so many times fewer points are drawn. */
export function frameOf(
  settings: Settings,
  pair: Pair,
  viewpoint: Viewpoint,
  panes: Pane[],
  size: number[],
  slowness: number,
): Frame {
  const legend = legendOf(settings, pair);
  const pointSize = String(settings.pointSize);
  const layerOf = (side: number): Layer | undefined => {
    const cloud = pair.clouds[side];
    if (!cloud) return undefined;
    const { origin, positions, looks } = cloud;
    const mapped = legend ? pair.maps?.valuesOf(legend.map, settings.perPoint, side) : undefined;
    const thinning = Math.min(slowness, LONGEST_STEP, positions.length / 3 / FEWEST_POINTS);
    return {
      origin,
      positions,
      looks,
      patches: mapped?.patches,
      values: mapped?.values,
      diameter: cloud.diameter * (positive(pointSize) ?? 1),
      fixed: positive(pointSize.match(/(.*)px$/)?.[1]) ?? 0,
      step: settings.blind ? 1 : Math.max(1, Math.floor(thinning)),
    };
  };
  const finish = (pane: Pane): Pane => {
    const mapped = pane.mapped && legend !== null;
    const needsShading = mapped || Boolean(pair.clouds[pane.layer]?.plain);
    return { ...pane, mapped, shaded: settings.shading === "on" || (settings.shading !== "off" && needsShading) };
  };
  const ratio = Math.min(devicePixelRatio, MOST_PIXELS / Math.max(...size));
  return {
    pixels: [Math.ceil(size[0] * ratio), Math.ceil(size[1] * ratio)],
    ratio,
    viewpoint,
    layers: [layerOf(0), layerOf(1)],
    panes: panes.map(finish),
    coloring: coloringOf(settings, legend?.map ?? "quality"),
  };
}

type Channels = [red: number, green: number, blue: number];
let last: { color: string; channels: Channels } | undefined;

/** Any CSS color as levels from 0 to 255. The browser does the parsing. */
export function channelsOf(color: string): Channels {
  if (last && last.color === color) return last.channels;
  const swatch = document.createElement("canvas").getContext("2d", { willReadFrequently: true });
  if (!swatch) return [0, 0, 0];
  for (const style of [BACKGROUND, color]) {
    swatch.fillStyle = style;
    swatch.fillRect(0, 0, 1, 1);
  }
  const [red, green, blue] = swatch.getImageData(0, 0, 1, 1).data;
  last = { color, channels: [red, green, blue] };
  return last.channels;
}
