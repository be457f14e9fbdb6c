// A sequence's quality over its frames, and the controls that step through them.

import { html, nothing } from "lit";
import { customElement, state } from "lit/decorators.js";
import { count } from "../format.ts";
import { isSameRun, type Row } from "../rows.ts";
import { icon } from "./controls.ts";
import { PlotPanel } from "./plot-panel.ts";

const STEPS: Record<string, number> = { ArrowLeft: -1, ArrowRight: 1, ",": -1, ".": 1 };

@customElement("grade-timeline")
export class Timeline extends PlotPanel {
  @state() private isPlaying = false;

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener("keydown", this.#key);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener("keydown", this.#key);
    this.isPlaying = false;
  }

  override render() {
    const { session } = this;
    const run = this.#run;
    const svg = session.results.reports?.frames(this.request());
    const [worst] = run.filter(({ result }) => result).sort((a, b) => scoreOf(a) - scoreOf(b));
    return html`<header>
        <h2>Frames</h2>
        <div class="buttons">
          <button class="small" aria-label="Previous frame" title="Previous frame (←)" @click=${() => this.#step(-1)}>${icon("previous")}</button>
          <button class="small play" @click=${this.#play}>${this.isPlaying ? "Pause" : "Play"}</button>
          <button class="small" aria-label="Next frame" title="Next frame (→)" @click=${() => this.#step(1)}>${icon("next")}</button>
        </div>
        <p class="hint">
          Frame ${session.open?.frame}, one of ${count(run.length)}.
          ${worst ? html`<button class="link" @click=${() => session.show(worst)}>Worst: frame ${worst.frame}</button>` : nothing}
        </p>
        ${this.buttons("Measure over frames", "frames", svg)}
      </header>
      ${svg && this.width > 0 ? this.picture(svg) : nothing}`;
  }

  /** The frames of the open pair's codec and rate, in order. */
  get #run(): Row[] {
    const { rows, open } = this.session;
    return rows.filter((row) => open && isSameRun(row, open)).sort((a, b) => (a.frame ?? 0) - (b.frame ?? 0));
  }

  /** Returns whether there was a frame to go to. */
  #step(by: number): boolean {
    const run = this.#run;
    const next = run[run.findIndex(({ key }) => key === this.session.state.open) + by];
    if (next) this.session.show(next);
    return next !== undefined;
  }

  /** Arrows keep their meaning in a control and in the view, where the comma and the period step. */
  readonly #key = (event: KeyboardEvent) => {
    const owners = event.key.startsWith("Arrow") ? "input, select, point-grade" : "input:not([type=radio]), select";
    const isTaken = event.altKey || event.ctrlKey || event.metaKey || (event.target as Element).closest(owners);
    if (isTaken || !STEPS[event.key]) return;
    event.preventDefault();
    this.isPlaying = false;
    this.#step(STEPS[event.key]);
  };

  #playback?: object;

  async #play(): Promise<void> {
    const { session } = this;
    const playback = {};
    this.#playback = playback;
    this.isPlaying = !this.isPlaying;
    const goesOn = () => this.isPlaying && this.#playback === playback;
    if (goesOn() && this.#run.at(-1) === session.open) session.show(this.#run[0]);
    while (goesOn()) {
      await this.#drawn();
      if (goesOn() && !this.#step(1)) this.isPlaying = false;
    }
  }

  /** Waits until the open frame is scored and its map is on the screen, or until that has failed. */
  async #drawn(): Promise<void> {
    const { session } = this;
    const view = document.querySelector("point-grade");
    const isDue = () =>
      session.scores.isRunning(session.open?.job) ||
      (session.scores.isCurrent && view?.map !== "none" && !view?.legend);
    do await new Promise(requestAnimationFrame);
    while (this.isPlaying && isDue());
    await new Promise(requestAnimationFrame);
  }
}

const scoreOf = ({ result }: Row) => result?.score ?? 5;
