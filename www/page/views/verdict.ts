// The open pair's score with its scale, MPEG's metrics and notes; or how far its scoring has come.

import { html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { capitalized, GRADES } from "../../element/words.ts";
import type { Result } from "../../engine/result.ts";
import { choose } from "../disk.ts";
import { count, decibels, figure, grade } from "../format.ts";
import { takeModel } from "../intake.ts";
import { menu } from "./controls.ts";
import { Panel } from "./panel.ts";

const MODELS: [string, string][] = [
  ["default", "Default"],
  ["patch", "Patch"],
  ["local", "Local"],
  ["geometry", "Geometry"],
];

const PSNRS = [
  ["d1_psnr", "D1", "Point-to-point PSNR"],
  ["d2_psnr", "D2", "Point-to-plane PSNR"],
  ["y_psnr", "Y", "Luma PSNR"],
  ["cb_psnr", "Cb", "Blue chroma PSNR"],
  ["cr_psnr", "Cr", "Red chroma PSNR"],
] as const;

@customElement("grade-verdict")
export class Verdict extends Panel {
  override connectedCallback(): void {
    super.connectedCallback();
    this.session.addEventListener("progress", this.refresh);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.session.removeEventListener("progress", this.refresh);
  }

  override render() {
    const result = this.session.open?.result;
    return html`<section class="card verdict">
        <h2>Predicted opinion score</h2>
        <div class="headline" aria-live="polite">${result ? headline(result) : this.#pending()}</div>
        ${scale(result)}
      </section>
      <section class="card">${result ? [metrics(result), notes(result)] : nothing}${this.#settings()}</section>`;
  }

  #pending() {
    const { session } = this;
    const { open, reference, progress } = session;
    if (session.opening) {
      return html`<div class="pending">
        <span aria-hidden="true">${capitalized(progress.stage)}…</span>
        <progress aria-label="Scoring" .value=${progress.fraction}></progress>
      </div>
      <button @click=${() => session.cancel()}>Cancel</button>`;
    }
    if (open?.state === "canceled") {
      return html`<p class="pending">Canceled.</p><button @click=${() => session.resume()}>Score again</button>`;
    }
    if (open?.error)
      return html`<p class="pending">Not scored. ${session.errors.includes(open.error) ? "" : open.error}</p>`;
    if (session.sample) return html`<p class="pending">Making the sample…</p>`;
    return html`<p class="pending">Now add the ${reference ? "distorted cloud" : "reference"}.</p>`;
  }

  #settings() {
    const { session } = this;
    const { model, peak } = session.options;
    const loaded: [string, string][] = model instanceof File ? [["file", model.name]] : [];
    const setPeak = ({ target }: Event) => {
      const input = target as HTMLInputElement;
      input.setCustomValidity(input.value === "" || input.valueAsNumber > 0 ? "" : "The peak must be above zero.");
      if (input.reportValidity()) session.configure({ peak: input.valueAsNumber || undefined });
    };
    const load = () => choose({ accept: ".json" }, ([file]) => takeModel(session, file));
    return html`<details class="settings">
      <summary>Model: ${model instanceof File ? model.name : model} · Peak: ${peak ?? "automatic"}</summary>
      <div>
        ${menu("Model", [...MODELS, ...loaded], model instanceof File ? "file" : model, (model) => session.configure({ model }))}
        <button class="small" @click=${load}>Load a model file</button>
        <label class="field">
          <span>Peak</span>
          <input type="number" step="any" placeholder="automatic" .value=${String(peak ?? "")} @change=${setPeak} />
        </label>
      </div>
    </details>`;
  }
}

function headline({ score, interval: [low, high] }: Result) {
  return html`<span class="score" data-testid="score">${score.toFixed(2)}</span>
    <p>
      <strong class="grade grade-${Math.round(score)}">${grade(score)}</strong>
      <span title="Nine in ten viewing tests would rate it within this range">90% interval ${low.toFixed(1)} to ${high.toFixed(1)}</span>
    </p>`;
}

function scale(result?: Result) {
  const at = (score: number) => `${25 * (score - 1)}%`;
  const marks = ({ score, interval: [low, high] }: Result) =>
    html`<span class="interval" .style=${`left: ${at(low)}; right: ${at(6 - high)}`}></span>
      <span class="marker" .style=${`left: ${at(score)}`}></span>`;
  return html`<div class="scale" role="img" aria-label="The scale runs from 1, bad, to 5, excellent">
    <div class="track ${result ? `grade-${Math.round(result.score)}` : ""}">${result ? marks(result) : nothing}</div>
    <div class="ticks">${GRADES.map((name, i) => html`<span><b>${i + 1}</b>${name}</span>`)}</div>
  </div>`;
}

function metrics({ metrics, reference, distorted }: Result) {
  const entry = (name: string, meaning: string, value: string, unit = "") =>
    html`<div title=${meaning}><dt>${name}</dt><dd>${value} <small>${unit}</small></dd></div>`;
  const psnrs = PSNRS.map(([key, name, meaning]) =>
    metrics[key] === undefined ? nothing : entry(name, meaning, decibels(metrics[key]), "dB"),
  );
  const hausdorff = entry(
    "Hausdorff",
    "The largest distance to the other cloud, in the files’ unit",
    figure(metrics.hausdorff),
  );
  return html`<header>
      <h2>MPEG’s metrics</h2>
      <span class="hint">Peak ${Number(metrics.peak.toPrecision(6))}</span>
    </header>
    <dl class="metrics">${psnrs.toSpliced(2, 0, hausdorff)}</dl>
    <p class="hint">${count(distorted.points)} points against ${count(reference.points)}</p>`;
}

function notes({ notes }: Result) {
  return notes.length > 0
    ? html`<ul class="notes" aria-label="Notes">${notes.map((note) => html`<li>${note}</li>`)}</ul>`
    : nothing;
}
