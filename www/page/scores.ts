// Scores a study's pairs, the open one first. Nothing else on the page scores.

import { cores } from "../engine/assets.ts";
import type { Comparison } from "../engine/comparison.ts";
import type { Progress, Result, ScoreOptions } from "../engine/result.ts";
import { compare } from "../engine/score.ts";

/** What the user can set. A model of the user's own and the normals are copies, which no change on disk can spoil. */
export type Settings = Omit<ScoreOptions, "signal" | "onProgress" | "maps" | "pointMaps" | "model" | "normals"> & {
  model: string | File;
  normals?: File;
};

/** Progress is shown no more often than this, since each new frame takes a core from the workers. */
const PROGRESS_MILLISECONDS = 200;

export interface Job {
  /** The same for the same two files. */
  id: string;
  reference: File;
  distorted: File;
}

export interface Outcome {
  result?: Result;
  error?: Error;
}

interface Listener {
  changed(): void;
  progressed(): void;
  /** `result` is set if the pair has an earlier one, and only its maps could not be made. */
  failed(job: Job, error: Error, result?: Result): void;
}

export class Scores {
  /** The pair in the view, and the only one whose maps are kept. It trails the open one until that is scored. */
  shown: (Job & { comparison: Comparison; settings: Settings }) | null = null;
  progress: Progress = { stage: "reading", fraction: 0 };
  stopped = false;

  #jobs: Job[] = [];
  #open?: Job;
  /** Set once the open pair's maps have failed, so that they are not tried without end. */
  #openFailed = false;
  #openStopped = false;
  #settings: Settings = { model: "default" };
  #running = new Map<string, AbortController>();
  /** Outcomes outlive their rows and their settings, so that an undo need not score again. */
  #outcomes = new WeakMap<Settings, Map<string, Outcome>>();

  constructor(private readonly listener: Listener) {}

  outcome(job?: Job): Outcome | undefined {
    return job && this.#known.get(job.id);
  }

  isRunning(job?: Job): boolean {
    return job !== undefined && this.#running.has(job.id);
  }

  get isBusy(): boolean {
    return this.#running.size > 0;
  }

  /** Whether the view has the open pair, under the present settings. */
  get isCurrent(): boolean {
    return this.shown !== null && this.shown.id === this.#open?.id && this.shown.settings === this.#settings;
  }

  /** Sets what is to be scored. Work that is no longer wanted stops. */
  plan(jobs: Job[], open: Job | undefined, settings: Settings): void {
    const wanted = new Set(settings === this.#settings ? jobs.map(({ id }) => id) : []);
    for (const id of this.#running.keys()) {
      const isOnlyForMaps = this.#known.has(id) && id !== open?.id;
      if (!wanted.has(id) || isOnlyForMaps) this.#abort(id);
    }
    if (open?.id !== this.#open?.id || settings !== this.#settings) {
      this.#openFailed = false;
      this.progress = { stage: "reading", fraction: 0 };
      // Stop is for the queue. A pair that the user opens is still scored.
      this.#openStopped = false;
    }
    this.#jobs = jobs;
    this.#open = open;
    this.#settings = settings;
    this.#advance();
  }

  stop(): void {
    this.stopped = this.#openStopped = true;
    for (const id of this.#running.keys()) this.#abort(id);
    if (!this.isCurrent) this.hide();
    this.listener.changed();
  }

  resume(): void {
    this.stopped = this.#openStopped = false;
    this.#advance();
    this.listener.changed();
  }

  hide(): void {
    const comparison = this.shown?.comparison;
    // Once the view has let go of it.
    setTimeout(() => comparison?.drop());
    this.shown = null;
  }

  get #known(): Map<string, Outcome> {
    const known = this.#outcomes.get(this.#settings) ?? new Map<string, Outcome>();
    this.#outcomes.set(this.#settings, known);
    return known;
  }

  #abort(id: string): void {
    this.#running.get(id)?.abort();
    this.#running.delete(id);
  }

  /** The rest wait for the open pair. Then only one runs on each core, so that a pair opened later need not queue long. */
  #advance(): void {
    const [open, known] = [this.#open, this.#known];
    const isOpenDue = open && !this.isCurrent && !this.#openFailed && !this.#openStopped && !known.get(open.id)?.error;
    if (isOpenDue && !this.isRunning(open)) void this.#run(open);
    if (isOpenDue || this.stopped) return;
    for (const job of this.#jobs) {
      if (this.#running.size >= cores()) break;
      if (!known.has(job.id) && !this.isRunning(job)) void this.#run(job);
    }
  }

  async #run(job: Job): Promise<void> {
    const [controller, settings, known] = [new AbortController(), this.#settings, this.#known];
    const { signal } = controller;
    const isOpen = () => job.id === this.#open?.id;
    let shownAt = performance.now();
    const onProgress = (progress: Progress) => {
      const isTooSoon = performance.now() - shownAt < PROGRESS_MILLISECONDS;
      if (!isOpen() || isTooSoon) return;
      shownAt = performance.now();
      this.progress = progress;
      this.listener.progressed();
    };
    this.#running.set(job.id, controller);
    let failure: Error | undefined;
    try {
      const comparison = await compare(job.reference, job.distorted, { ...settings, signal, onProgress });
      if (signal.aborted) return comparison.drop();
      if (!known.has(job.id)) known.set(job.id, { result: comparison.result });
      if (isOpen()) {
        this.hide();
        this.shown = { ...job, comparison, settings };
      } else {
        comparison.drop();
      }
    } catch (error) {
      if (signal.aborted) return;
      failure = error as Error;
      if (!known.has(job.id)) known.set(job.id, { error: failure });
      if (isOpen()) {
        this.#openFailed = true;
        this.hide();
      }
    }
    this.#running.delete(job.id);
    this.#advance();
    this.listener.changed();
    if (failure) this.listener.failed(job, failure, known.get(job.id)?.result);
  }
}
