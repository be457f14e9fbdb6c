// What lies over the picture: labels, legend, divider, rings and the picked point's card.
import { html, nothing, svg } from "lit";
import { showsMap } from "./frame.ts";
import { type Pane, wipeOf } from "./layout.ts";
import type { Pair, Wasm } from "./pair.ts";
import type { Shot } from "./rig.ts";
import type { Settings } from "./settings.ts";
import { type CloudPoint, type Legend, MAPS, type Picked, SIDES, type Triple } from "./types.ts";
import { capitalized } from "./words.ts";

/** Applies a change that the user made in the element. */
export type Change = (settings: Partial<Pick<Settings, "wipe" | "flipped" | "mapOn">>) => void;

export interface Ring {
  /** The side that it is drawn on. Both, if left out. */
  layer?: number;
  center: Triple;
  radius: number;
}

export const short = (value: number, digits = 3) => String(Number(value.toPrecision(digits)));
export const ticksOf = ({ range }: Legend) => ["0", short(range / 2), `≥ ${short(range)}`];
export const scaleOf = (wasm: Wasm) => Array.from({ length: 17 }, (_, i) => wasm.map_color(i / 16));

/** Styles are set as a property, which a content security policy allows where it forbids the attribute. */
const place = ([left, top, width, height]: number[]) =>
  `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;

export function label(settings: Settings, pair: Pair, { layer, clip }: Pane, hasMap: boolean, change: Change) {
  const side = SIDES[layer];
  const name = pair.entries[layer]?.name;
  function toggleMap() {
    const [reference, distorted] = SIDES.map((_, i) => showsMap(settings, i) !== (i === layer));
    change({ mapOn: reference ? (distorted ? "both" : "reference") : distorted ? "distorted" : "neither" });
  }
  const flip = html`<button type="button" @click=${() => change({ flipped: !settings.flipped })}>Flip</button>`;
  const toggle = html`<button type="button" aria-label="Heat map on the ${side} cloud"
    aria-pressed=${showsMap(settings, layer)} @click=${toggleMap}>Heat map</button>`;
  return html`<div class="pane ${settings.layout === "wipe" && clip[0] > 0 ? "end" : ""}" .style=${place(clip)}>
    <div class="panel label" part="label">
      <b>${capitalized(side)}</b>
      <span class="name" title=${name || nothing}>${name}</span>
      ${layer === 1 && pair.result ? html`<b class="score" part="score">${pair.result.score.toFixed(2)} / 5</b>` : nothing}
      ${hasMap ? toggle : nothing}
      ${settings.layout === "flip" && settings.reference && settings.distorted ? flip : nothing}
    </div>
  </div>`;
}

export function legendBar(wasm: Wasm, legend: Legend, threshold: number) {
  return html`<div class="panel legend" part="legend">
    <div><b>${capitalized(legend.map)}</b> <span>${legend.unit}</span></div>
    <div class="scale" .style=${`background:linear-gradient(to right,${scaleOf(wasm)})`}>
      <div .style=${`width:${Math.min((100 * threshold) / legend.range, 100)}%`}></div>
    </div>
    <div>${ticksOf(legend).map((tick) => html`<span>${tick}</span>`)}</div>
  </div>`;
}

/** The line between two panes. In a wipe it is a slider. */
export function divider(settings: Settings, [, { clip }]: Pane[], width: number, change: Change) {
  if (settings.layout !== "wipe") {
    const box = clip[1] ? [0, clip[1], width, 1] : [clip[0], 0, 1, clip[3]];
    return settings.blind ? nothing : html`<div class="seam" part="divider" .style=${place(box)}></div>`;
  }
  const wipe = wipeOf(settings);
  const slide = (to: number) => change({ wipe: Math.min(Math.max(to, 0), 1) });
  function drag(event: PointerEvent) {
    const handle = event.currentTarget as HTMLElement;
    if (event.type === "pointerdown") handle.setPointerCapture(event.pointerId);
    const bounds = (handle.offsetParent as HTMLElement).getBoundingClientRect();
    if (handle.hasPointerCapture(event.pointerId)) slide((event.clientX - bounds.left) / bounds.width);
  }
  function press(event: KeyboardEvent) {
    const step = { ArrowLeft: -0.02, ArrowDown: -0.02, ArrowRight: 0.02, ArrowUp: 0.02, Home: -1, End: 1 }[event.key];
    if (!step) return;
    event.preventDefault();
    slide(wipe + step);
  }
  return html`<div class="wipe" part="divider" role="slider" tabindex="0" aria-label="Wipe"
    aria-valuenow=${Math.round(100 * wipe)} .style=${`left:${clip[0]}px`}
    @pointerdown=${drag} @pointermove=${drag} @keydown=${press}></div>`;
}

export function rings(wasm: Wasm, shot: Shot, { layer, view, clip }: Pane, all: Ring[]) {
  const circles = all
    .filter((ring) => (ring.layer ?? layer) === layer)
    .map(({ center, radius }) => wasm.project(shot, center, radius))
    .map((seen) => {
      if (!seen) return nothing;
      const [x, y, radius] = [seen[0] + view[0] - clip[0], seen[1] + view[1] - clip[1], Math.max(seen[2], 7)];
      return svg`<circle cx=${x} cy=${y} r=${radius} /><circle cx=${x} cy=${y} r=${radius} />`;
    });
  return html`<svg class="pane" aria-hidden="true" .style=${place(clip)}>${circles}</svg>`;
}

export function card(wasm: Wasm, picked: Picked, close: () => void) {
  const row = (term: string, value: unknown) => html`<dt>${term}</dt><dd>${value}</dd>`;
  const color = (term: string, { color }: CloudPoint) =>
    color ? row(term, html`<i .style=${`background:rgb(${color})`}></i>${color.join(", ")}`) : nothing;
  // Survey coordinates need more digits than a float has, and floats would show noise with so many.
  const position = picked.position.map((value) => short(value, Math.abs(value) < 1e4 ? 7 : 10));
  const { match, patch } = picked;
  const distances = MAPS.flatMap((map) => {
    const value = patch?.[map];
    return value === undefined ? [] : row(`Patch ${map}`, html`${short(value)} <span>(${wasm.map_unit(map)})</span>`);
  });
  return html`<div class="panel card" part="card" role="status">
    <div><b>${capitalized(picked.side)} point</b><button type="button" aria-label="Close" @click=${close}>×</button></div>
    <dl>
      ${row("Position", position.join(", "))} ${color("Color", picked)}
      ${match ? [color("Match’s color", match), row("To its match", short(match.distance))] : nothing} ${distances}
    </dl>
  </div>`;
}
