// All that belongs to one plan and one subject. The element replaces it whole, so nothing late reaches the next one.
import { Ballots } from "./ballots.ts";
import { fetchPlan, findFiles, type Plan, type Schedule, type Step } from "./plan.ts";
import { askToPersist, type Ballot } from "./storage.ts";
import type { Emit, Vote } from "./types.ts";

export interface Host {
  changed(): void;
  emit: Emit;
}

export class Session {
  plan?: Plan;
  schedule?: Schedule;
  ballots?: Ballots;
  /** Whether the subject has pressed Start. */
  started = false;
  /** The trial on screen. */
  step?: Step;
  error?: Error;
  /** Whether the error's words may name a file, which a subject in mid-test must not learn. */
  errorIsHidden = false;

  readonly #stop = new AbortController();
  #filesFound?: Promise<void>;

  /** `subject` is empty until a code is typed. `underway` says that they have already seen a trial. */
  constructor(
    public subject: string,
    private readonly host: Host,
    public underway = false,
  ) {}

  get signal(): AbortSignal {
    return this.#stop.signal;
  }

  /** This subject's, oldest first, with those on trials that the plan no longer lists. */
  get cast(): Ballot[] {
    return this.ballots?.of(this.subject) ?? [];
  }

  /** The subject's ballots, or with no subject, all that the browser has for the plan's address. */
  get downloadable(): Ballot[] {
    return this.subject ? this.cast : (this.ballots?.stored ?? []);
  }

  get votes(): Vote[] {
    return this.cast.map(({ vote }) => structuredClone(vote));
  }

  get due(): Step[] {
    const done = new Set(this.cast.map(({ key }) => key));
    return this.schedule?.steps.filter(({ key }) => !done.has(key)) ?? [];
  }

  /** How many of the plan's steps have a vote. */
  get progress(): number {
    return (this.schedule?.steps.length ?? 0) - this.due.length;
  }

  /** Opens the stored votes, then the plan. */
  async load(src: string): Promise<void> {
    try {
      const url = new URL(src, document.baseURI).href;
      this.ballots = await Ballots.open(url, () => this.host.changed(), this.signal);
      this.plan = await fetchPlan(url, this.signal);
      this.ballots.follow(this.plan.schedule(this.subject));
      // A subject's order follows the code as it was first typed.
      const spellings = this.cast.map(({ vote }) => vote.subject);
      if (!spellings.includes(this.subject)) this.subject = spellings[0] ?? this.subject;
      this.schedule = this.plan.schedule(this.subject);
      this.host.changed();
    } catch (error) {
      this.refuse(error as Error);
    }
    // Not sooner, since the plan may have another address for them.
    this.ballots?.send();
  }

  /** Looks for the clouds while the subject reads the instructions. */
  prepare(): void {
    if (!this.schedule || this.signal.aborted) return;
    if (this.due.length) this.#filesFound = findFiles(this.schedule, this.signal).catch((error) => this.refuse(error));
    else this.host.emit("complete", { votes: this.votes });
  }

  async start(): Promise<void> {
    if (!this.schedule || this.started) return;
    this.started = true;
    this.host.changed();
    askToPersist();
    try {
      await Promise.all([this.#filesFound, this.ballots?.refresh()]);
      this.#advance();
    } catch (error) {
      this.fail(error as Error);
    }
  }

  /** Stores the vote on the present step, unless another tab has one already, and goes on. */
  async record(vote: Vote): Promise<void> {
    if (!this.step || !this.ballots) return;
    try {
      if (await this.ballots.add(this.step.key, vote)) this.host.emit("vote", structuredClone(vote));
      this.#advance();
    } catch (error) {
      this.fail(error as Error);
    }
  }

  /** Fails on a fault of the plan or its files. */
  refuse(error: Error): void {
    this.fail(error, this.underway || this.cast.length > 0);
  }

  fail(error: Error, hidden = false): void {
    if (this.signal.aborted || this.error) return;
    this.error = error;
    this.errorIsHidden = hidden;
    this.step = undefined;
    this.host.changed();
    this.host.emit("error", error);
  }

  end(): void {
    this.#stop.abort();
  }

  #advance(): void {
    if (this.signal.aborted || this.error) return;
    [this.step] = this.due;
    this.underway = true;
    this.host.changed();
    if (!this.step) this.host.emit("complete", { votes: this.votes });
  }
}
