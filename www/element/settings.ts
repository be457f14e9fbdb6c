// The attributes and properties of <point-grade>. docs/element.md says what each one does.
import { LitElement, type PropertyValues } from "lit";
import { property } from "lit/decorators.js";
import type { Result } from "../engine/result.ts";
import type { Source } from "../engine/source.ts";
import type { Layout, MapName, MapOn, Up } from "./types.ts";

export const BACKGROUND = "#16181d";
const SECONDS_PER_TURN = 12;

export class Settings extends LitElement {
  @property() reference: Source | null = null;
  @property() distorted: Source | null = null;
  @property({ attribute: false }) precomputed: Result | Promise<Result> | null = null;
  @property() model: Source | null = null;
  @property({ type: Number }) peak: number | null = null;

  @property() layout: Layout = "side-by-side";
  @property({ type: Boolean, attribute: "swap-sides" }) swapSides = false;
  @property({ type: Number }) wipe = 0.5;
  @property({ type: Boolean }) flipped = false;

  @property() map: MapName | "none" = "none";
  @property({ attribute: "map-on" }) mapOn: MapOn = "both";
  @property({ type: Boolean, attribute: "per-point" }) perPoint = false;
  // Setting these counts even with the same value, since it is what keeps them when `map` changes.
  @property({ type: Number, hasChanged: () => true }) range: number | null = null;
  @property({ type: Number, hasChanged: () => true }) threshold = 0;

  @property() up: Up = "auto";
  @property({ attribute: "point-size" }) pointSize: number | string = 1;
  @property() background = BACKGROUND;
  @property() shading: "auto" | "on" | "off" = "auto";

  @property({ type: Boolean }) blind = false;
  @property({ converter: (text) => (text === null ? 0 : Number(text || SECONDS_PER_TURN)) }) turntable = 0;

  /** @internal */
  protected override willUpdate(changed: PropertyValues): void {
    // These are in one map's unit, and mean nothing in another's.
    if (changed.has("map")) {
      if (!changed.has("range")) this.range = null;
      if (!changed.has("threshold")) this.threshold = 0;
    }
    if ((changed.has("reference") || changed.has("distorted")) && !changed.has("precomputed")) this.precomputed = null;
  }
}

/** The number, if it is a positive one. */
export function positive(value: unknown): number | undefined {
  const number = Number(value);
  return number > 0 && number < Infinity ? number : undefined;
}
