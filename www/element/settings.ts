// The attributes and properties of <point-grade>. docs/element.md says what each one does.
import { LitElement, type PropertyValues } from "lit";
import { property } from "lit/decorators.js";
import { IGNORABLE, MODELS } from "#constants";
import type { Result, ScoreOptions } from "../engine/result.ts";
import type { Source } from "../engine/source.ts";
import { type Layout, MAPS, type MapName, type MapOn, type Up } from "./types.ts";

export const BACKGROUND = "#16181d";
const SECONDS_PER_TURN = 12;

export class Settings extends LitElement {
  @property() reference: Source | null = null;
  @property() distorted: Source | null = null;
  /** The page gives the comparison that holds its result. */
  @property({ attribute: false }) precomputed: Result | Promise<Result> | { readonly result: Result } | null = null;
  @property() model: Source | null = null;
  @property({ type: Number }) peak: number | null = null;
  @property() ignore: ScoreOptions["ignore"] | string | null = null;
  @property({ type: Number, attribute: "color-bits" }) colorBits: number | null = null;
  @property({ type: Boolean }) align = false;
  @property({ type: Number }) screen: number | null = null;
  @property() normals: Source | null = null;
  @property({ type: Number, attribute: "f-score-threshold" }) fScoreThreshold: number | null = null;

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

  @property({ attribute: "framed-by" }) framedBy: Source | null = null;
  @property({ type: Boolean, attribute: "keep-camera" }) keepCamera = false;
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

/** The properties that `scoreOptionsOf` reads. */
export const SCORING = ["model", "peak", "ignore", "colorBits", "align", "screen", "normals", "fScoreThreshold"];

/** A value that makes no sense acts as the default. */
export function scoreOptionsOf(settings: Settings): ScoreOptions {
  const { model } = settings;
  const ignored = String(settings.ignore).split(/[\s,]+/);
  const colorBits = Number(settings.colorBits);
  return {
    model: typeof model === "string" ? MODELS.find((name) => name === model) : (model ?? undefined),
    peak: positive(settings.peak),
    ignore: IGNORABLE.filter((name) => ignored.includes(name)),
    colorBits: Number.isInteger(colorBits) && colorBits >= 1 && colorBits <= 16 ? colorBits : undefined,
    align: Boolean(settings.align),
    screen: positive(settings.screen),
    normals: settings.normals || undefined,
    threshold: positive(settings.fScoreThreshold),
  };
}

/** The heat map that the settings ask for, if any. */
export function mapOf({ map, blind }: Settings): MapName | undefined {
  return blind ? undefined : MAPS.find((name) => name === map);
}

/** The number, if it is a positive one. */
export function positive(value: unknown): number | undefined {
  const number = Number(value);
  return number > 0 && number < Infinity ? number : undefined;
}
