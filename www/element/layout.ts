// Which part of the element shows which cloud.
import type { Pane } from "#view";
import type { Settings } from "./settings.ts";
import { SIDES } from "./types.ts";

/** Left, top, width and height in CSS pixels. */
type Box = Pane["view"];

/** A pane is `mapped` if it shows the heat map whenever there is one. */
export function panesOf(settings: Settings, width: number, height: number): Pane[] {
  const whole: Box = [0, 0, width, height];
  const pane = (layer: number, view = whole, clip = view, mapped = showsMap(settings, layer)): Pane => {
    return { layer, view, clip, mapped, shaded: false };
  };
  if (!settings.distorted) return [pane(0)];
  if (!settings.reference) return [pane(1)];

  const [first, second] = settings.swapSides ? [1, 0] : [0, 1];
  const flippable = settings.flipped ? 0 : 1;
  const [start, end] = halves(width, height, height > width && !settings.blind);
  switch (settings.layout) {
    case "reference":
      return [pane(0)];
    case "distorted":
      return [pane(1)];
    case "flip":
      return [pane(flippable)];
    case "wipe": {
      const cut = Math.round(width * wipeOf(settings));
      return [pane(first, whole, [0, 0, cut, height]), pane(second, whole, [cut, 0, width - cut, height])];
    }
    case "color-and-map":
      return [pane(flippable, start, start, false), pane(flippable, end, end, true)];
    default:
      return [pane(first, start), pane(second, end)];
  }
}

/** In whole pixels, so that equal clouds give equal pictures. */
function halves(width: number, height: number, stacked: boolean): [Box, Box] {
  const [across, down] = stacked ? [width, Math.floor(height / 2)] : [Math.floor(width / 2), height];
  return [
    [0, 0, across, down],
    [width - across, height - down, across, down],
  ];
}

/** Whether the layout shows one cloud at a time, and `flipped` says which. */
export function canFlip({ layout, reference, distorted }: Settings): boolean {
  return (layout === "flip" || layout === "color-and-map") && Boolean(reference && distorted);
}

export function showsMap({ mapOn }: Settings, layer: number): boolean {
  return mapOn !== "neither" && mapOn !== SIDES[1 - layer];
}

/** The `map-on` that shows or hides the map on one cloud, and leaves the other as it is. */
export function mapOnWith(settings: Settings, layer: number, shown: boolean): Settings["mapOn"] {
  const [reference, distorted] = [0, 1].map((side) => (side === layer ? shown : showsMap(settings, side)));
  if (reference === distorted) return reference ? "both" : "neither";
  return reference ? "reference" : "distorted";
}

export function wipeOf({ wipe }: Settings): number {
  return Number.isFinite(wipe) ? Math.min(Math.max(wipe, 0), 1) : 0.5;
}

/** The index of the pane that shows a place. */
export function paneAt(panes: Pane[], x: number, y: number): number {
  const index = panes.findIndex(({ clip: [left, top, width, height] }) => x < left + width && y < top + height);
  return index < 0 ? panes.length - 1 : index;
}
