// Which part of the element shows which cloud.
import type { Settings } from "./settings.ts";

/** Left, top, width and height in CSS pixels. */
export type Box = [number, number, number, number];

export interface Pane {
  /** 0 for the reference, 1 for the distorted cloud. */
  layer: number;
  /** Where the camera's picture lies. All panes' views are of one size. */
  view: Box;
  /** The part of it that is shown. */
  clip: Box;
}

export function panesOf(settings: Settings, width: number, height: number): Pane[] {
  const whole: Box = [0, 0, width, height];
  const only = (layer: number) => [{ layer, view: whole, clip: whole }];
  const both = (...clips: Box[]) =>
    clips.map((clip, i) => ({
      layer: settings.swapSides ? 1 - i : i,
      view: settings.layout === "wipe" ? whole : clip,
      clip,
    }));
  if (!settings.distorted) return only(0);
  if (!settings.reference) return only(1);
  switch (settings.layout) {
    case "reference":
      return only(0);
    case "distorted":
      return only(1);
    case "flip":
      return only(settings.flipped ? 0 : 1);
    case "wipe": {
      const cut = Math.round(width * wipeOf(settings));
      return both([0, 0, cut, height], [cut, 0, width - cut, height]);
    }
  }
  // Whole pixels, so that equal clouds give equal pictures.
  const [across, down] = [Math.floor(width / 2), Math.floor(height / 2)];
  return height > width && !settings.blind
    ? both([0, 0, width, down], [0, height - down, width, down])
    : both([0, 0, across, height], [width - across, 0, across, height]);
}

export function wipeOf({ wipe }: Settings): number {
  return Number.isFinite(wipe) ? Math.min(Math.max(wipe, 0), 1) : 0.5;
}

/** The index of the pane that shows a place. */
export function paneAt(panes: Pane[], x: number, y: number): number {
  const index = panes.findIndex(({ clip: [left, top, width, height] }) => x < left + width && y < top + height);
  return index < 0 ? panes.length - 1 : index;
}
