// <point-grade-test>: runs a viewing test from a plan. See docs/subjective-tests.md.
import { LitElement, nothing, type PropertyValues } from "lit";
import { property } from "lit/decorators.js";
import "../element/point-grade.ts";
import { download } from "../engine/download.ts";
import { Check } from "./check.ts";
import { checkScreen } from "./check-screen.ts";
import * as screens from "./screens.ts";
import { type Host, Session } from "./session.ts";
import { styles } from "./styles.ts";
import { Trial } from "./trial.ts";
import type { PointGradeTestEvents, Vote } from "./types.ts";
import { votesFile } from "./votes-file.ts";

export type { CameraSample, Display, PointGradeTestEvents, Vote } from "./types.ts";

export class PointGradeTest extends LitElement {
  /** @internal */
  static override styles = styles;

  /** The plan's URL. */
  @property() src: string | null = null;
  /** Who votes. Without it, the first screen asks. */
  @property() subject: string | null = null;
  /** Checks the plan and lists the stored votes, for the experimenter, in place of running the test. */
  @property({ type: Boolean }) check = false;

  readonly #host: Host = {
    changed: () => this.requestUpdate(),
    emit: (name, detail) => this.dispatchEvent(new CustomEvent(name, { detail, bubbles: name !== "error" })),
  };
  #session = new Session("", this.#host);
  #trial?: Trial;
  /** The trial whose clouds the viewer has been given. */
  #shown?: Trial;
  #check?: Check;

  /** This subject's votes on this plan, oldest first, with those on trials that it no longer lists. */
  get votes(): Vote[] {
    return this.#session.votes;
  }

  /** The votes file, which `pointgrade votes` reads. Until there is a subject, it has every subject's votes. */
  async csv(): Promise<string> {
    const session = this.#session;
    // What is in memory is worth having even if the database fails.
    await session.ballots?.refresh().catch(console.error);
    return votesFile(session.downloadable.map(({ vote }) => vote));
  }

  /** Deletes this subject's votes from the browser, and starts over. Rejects while any has yet to be posted. */
  async forget(): Promise<void> {
    await this.#session.ballots?.remove(this.#session.subject);
    await this.#open();
  }

  /** @internal */
  override connectedCallback(): void {
    super.connectedCallback();
    if (this.hasUpdated) this.#open(this.#session.subject);
  }

  /** @internal */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.#session.end();
    this.#trial?.end();
  }

  /** @internal */
  protected override willUpdate(changed: PropertyValues): void {
    if (["src", "subject", "check"].some((name) => changed.has(name))) this.#open();
    const { schedule, step } = this.#session;
    if (step === this.#trial?.step) return;
    this.#trial?.end();
    this.#trial = schedule && step && new Trial(this.#session, schedule, step, this.#host.changed);
  }

  /** @internal */
  protected override render(): unknown {
    const session = this.#session;
    const actions: screens.Actions = {
      start: (subject) => this.#start(subject),
      retry: () => this.#open(session.subject, session.underway),
      download: async () => download(`votes-${session.subject || "all"}.csv`, await this.csv()),
      fullScreen: document.fullscreenEnabled ? () => this.requestFullscreen() : undefined,
      changeSubject: this.#givenSubject ? undefined : () => this.#open(),
      showCause: () => {
        session.errorIsHidden = false;
        this.requestUpdate();
      },
    };
    if (!this.src) return nothing;
    if (session.error) return screens.failure(session, actions);
    if (!session.schedule) return screens.waiting("Loading…");
    if (this.check) return this.#check && checkScreen(this.#check, session, actions);
    if (this.#trial) return screens.trial(this.#trial, actions);
    if (!session.due.length) return screens.thanks(session, actions);
    if (session.started) return screens.waiting("Checking the test's files…");
    return screens.welcome(session.schedule, session.progress, actions);
  }

  /** @internal */
  protected override updated(): void {
    const viewer = this.renderRoot.querySelector("point-grade");
    if (!viewer || this.#shown === this.#trial) return;
    this.#shown = this.#trial;
    this.#trial?.show(viewer);
    // Focus would otherwise be lost with the disabled button.
    const section = this.renderRoot.querySelector<HTMLElement>(".trial");
    if (this.shadowRoot?.activeElement !== viewer) section?.focus({ preventScroll: true });
    // The buttons too if there is room, but the picture above all.
    section?.scrollIntoView({ block: "nearest" });
    viewer.scrollIntoView({ block: "nearest", inline: "nearest" });
  }

  get #givenSubject(): string {
    return String(this.subject ?? "").trim();
  }

  /** Starts afresh, with the code that was typed if the host gives none. */
  async #open(typed = "", underway = false): Promise<Session> {
    this.#session.end();
    const session = new Session(this.check ? "" : this.#givenSubject || typed, this.#host, underway);
    this.#session = session;
    this.#check = undefined;
    this.requestUpdate();
    if (!this.src || !this.isConnected) return session;
    await session.load(this.src);
    if (this.check) this.#runCheck(session);
    else session.prepare();
    return session;
  }

  async #start(typed: string): Promise<void> {
    if (this.#session.subject) return this.#session.start();
    const session = await this.#open(typed.trim());
    // Someone else may have had this code: say that there are votes before adding to them.
    if (!session.progress) await session.start();
  }

  async #runCheck(session: Session): Promise<void> {
    const { plan, schedule, signal } = session;
    if (!plan || !schedule || signal.aborted) return;
    const check = new Check(plan, schedule, this.#host.changed);
    this.#check = check;
    this.requestUpdate();
    await check.run(signal).catch((error) => session.fail(error));
    if (!signal.aborted && !session.error) this.#host.emit("check", { problems: [...check.problems] });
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
