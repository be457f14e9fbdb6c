// Where the damage is: the histogram that sets the legend's range, the threshold, and the worst regions.

import { html, nothing, svg } from "lit";
import { live } from "lit/directives/live.js";
import type { Histogram, Legend, PointGrade, Region } from "../../element/point-grade.ts";
import { capitalized } from "../../element/words.ts";
import { figure } from "../format.ts";
import { inputValue, segments } from "./controls.ts";

const BINS = 40;
const REGIONS = 6;
/** A region under this share of the worst one is not worth a visit. */
const NEGLIGIBLE = 0.05;
/** Positions of a slider. It counts in these, so that the keyboard moves it alike on any range. */
const STEPS = 200;

type Setter = (settings: Partial<PointGrade>) => void;

export function damage(view: PointGrade, set: Setter) {
  const { legend } = view;
  const histogram = view.histogram(BINS);
  if (!histogram) return nothing;
  const isQuality = histogram.map === "quality";
  const detail = view.perPoint ? "point" : "patch";
  const details = { patch: "Per patch", point: "Per point" };
  return html`<section class="card damage" aria-labelledby="damage">
    <header>
      <h2 id="damage">${isQuality ? "Local quality" : "Distances"}</h2>
      ${legend && !isQuality ? segments("Detail", details, detail, (detail) => set({ perPoint: detail === "point" })) : nothing}
    </header>
    ${legend ? (isQuality ? grades(view, histogram, set) : sliders(view, legend, histogram, set)) : nothing}
    ${regions(view, histogram)}
  </section>`;
}

function grades({ threshold }: PointGrade, histogram: Histogram, set: Setter) {
  const limit = threshold || 5;
  const dim = (event: Event) => set({ threshold: Number(inputValue(event)) % 5 });
  return html`<div class="histogram">
      ${bars(histogram, (score) => (score > limit ? "dim" : "within"))}
    </div>
    <p class="axis"><span>1, bad</span><span>5, excellent</span></p>
    <label class="field threshold">
      <span>Dim above</span>
      <input type="range" min="1" max="5" step="0.1" aria-label="Dim above" .value=${live(String(limit))} @input=${dim} />
      <b>${threshold > 0 ? threshold.toFixed(1) : "Off"}</b>
    </label>`;
}

function sliders({ threshold }: PointGrade, { range, defaultRange, unit }: Legend, histogram: Histogram, set: Setter) {
  const { max } = histogram;
  const slider = (label: string, value: number, least: number, change: (value: number) => void) =>
    html`<input type="range" min="0" max=${STEPS} aria-label=${label} aria-valuetext="${figure(value)} ${unit}"
      .value=${live(String(Math.round((STEPS * value) / max)))}
      @input=${(event: Event) => change(Number(((max * Math.max(least, Number(inputValue(event)))) / STEPS).toPrecision(3)))} />`;
  return html`<div class="histogram">
      ${bars(histogram, (value) => (value < threshold ? "dim" : value > range ? "over" : "within"))}
      ${slider("Legend range", range, 1, (range) => set({ range }))}
    </div>
    <p class="axis">
      <span>0</span>
      <span>
        Legend up to <b>${figure(range)}</b>
        ${range === defaultRange ? nothing : html`<button class="link" @click=${() => set({ range: null })}>Reset</button>`}
      </span>
      <span>${figure(max)}</span>
    </p>
    <label class="field threshold">
      <span>Dim below</span>
      ${slider("Dim below", threshold, 0, (threshold) => set({ threshold }))}
      <b>${threshold > 0 ? figure(threshold) : "Off"}</b>
    </label>`;
}

/** Heights follow the root of the counts, so that a few bad patches show beside many good ones. */
function bars({ reference, distorted, min, max }: Histogram, kindOf: (value: number) => string) {
  const heights = Array.from(reference, (count, i) => Math.sqrt(count + distorted[i]));
  const tallest = Math.max(1, ...heights);
  return html`<svg viewBox="0 0 ${BINS} 1" preserveAspectRatio="none" role="img" aria-label="Histogram of the map">
    ${heights.map((height, i) => {
      const kind = kindOf(min + ((max - min) * (i + 0.5)) / BINS);
      return svg`<rect class=${kind} x=${i + 0.1} width="0.8" y=${1 - height / tallest} height=${height / tallest} />`;
    })}
  </svg>`;
}

function regions(view: PointGrade, { map, unit }: Histogram) {
  const loss = ({ value }: Region) => (map === "quality" ? 5 - value : value);
  const worst = view.regions(REGIONS).filter((region, _, [first]) => loss(region) > NEGLIGIBLE * loss(first));
  const side = ({ side }: Region) => (side === "reference" ? "Reference" : "Distorted");
  if (worst.length === 0) return html`<p class="hint">No region differs.</p>`;
  return html`<h3 id="regions">Worst regions</h3>
    <ol class="regions" aria-labelledby="regions">
      ${worst.map(
        (region, i) => html`<li>
          <button ?disabled=${Boolean(view.drawingError)} @click=${() => {
            view.scrollIntoView({ block: "nearest" });
            void view.flyTo(region);
          }}>
            <i>${i + 1}</i> <span class="cause">${region.cause ? capitalized(region.cause) : side(region)}</span>
            <b title=${unit}>${map === "quality" ? region.value.toFixed(1) : figure(region.value)}</b>
          </button>
        </li>`,
      )}
    </ol>`;
}
