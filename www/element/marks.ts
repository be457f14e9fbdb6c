// What the overlay and the PNG both show, apart from how they draw it.
import { GRADES, MAP_SCALES } from "#constants";
import type { Axis, Coloring, Pane, Viewpoint } from "#view";
import type { Wasm } from "../engine/wasm.ts";
import { type Legend, MAPS, type Picked, type Region, SIDES, type Side, type Triple } from "./types.ts";
import { capitalized, short } from "./words.ts";

/** The least radius of a ring, in pixels. */
const SMALLEST_RING = 7;
const GRADIENT_STEPS = 100;

export interface Marks {
  /** Whether a heat map is ready, shown or not. */
  hasMap: boolean;
  /** For each pane. */
  rings: Triple[][];
  scale?: Scale;
  card?: { side: Side; rows: CardRow[] };
  /** The up axis, if the user may change it. */
  up?: Axis;
}

/** The rings in one pane, as x, y and radius in pixels from the top left of its visible part. */
export function ringsIn(
  pane: Pane,
  wasm: Wasm,
  viewpoint: Viewpoint,
  region: Region | undefined,
  picked: Picked | null,
) {
  const point = picked && (SIDES[pane.layer] === picked.side ? picked : picked.match);
  const balls: { center: Triple; radius: number }[] = region ? [region] : [];
  if (point) balls.push({ center: point.position, radius: 0 });
  return balls.flatMap(({ center, radius }): Triple[] => {
    const seen = wasm.project(viewpoint, Float64Array.from(center), radius);
    if (!seen) return [];
    const [x, y] = [0, 1].map((axis) => seen[axis] + pane.view[axis] - pane.clip[axis]);
    return [[x, y, Math.max(seen[2], SMALLEST_RING)]];
  });
}

/** What a legend says, from left to right. */
export interface Scale {
  title: string;
  unit: string;
  /** CSS colors of equal widths. */
  colors: string[];
  ticks: string[];
  /** Whether each tick names a band, instead of a value at an end or the middle. */
  banded: boolean;
}

export function scaleOf(wasm: Wasm, coloring: Coloring): Scale {
  const { map, range } = coloring;
  const { unit } = MAP_SCALES[map];
  const banded = map === "quality";
  const values = banded
    ? Float32Array.from(GRADES, (_, index) => index + 1)
    : Float32Array.from({ length: GRADIENT_STEPS }, (_, step) => (range * (step + 0.5)) / GRADIENT_STEPS);
  const ticks = banded ? [...GRADES] : ["0", short(range / 2), `≥ ${short(range)}`];
  return { title: capitalized(map), unit, colors: wasm.css_colors(coloring, values), ticks, banded };
}

export interface CardRow {
  term: string;
  text: string;
  swatch?: Triple;
  /** Whether it stays where there is room for a line or two. */
  essential?: boolean;
}

/** The figures of a picked point. `perPoint` puts the point's own value of the shown map in place of its patch's. */
export function cardRows(picked: Picked, legend: Legend | null, perPoint: boolean): CardRow[] {
  const { color, match, patch, point } = picked;
  // Survey coordinates need more digits than a float has, and floats would show noise with so many.
  const position = picked.position.map((value) => short(value, Math.abs(value) < 1e4 ? 7 : 10));
  const rows: CardRow[] = [{ term: "Position", text: position.join(", "), essential: !match }];
  if (color) rows.push({ term: "Color", text: color.join(", "), swatch: color, essential: !legend });
  if (match?.color) rows.push({ term: "Match’s color", text: match.color.join(", "), swatch: match.color });
  if (match) rows.push({ term: "To its match", text: short(match.distance), essential: true });

  const own = legend && (perPoint || legend.map === "quality") ? point?.[legend.map] : undefined;
  if (legend && own !== undefined) {
    const meaning = legend.map === "quality" ? GRADES[Math.round(own) - 1] : legend.unit;
    return [...rows, { term: `Point’s ${legend.map}`, text: `${short(own)} (${meaning})`, essential: true }];
  }
  for (const map of MAPS) {
    const value = patch?.[map];
    if (value === undefined) continue;
    rows.push({
      term: `Patch ${map}`,
      text: `${short(value)} (${MAP_SCALES[map].unit})`,
      essential: map === legend?.map,
    });
  }
  return rows;
}
