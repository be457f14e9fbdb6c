// Quality against rate for each codec, with BD-rates against an anchor.

import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import type { ShownRate } from "#results";
import { abridged, count } from "../format.ts";
import { menu } from "./controls.ts";
import { PlotPanel } from "./plot-panel.ts";

const signed = new Intl.NumberFormat("en-US", {
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  signDisplay: "exceptZero",
}).format;

const option = (name: string): [string, string] => [name, abridged(name, 30)];

@customElement("grade-plot")
export class RatePlot extends PlotPanel {
  @state() private anchor = "";

  override render() {
    const { session } = this;
    const { rows, open } = session;
    const sized = rows.filter(({ sizes, codec }) => sizes.total !== undefined && codec);
    if (sized.length === 0) return html`<h2>Rate and quality</h2>${invitation}`;
    const codecs = [...new Set(sized.map(({ codec }) => codec))];
    const contents = [...new Set(sized.map(({ content }) => content))];
    const anchor = codecs.includes(this.anchor) ? this.anchor : codecs[0];
    const { reports } = session.results;
    if (!reports) return html`<h2>Rate and quality</h2>`;
    const { svg, left_out, bd_rates } = reports.rates(this.request(anchor));
    const showContent = (content: string) => {
      const own = rows.filter((row) => row.content === content);
      session.show(own.find(({ codec, rate }) => codec === open?.codec && rate === open.rate) ?? own[0]);
    };
    const shown = bd_rates.filter(({ rate }) => rate.content === open?.content);
    const means = bd_rates.filter(({ rate }) => rate.content === undefined);
    return html`<header><h2>Rate and quality</h2>${this.buttons("Measure", "plot", svg)}</header>
      ${contents.length > 1 ? menu("Content", contents.map(option), open?.content ?? "", showContent) : nothing}
      ${svg && this.width > 0 ? this.picture(svg) : nothing}
      ${left_out > 0 ? html`<p class="hint">Left out, for want of a size, a codec or a finite value: ${count(left_out)} of the scored files.</p>` : nothing}
      ${
        codecs.length > 1
          ? this.#bdRates(
              menu("Anchor", codecs.map(option), anchor, (anchor) => Object.assign(this, { anchor })),
              shown,
            )
          : nothing
      }
      ${means.length > 0 ? html`<h3>Mean of ${count(contents.length)} contents</h3>${this.#list(means, "means")}` : nothing}`;
  }

  #bdRates(anchorMenu: unknown, rates: ShownRate[]) {
    return html`<header><h3>BD-rate</h3>${anchorMenu}</header>
      ${this.#list(rates, "")}
      <p class="hint">Below zero, a codec needs fewer bits than the anchor for the same quality.</p>`;
  }

  #list(rates: ShownRate[], kind: string) {
    const unit = this.measure === "score" ? "in score" : "dB";
    const { isBusy } = this.session.scores;
    function line({ has_little_overlap, rate: { codec, percent, bd_psnr, overlap = 1, reason, note } }: ShownRate) {
      const remarks = [
        bd_psnr === undefined ? undefined : `${signed(bd_psnr)} ${unit} at equal bits`,
        has_little_overlap ? `The curves share only ${Math.round(100 * overlap)}% of their span of quality` : undefined,
        reason && isBusy ? "Still scoring" : reason,
        note,
      ];
      return html`<div>
        <dt>${codec}</dt>
        <dd><b>${percent === undefined ? "–" : `${signed(percent)}%`}</b></dd>
        ${remarks.map((remark) => (remark ? html`<dd class="hint">${remark}</dd>` : nothing))}
      </div>`;
    }
    return html`<dl class="bd-rates ${kind}">${rates.map(line)}</dl>`;
  }
}

const invitation = html`<div class="invitation">
  <p>Give the files their sizes, and each codec gets a curve and a BD-rate.</p>
  <ul>
    <li>Drop the bitstreams, named like their decodes: <code>a.bin</code> for <code>a.ply</code>.</li>
    <li>Or drop a CSV with the columns <code>distorted</code>, <code>bytes</code> and <code>codec</code>.</li>
    <li>Or type them into the table.</li>
  </ul>
</div>`;
