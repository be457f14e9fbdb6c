// What lies over the picture: labels, legend, divider, rings and the picked point's card.
import { html, nothing, svg } from "lit";
import type { Axis, Pane } from "#view";
import { canFlip, mapOnWith, wipeOf } from "./layout.ts";
import type { CardRow, Marks, Scale } from "./marks.ts";
import type { Pair } from "./pair.ts";
import type { Settings } from "./settings.ts";
import { SIDES, type Side, type Triple } from "./types.ts";
import { capitalized } from "./words.ts";

/** Applies what the user changed in the element. */
export type Change = (settings: Partial<Pick<Settings, "wipe" | "flipped" | "mapOn" | "up">>) => void;

/** The order in which the button tries the up axes: the two usual ones follow each other. */
const UP_AXES: Axis[] = ["y", "z", "-y", "x", "-z", "-x"];

/** Styles are set as a property, which a content security policy allows where it forbids the attribute. */
const place = ([left, top, width, height]: number[]) =>
  `left:${left}px;top:${top}px;width:${width}px;height:${height}px`;

export function annotations(
  settings: Settings,
  pair: Pair,
  panes: Pane[],
  marks: Marks,
  change: Change,
  closeCard: () => void,
) {
  if (!settings.reference && !settings.distorted) return nothing;
  return html`${marks.rings.map((circles, index) => rings(panes[index], circles))}
    ${panes.map((pane) => label(settings, pair, pane, marks.hasMap, change))}
    <div class="footer">
      ${marks.scale ? legendBar(marks.scale) : nothing}
      ${marks.card ? card(marks.card.side, marks.card.rows, closeCard) : nothing}
      ${marks.up && pair.clouds.some(Boolean) ? uprightButton(marks.up, change) : nothing}
    </div>`;
}

function label(settings: Settings, pair: Pair, pane: Pane, hasMap: boolean, change: Change) {
  const { layer, clip, mapped } = pane;
  const side = SIDES[layer];
  const name = pair.entries[layer]?.name;
  const isTwin = settings.layout === "color-and-map" && canFlip(settings);
  // Both panes show one cloud, so the first says it all.
  if (isTwin && mapped) return nothing;
  const score = layer === 1 ? pair.result?.score : undefined;
  const flip = html`<button type="button" @click=${() => change({ flipped: !settings.flipped })}>Flip</button>`;
  const toggle = html`<button type="button" aria-label="Heat map on the ${side} cloud" aria-pressed=${mapped}
    @click=${() => change({ mapOn: mapOnWith(settings, layer, !mapped) })}>Heat map</button>`;
  return html`<div class="pane ${settings.layout === "wipe" && clip[0] > 0 ? "end" : ""}" .style=${place(clip)}>
    <div class="panel label" part="label">
      <b>${capitalized(side)}</b>
      <span class="name" title=${name || nothing}><bdi>${name}</bdi></span>
      ${score === undefined ? nothing : html`<b class="score" part="score">${score.toFixed(2)} / 5</b>`}
      ${hasMap && !isTwin ? toggle : nothing}
      ${canFlip(settings) ? flip : nothing}
    </div>
  </div>`;
}

function legendBar({ title, unit, colors, ticks, banded }: Scale) {
  const stops = colors.map((color, index) => `${color} 0 ${(100 * (index + 1)) / colors.length}%`);
  return html`<div class="panel legend" part="legend">
    <div><b>${title}</b> <span>${unit}</span></div>
    <div class="scale" .style=${`background:linear-gradient(to right,${stops})`}></div>
    <div class=${banded ? "bands" : ""}>${ticks.map((tick) => html`<span>${tick}</span>`)}</div>
  </div>`;
}

function uprightButton(up: Axis, change: Change) {
  const next = UP_AXES[(UP_AXES.indexOf(up) + 1) % UP_AXES.length];
  const hint = `${up.toUpperCase()} is up now. Click to try ${next.toUpperCase()}.`;
  return html`<button type="button" class="panel upright" part="upright" aria-label="Turn upright" title=${hint}
    @click=${() => change({ up: next })}>↻<span> Turn upright</span></button>`;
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

function rings({ clip }: Pane, circles: Triple[]) {
  // Twice: a light line on a dark one shows on any cloud.
  const shapes = circles.map(([x, y, r]) => svg`<circle cx=${x} cy=${y} r=${r} /><circle cx=${x} cy=${y} r=${r} />`);
  return shapes.length ? html`<svg class="pane" aria-hidden="true" .style=${place(clip)}>${shapes}</svg>` : nothing;
}

function card(side: Side, rows: CardRow[], close: () => void) {
  const row = ({ term, text, swatch, essential }: CardRow) =>
    html`<div class=${essential ? "" : "detail"}>
      <dt>${term}</dt><dd>${swatch ? html`<i .style=${`background:rgb(${swatch})`}></i>` : nothing}${text}</dd>
    </div>`;
  return html`<div class="panel card" part="card" role="status">
    <b class="detail">${capitalized(side)} point</b>
    <dl>${rows.map(row)}</dl>
    <button type="button" aria-label="Close" @click=${close}>×</button>
  </div>`;
}
