// Quality against rate for each codec, with BD-rates against an anchor.

import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import type { BdRate } from "#wasm";
import { loadWasm } from "../../engine/wasm.ts";
import { savePlot } from "../exports.ts";
import { naturalOrder } from "../names.ts";
import { type Curve, chart } from "./chart.ts";
import { action, menu, saveButton, segments } from "./controls.ts";
import { Panel } from "./panel.ts";

const MEASURES = { score: "Score", d1_psnr: "D1", d2_psnr: "D2", y_psnr: "Luma" };
const AXES = {
  score: "Predicted opinion score",
  d1_psnr: "D1 PSNR (dB)",
  d2_psnr: "D2 PSNR (dB)",
  y_psnr: "Luma PSNR (dB)",
};
const signed = new Intl.NumberFormat("en-US", {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  signDisplay: "exceptZero",
});

const ENOUGH_OVERLAP = 0.75;

@customElement("grade-plot")
export class Plot extends Panel {
  @state() private measure: keyof typeof MEASURES = "score";
  @state() private anchor = "";
  @state() private width = 0;
  @state() private wasm?: Awaited<ReturnType<typeof loadWasm>>;

  #resizes = new ResizeObserver(([entry]) => {
    // In the next frame, because the chart's height follows its width and would start this observer again.
    requestAnimationFrame(() => Object.assign(this, { width: Math.floor(entry.contentRect.width) }));
  });

  override async connectedCallback(): Promise<void> {
    super.connectedCallback();
    this.#resizes.observe(this);
    this.wasm = await loadWasm();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#resizes.disconnect();
  }

  override render() {
    const { session, measure } = this;
    const rated = session.rates.of(session.rows);
    if (rated.every(({ bytes }) => !bytes)) return html`<h2>Rate and quality</h2>${invitation}`;
    const curves = this.#curves();
    const left = rated.filter(({ row }) => row.result).length - curves.flatMap(({ points }) => points).length;
    const save = action(session, () => savePlot(session, this.querySelector(".chart") as SVGSVGElement));
    return html`<header>
        <h2>Rate and quality</h2>
        <div class="buttons">
          ${segments("Measure", MEASURES, measure, (measure) => Object.assign(this, { measure }))}
          ${saveButton("SVG", save, curves.length === 0)}
        </div>
      </header>
      ${curves.length > 0 && this.width > 0 ? chart(curves, this.width, AXES[measure], measure === "score" ? [1, 5] : undefined) : nothing}
      ${left > 0 ? html`<p class="hint">Left out, for want of a size or a finite value: ${left} of the scored files.</p>` : nothing}
      ${curves.length > 1 ? this.#bdRates(curves) : nothing}`;
  }

  #curves(): Curve[] {
    const { session, measure } = this;
    const points = session.rates.of(session.rows).flatMap(({ row, codec, rate }) => {
      const quality = measure === "score" ? row.result?.score : row.result?.metrics[measure];
      if (!rate || typeof quality !== "number") return [];
      return { codec, rate, quality, name: row.file.name, isOpen: row === session.open, open: () => session.show(row) };
    });
    points.sort((a, b) => naturalOrder(a.codec, b.codec) || a.rate - b.rate);
    return [...Map.groupBy(points, ({ codec }) => codec)].map(([codec, points]) => ({
      codec,
      points,
      line: this.wasm?.rate_curve(points) ?? [],
    }));
  }

  #bdRates(curves: Curve[]) {
    const codecs = curves.map(({ codec }) => codec);
    const anchor = codecs.includes(this.anchor) ? this.anchor : codecs[0];
    const points = curves.flatMap(({ codec, points }) => points.map((point) => ({ ...point, codec })));
    const results = this.wasm?.bd_rates(points, anchor) ?? [];
    return html`<header>
        <h3>BD-rate</h3>
        ${menu(
          "Anchor",
          codecs.map((codec) => [codec, codec]),
          anchor,
          (anchor) => Object.assign(this, { anchor }),
        )}
      </header>
      <dl class="bd-rates">${results.map(bdRate)}</dl>
      <p class="hint">Below zero, a codec needs fewer bits than the anchor for the same quality.</p>`;
  }
}

function bdRate({ codec, percent, overlap = 1, reason = "" }: BdRate) {
  const warning = overlap < ENOUGH_OVERLAP ? `The curves overlap by only ${Math.round(100 * overlap)}%` : nothing;
  return html`<div>
    <dt>${codec}</dt>
    <dd>${percent === undefined ? reason : html`${warning} <b>${signed.format(percent)}%</b>`}</dd>
  </div>`;
}

const invitation = html`<div class="invitation">
  <p>Give the files their sizes, and each codec gets a curve and a BD-rate.</p>
  <ul>
    <li>Drop the bitstreams, named like their decodes: <code>a.bin</code> for <code>a.ply</code>.</li>
    <li>Or drop a CSV with the columns <code>distorted</code>, <code>bytes</code> and <code>codec</code>.</li>
    <li>Or type them into the table.</li>
  </ul>
</div>`;
