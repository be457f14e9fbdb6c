// The open pair's score with its scale and its faults; or how far its scoring has come.

import { html, nothing } from "lit";
import { customElement, property } from "lit/decorators.js";
import { capitalized, GRADES } from "../../element/words.ts";
import { PointGradeError } from "../../engine/error.ts";
import type { Fault, Result } from "../../engine/result.ts";
import { compress } from "../compress.ts";
import { grade } from "../format.ts";
import { ADJUSTMENTS, type Adjustment } from "./adjustments.ts";
import { numberField } from "./controls.ts";
import { Panel } from "./panel.ts";

/** The adjustment that answers a fault. */
const REMEDIES: Partial<Record<Fault["code"], Adjustment>> = {
  color_lost: ADJUSTMENTS.color,
  reflectance_lost: ADJUSTMENTS.reflectance,
  misaligned: ADJUSTMENTS.align,
};

@customElement("grade-verdict")
export class Verdict extends Panel {
  /** How many points a cloud has that stands alone, once it is read. */
  @property({ attribute: false }) points?: number;

  override connectedCallback(): void {
    super.connectedCallback();
    this.session.addEventListener("progress", this.refresh);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.session.removeEventListener("progress", this.refresh);
  }

  override render() {
    const { session } = this;
    const result = session.task ? undefined : session.open?.result;
    const { screen } = session.state.settings;
    const setScreen = (screen?: number) => session.configure({ screen });
    return html`<section class="card verdict">
      <h2>Predicted opinion score</h2>
      <div class="headline" aria-live="polite">${result ? headline(result) : this.#pending()}</div>
      ${scale(result)} ${result ? this.#faults(result) : nothing} ${this.#adjustments()} ${this.#offer()}
      <div title="Score for a viewer who sees the whole cloud this many pixels across">
        ${numberField("Screen", screen, setScreen, { placeholder: "any", unit: "pixels across" })}
      </div>
    </section>`;
  }

  #pending() {
    const { session } = this;
    const { open, scores, task } = session;
    const working = (text: string, fraction: number | undefined, cancel: () => void) =>
      html`<div class="pending">
          <span aria-hidden="true">${text}</span>
          <progress aria-label="Scoring" value=${fraction ?? nothing}></progress>
        </div>
        <button @click=${cancel}>Cancel</button>`;
    if (task) return working(task.name, undefined, () => task.controller.abort());
    if (scores.isRunning(open?.job)) {
      return working(`${capitalized(scores.progress.stage)}…`, scores.progress.fraction, () => scores.stop());
    }
    if (open?.error) {
      const isSaid = session.errors.includes(open.error.message);
      return html`<p class="pending">Not scored. ${isSaid ? "" : open.error.message}</p>`;
    }
    if (open?.job)
      return html`<p class="pending">Canceled.</p><button @click=${() => scores.resume()}>Score again</button>`;
    if (session.state.sample) return html`<p class="pending">Making the sample…</p>`;
    return html`<p class="pending">Now add the ${open ? "reference" : "distorted cloud"}.</p>`;
  }

  #remedy(adjustment?: Adjustment) {
    const { session } = this;
    const { settings } = session.state;
    if (!adjustment || adjustment.isOn(settings)) return nothing;
    return html`<button class="small" @click=${() => session.configure(adjustment.set(settings, true))}>${adjustment.offer}</button>`;
  }

  #faults({ faults = [] }: Result) {
    if (faults.length === 0) return nothing;
    return html`<ul class="faults" aria-label="Faults">
      ${faults.map(({ code, message }) => html`<li><p>${message}</p>${this.#remedy(REMEDIES[code])}</li>`)}
    </ul>`;
  }

  /** What the score leaves out stands beside it, so that it is not quoted as something else. */
  #adjustments() {
    const { session } = this;
    const { settings } = session.state;
    const inUse = Object.values(ADJUSTMENTS).filter((adjustment) => adjustment.isOn(settings));
    return inUse.map(
      ({ said, set }) => html`<p class="adjusted">
        ${said} <button class="link" @click=${() => session.configure(set(settings, false))}>Turn off</button>
      </p>`,
    );
  }

  #offer() {
    const { session, points } = this;
    const { lone, open, task } = session;
    if (open?.error instanceof PointGradeError && open.error.kind === "splats") return this.#remedy(ADJUSTMENTS.splats);
    if (!lone || !points || task) return nothing;
    return html`<div class="offer">
      <p>Or see how small this cloud can get and still look right.</p>
      <button class="primary" @click=${() => compress(session, lone.file, points)}>Compress</button>
    </div>`;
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
