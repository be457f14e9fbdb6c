// <point-grade-test>: runs a viewing test from a plan. See docs/subjective-tests.md.
import { html, LitElement, type PropertyValues } from "lit";
import { property } from "lit/decorators.js";
import "../element/point-grade.ts";
import type { PointGradeElement } from "../element/point-grade.ts";
import { download } from "../engine/download.ts";
import { loadWasm } from "../engine/wasm.ts";
import { Ballots } from "./ballots.ts";
import { findFiles, loadSchedule, type Schedule, type Step, shownIn } from "./plan.ts";
import * as screens from "./screens.ts";
import { styles } from "./styles.ts";
import type { PointGradeTestEvents, Vote } from "./types.ts";
import { displayOf, round, Viewing } from "./viewing.ts";

export type * from "./types.ts";

const BACKGROUND = "#808080";
const NOT_LOADED = "This trial could not be loaded. Your votes so far are safe.";

/** All that belongs to one plan and subject. It is replaced whole, so that nothing late can reach the next one. */
interface Run {
  stop: AbortController;
  schedule?: Schedule;
  ballots?: Ballots;
  filesFound?: Promise<void>;
  started?: boolean;
  /** Whether a trial has been on screen, before "Try again" too. */
  underway?: boolean;
  /** The trial on screen. */
  step?: Step;
  viewing?: Viewing;
  open?: boolean;
  error?: Error;
}

export class PointGradeTest extends LitElement {
  /** @internal */
  static override styles = styles;

  /** The plan's URL. */
  @property() src: string | null = null;
  /** Who votes. Without it, the first screen asks. */
  @property() subject: string | null = null;

  #run: Run = { stop: new AbortController() };
  /** The subject code that was typed in. */
  #typed = "";

  /** This subject's votes on this plan, oldest first, with those on trials that it no longer lists. */
  get votes(): Vote[] {
    return this.#cast.map(({ vote }) => structuredClone(vote));
  }

  /** The votes file, which `pointgrade votes` reads. */
  async csv(): Promise<string> {
    const { votes } = this;
    const columns = Object.keys(votes[0] ?? {}) as (keyof Vote)[];
    const cell = (value: unknown) => (typeof value === "object" ? JSON.stringify(value) : String(value));
    const rows = votes.map((vote) => columns.map((column) => cell(vote[column] ?? "")));
    return votes.length ? (await loadWasm()).write_table([columns, ...rows]) : "";
  }

  /** Deletes this subject's votes from the browser, and starts over. Rejects while any has yet to be posted. */
  async forget(): Promise<void> {
    const { ballots, schedule } = this.#run;
    if (schedule) await ballots?.remove(schedule.subject);
    this.#typed = "";
    await this.#load();
  }

  /** @internal */
  override connectedCallback(): void {
    super.connectedCallback();
    if (this.hasUpdated) this.#load();
  }

  /** @internal */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#reset();
  }

  /** @internal */
  protected override willUpdate(changed: PropertyValues): void {
    if (!changed.has("src") && !changed.has("subject")) return;
    this.#typed = "";
    this.#load();
  }

  /** @internal */
  protected override render(): unknown {
    const { schedule, ballots, started, step, open, error } = this.#run;
    const cast = this.#cast;
    if (error) return screens.failure(error, this.#retry, cast.length ? this.#download : undefined);
    if (!schedule || !ballots) return html`<p class="card" role="status">${this.src ? "Loading…" : ""}</p>`;
    if (step) return screens.trial(schedule, schedule.steps.indexOf(step), this.#view(schedule), !!open, this.#vote);
    if (!this.#due.length) {
      return screens.thanks(!!schedule.plan.post, cast.filter(({ post }) => post).length, this.#download);
    }
    if (started) return html`<p class="card" role="status">Checking the test's files…</p>`;
    return screens.welcome(schedule, this.#progress, this.#start);
  }

  #view({ plan: { view, method }, reference_left }: Schedule) {
    return html`<point-grade
      blind
      layout=${method === "dsis" ? "side-by-side" : "distorted"}
      .swapSides=${!reference_left}
      .background=${view.background ?? BACKGROUND}
      .turntable=${view.turntable ?? 0}
      .style=${view.height ? `height:${view.height}px` : ""}
      @first-frame=${this.#drawn}
      @camera-change=${() => this.#follow()}
      @load=${() => this.#viewer?.drawingError && this.#fail(this.#run, new Error(this.#viewer.drawingError))}
      @error=${this.#unreadable}
    ></point-grade>`;
  }

  get #viewer(): PointGradeElement | null {
    return this.renderRoot.querySelector("point-grade");
  }

  get #cast() {
    const { schedule, ballots } = this.#run;
    return ballots?.all.filter(({ vote }) => vote.subject === schedule?.subject) ?? [];
  }

  get #due(): Step[] {
    const done = new Set(this.#cast.map(({ key }) => key));
    return this.#run.schedule?.steps.filter(({ key }) => !done.has(key)) ?? [];
  }

  get #progress(): number {
    return (this.#run.schedule?.steps.length ?? 0) - this.#due.length;
  }

  #reset(): Run {
    this.#run.stop.abort();
    this.#run.viewing?.end();
    this.#run = { stop: new AbortController() };
    this.requestUpdate();
    return this.#run;
  }

  async #load(carried?: Pick<Run, "schedule" | "underway">): Promise<void> {
    const run = Object.assign(this.#reset(), carried);
    const { signal } = run.stop;
    if (!this.src || !this.isConnected) return;
    try {
      run.schedule ??= await loadSchedule(this.src, String(this.subject ?? "").trim() || this.#typed, signal);
      run.ballots = await Ballots.open(run.schedule.url, () => this.requestUpdate(), signal);
      signal.throwIfAborted();
      this.requestUpdate();
      if (!this.#due.length) return this.#emit("complete", { votes: this.votes });
      // The subject reads the instructions meanwhile.
      run.filesFound = findFiles(run.schedule, signal).catch((error) => this.#refuse(run, error));
    } catch (error) {
      this.#fail(run, error as Error);
    }
  }

  /** The failed run goes on offering and posting its votes until the plan has come, which in an outage it will not. */
  readonly #retry = async (): Promise<void> => {
    const run = this.#run;
    if (!run.schedule || !run.ballots) return this.#load();
    try {
      const schedule = await loadSchedule(run.schedule.url, run.schedule.subject, run.stop.signal);
      if (run === this.#run) await this.#load({ schedule, underway: run.underway });
    } catch (error) {
      run.error = undefined;
      this.#refuse(run, error as Error);
    }
  };

  readonly #start = async (subject: string): Promise<void> => {
    if (!this.#run.schedule?.subject) {
      this.#typed = subject.trim();
      await this.#load();
      // Someone else may have had this code: say that there are votes before adding to them.
      if (this.#progress) return;
    }
    const run = this.#run;
    run.started = true;
    this.requestUpdate();
    await run.filesFound;
    await this.#show(run);
  };

  async #show(run: Run): Promise<void> {
    if (run !== this.#run || run.error) return;
    [run.step] = this.#due;
    run.underway = true;
    this.requestUpdate();
    await this.updateComplete;
    const [{ schedule, step }, viewer] = [run, this.#viewer];
    if (run !== this.#run || !schedule || !step || !viewer) return;
    const { view } = schedule.plan;
    // Properties, since attributes would show the files' names in the DOM.
    Object.assign(viewer, this.#sources(step), {
      pointSize: step.point_size ?? view.point_size ?? 1,
      camera: step.camera ?? view.camera,
      up: step.up ?? view.up ?? "auto",
    });
    // Focus would otherwise be lost with the disabled button, and the keys with it.
    const section = this.renderRoot.querySelector<HTMLElement>(".trial");
    if (this.shadowRoot?.activeElement !== viewer) section?.focus({ preventScroll: true });
    // The clock starts with the first frame, and there is none while the view is off screen.
    section?.scrollIntoView({ block: "nearest" });
  }

  #sources(step: Step): Record<string, string> {
    const schedule = this.#run.schedule as Schedule;
    return Object.fromEntries(shownIn(schedule).map((role) => [role, new URL(step[role], schedule.url).href]));
  }

  readonly #drawn = (): void => {
    const run = this.#run;
    if (!run.schedule || run.viewing || !this.#viewer?.distorted) return;
    run.viewing = new Viewing(run.schedule.plan.minimum_seconds, () => {
      run.open = true;
      this.requestUpdate();
    });
    this.#follow();
    const [, next] = this.#due;
    // A cloud that fails now is tried again, and reported, when its turn comes.
    if (next) this.#viewer.preload(...Object.values(this.#sources(next))).catch(() => {});
  };

  #follow(): void {
    const viewer = this.#viewer;
    if (viewer) this.#run.viewing?.follow(viewer.camera, viewer.turntable ? "turntable" : "user");
  }

  readonly #unreadable = ({ detail }: CustomEvent<Error>): void => {
    const run = this.#run;
    const shown = new Error(NOT_LOADED);
    this.#fail(run, new Error(`${run.step?.field}: ${detail.message}`, { cause: detail }), shown);
  };

  readonly #vote = async (grade: number): Promise<void> => {
    const [run, viewer] = [this.#run, this.#viewer];
    const { schedule, ballots, step, viewing } = run;
    if (!run.open || !schedule || !ballots || !step || !viewing || !viewer) return;
    const { method, post } = schedule.plan;
    const vote: Vote = {
      schema: 1,
      subject: schedule.subject,
      content: step.content,
      reference: step.reference,
      distorted: step.distorted,
      vote: grade,
      seconds: round(viewing.seconds),
      method,
      training: step.training,
      trial: this.#cast.length + 1,
      reference_side: method === "acr" ? null : schedule.reference_left ? "left" : "right",
      time: new Date().toISOString(),
      // Not randomUUID(), which a lab's plain http server does not get.
      id: `v${crypto.getRandomValues(new BigUint64Array(1))[0].toString(36)}`,
      camera_path: viewing.path,
      display: displayOf(viewer),
    };
    viewing.end();
    run.viewing = run.open = undefined;
    // A blank between trials, which also makes a repeated trial a new one for the viewer.
    viewer.reference = viewer.distorted = null;
    this.requestUpdate();
    try {
      await ballots.add({ plan: schedule.url, key: step.key, vote, post: post && new URL(post, schedule.url).href });
    } catch (error) {
      return this.#fail(run, error as Error);
    }
    this.#emit("vote", structuredClone(vote));
    if (run === this.#run && !this.#due.length) this.#emit("complete", { votes: this.votes });
    await this.#show(run);
  };

  readonly #download = async (): Promise<void> => {
    download(`votes-${this.#run.schedule?.subject}.csv`, await this.csv());
  };

  /** Fails on a fault of the plan or its files. Its words may name one, so they are shown only before the test. */
  #refuse(run: Run, error: Error): void {
    // Until a code is typed, anyone who has voted here may be the one at the screen.
    const votes = run.schedule?.subject ? this.#cast : run.ballots?.all;
    this.#fail(run, error, run.underway || votes?.length ? new Error(NOT_LOADED) : error);
  }

  /** `shown` is for the subject, who must not learn a file's name in mid-test. */
  #fail(run: Run, error: Error, shown = error): void {
    if (run !== this.#run || run.error) return;
    run.error = shown;
    if (shown !== error) console.error(error);
    run.viewing?.end();
    this.requestUpdate();
    this.#emit("error", error);
  }

  #emit<Name extends keyof PointGradeTestEvents>(name: Name, detail: PointGradeTestEvents[Name]["detail"]): void {
    this.dispatchEvent(new CustomEvent(name, { detail, bubbles: name !== "error" }));
  }
}

type Listening = <Name extends keyof PointGradeTestEvents>(
  type: Name,
  listener: (event: PointGradeTestEvents[Name]) => void,
  options?: boolean | AddEventListenerOptions,
) => void;

/** The element, with its events typed. */
export type PointGradeTestElement = { addEventListener: Listening; removeEventListener: Listening } & PointGradeTest;

declare global {
  interface HTMLElementTagNameMap {
    "point-grade-test": PointGradeTestElement;
  }
}

if (!customElements.get("point-grade-test")) customElements.define("point-grade-test", PointGradeTest);
