// MPEG's metrics, and folded under them the further metrics, the notes and the settings.

import { html, nothing } from "lit";
import { customElement } from "lit/decorators.js";
import { capitalized, MODELS } from "../../element/words.ts";
import type { Metrics, Result } from "../../engine/result.ts";
import { choose } from "../disk.ts";
import { count, decibels, figure } from "../format.ts";
import { takeModel, takeNormals } from "../intake.ts";
import { ADJUSTMENTS } from "./adjustments.ts";
import { checkbox, menu, numberField } from "./controls.ts";
import { Panel } from "./panel.ts";

const PSNRS = [
  ["d1_psnr", "D1", "Point-to-point PSNR"],
  ["d2_psnr", "D2", "Point-to-plane PSNR"],
  ["y_psnr", "Y", "Luma PSNR"],
  ["cb_psnr", "Cb", "Blue chroma PSNR"],
  ["cr_psnr", "Cr", "Red chroma PSNR"],
  ["reflectance_psnr", "Reflectance", "Reflectance PSNR"],
] as const;

const DISTANCES = [
  ["mean", "Mean distance"],
  ["rms", "RMS distance"],
  ["p95", "95th percentile"],
  ["max", "Largest distance"],
] as const;

@customElement("grade-details")
export class Details extends Panel {
  override render() {
    const result = this.session.open?.result;
    return [result ? [metrics(result), further(result.metrics), notes(result)] : nothing, this.#settings()];
  }

  #settings() {
    const { session } = this;
    const { settings } = session.state;
    const { model, peak, threshold, colorBits, normals } = settings;
    const models = MODELS.map((name): [string, string] => [name, capitalized(name)]);
    if (model instanceof File) models.push(["file", model.name]);
    const loadModel = () => choose({ accept: ".json" }, ([file]) => takeModel(session, file));
    const loadNormals = () => choose({}, ([file]) => takeNormals(session, file));
    return html`<details class="settings">
      <summary>Settings · Model: ${model instanceof File ? model.name : model} · Peak: ${peak ?? "automatic"}</summary>
      <div class="fields">
        ${menu("Model", models, model instanceof File ? "file" : model, (model) => session.configure({ model }))}
        <button class="small" @click=${loadModel}>Load a model file</button>
        ${numberField("Peak", peak, (peak) => session.configure({ peak }))}
        ${numberField("F-score threshold", threshold, (threshold) => session.configure({ threshold }))}
        ${numberField("Color bits", colorBits, (colorBits) => session.configure({ colorBits }), { step: "1", max: "32" })}
        ${
          normals
            ? html`<p class="hint">
                Normals from ${normals.name}
                <button class="link" @click=${() => session.configure({ normals: undefined })}>Remove</button>
              </p>`
            : html`<button class="small" @click=${loadNormals}>Load the reference’s normals</button>`
        }
        ${Object.values(ADJUSTMENTS).map(({ offer, isOn, set }) =>
          checkbox(offer, isOn(settings), (on) => session.configure(set(settings, on))),
        )}
      </div>
    </details>`;
  }
}

function entry(name: string, meaning: string, value: string, unit = "") {
  return html`<div title=${meaning}><dt>${name}</dt><dd>${value} <small>${unit}</small></dd></div>`;
}

function metrics({ metrics, reference, distorted }: Result) {
  const psnrs = PSNRS.map(([key, name, meaning]) =>
    metrics[key] === undefined ? nothing : entry(name, meaning, decibels(metrics[key]), "dB"),
  );
  const meaning = "The largest distance to the other cloud, in the files’ unit";
  return html`<header>
      <h2>MPEG’s metrics</h2>
      <span class="hint">Peak ${Number(metrics.peak.toPrecision(6))}</span>
    </header>
    <dl class="metrics">${psnrs.toSpliced(2, 0, entry("Hausdorff", meaning, figure(metrics.hausdorff)))}</dl>
    <p class="hint">${count(distorted.points)} points against ${count(reference.points)}</p>`;
}

function further({ chamfer, threshold, precision, recall, f_score, yuv_psnr, forward, backward }: Metrics) {
  if (!forward || !backward) return nothing;
  const plain = (value?: number) => (value === undefined ? "–" : figure(value));
  const share = (value?: number) => value?.toFixed(4) ?? "–";
  const line = (name: string, [from, to]: string[]) => html`<div><dt>${name}</dt><dd>${from}</dd><dd>${to}</dd></div>`;
  const ways = [forward, backward];
  return html`<details>
    <summary>More metrics</summary>
    <dl class="further">
      ${entry("Chamfer", "The sum of the two directions’ mean squared distances", plain(chamfer))}
      ${yuv_psnr === undefined ? nothing : entry("YUV", "(6 Y + Cb + Cr) / 8", decibels(yuv_psnr), "dB")}
      ${entry("Threshold", "The distance within which a point counts toward precision and recall", plain(threshold))}
      ${entry("Precision", "The share of distorted points near the reference", share(precision))}
      ${entry("Recall", "The share of reference points near the distorted cloud", share(recall))}
      ${entry("F-score", "The harmonic mean of precision and recall", share(f_score))}
    </dl>
    <dl class="directions">
      ${line("From the", ["reference", "distorted"])}
      ${DISTANCES.map(([key, name]) =>
        line(
          name,
          ways.map((way) => plain(way[key])),
        ),
      )}
      ${PSNRS.filter(([key]) => forward[key] !== undefined).map(([key, name]) =>
        line(
          `${name}, dB`,
          ways.map((way) => decibels(way[key])),
        ),
      )}
    </dl>
  </details>`;
}

/** The faults are among the notes too, but stand by the score. */
function notes({ notes, faults = [] }: Result) {
  const routine = notes.filter((note) => faults.every(({ message }) => message !== note));
  if (routine.length === 0) return nothing;
  return html`<details>
    <summary>Notes (${routine.length})</summary>
    <ul class="notes" aria-label="Notes">${routine.map((note) => html`<li>${note}</li>`)}</ul>
  </details>`;
}
