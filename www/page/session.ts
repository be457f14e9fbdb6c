// The page's state: a study, its settings, the open pair, and the earlier states that Undo returns to.

import type { Reports } from "#results";
import type { Edit, Original, Overview, Study } from "#view";
import { PointGradeError } from "../engine/error.ts";
import type { Result } from "../engine/result.ts";
import { loadResultsWasm, type Wasm } from "../engine/wasm.ts";
import { isSameRun, Results, type Row, rowsOf } from "./rows.ts";
import { type Job, Scores, type Settings } from "./scores.ts";

const UNDO_STEPS = 30;

export interface Sample {
  distortion: string;
  strength: number;
}

export interface State {
  study: Study;
  /** By their ids in the study. */
  files: Map<number, File>;
  settings: Settings;
  /** The key of the open pair. */
  open?: number;
  /** Set while the clouds are the built-in sample. */
  sample?: Sample;
}

interface Step {
  /** What was done, in words that follow "Undo". */
  name: string;
  before: State;
  /** The one file that the step brought. If that cannot be read, the step is taken back. */
  trial?: File;
}

/** Fires `change`, and the more frequent `progress`. */
export class Session extends EventTarget {
  state: State;
  overview: Overview;
  rows: Row[] = [];
  errors: string[] = [];
  notices: string[] = [];
  /** Files that could not be read as clouds. */
  readonly broken = new WeakSet<File>();
  /** Files that the page made, and that the user may want. */
  readonly made = new WeakSet<File>();
  /** What the page is making, while it does. */
  task?: { name: string; controller: AbortController };
  readonly results = new Results();
  readonly scores = new Scores({
    changed: () => this.changed(),
    progressed: () => this.dispatchEvent(new Event("progress")),
    failed: (job, error, result) => this.#failed(job, error, result),
  });
  #steps: Step[] = [];
  #lastId = 0;

  constructor(readonly wasm: Wasm) {
    super();
    this.state = this.blank();
    this.overview = this.state.study.overview();
  }

  get open(): Row | undefined {
    return this.rows.find(({ key }) => key === this.state.open);
  }

  /** The open pair's reference, or else one that waits for a decode. */
  get reference(): Original | undefined {
    return this.open ? this.open.original : this.overview.references.at(-1);
  }

  /** The only cloud, if there is just one. */
  get lone(): { key: number; file: File } | undefined {
    const [only, other] = [...this.overview.references, ...this.rows.slice(0, 2)];
    return only && !other ? { key: only.key, file: this.file(only) } : undefined;
  }

  get isEmpty(): boolean {
    return this.rows.length + this.overview.references.length === 0 && !this.state.sample;
  }

  get undoName(): string | undefined {
    return this.#steps.at(-1)?.name;
  }

  file({ file }: { file: number }): File {
    return this.state.files.get(file) as File;
  }

  blank(): State {
    return { study: new this.wasm.Study(), files: new Map(), settings: { model: "default" } };
  }

  /** What plots and tables are made from. Its wasm loads at the first call. */
  async reports(): Promise<Reports> {
    const reports = this.results.start(await loadResultsWasm());
    this.changed();
    return reports;
  }

  nextId(): number {
    return ++this.#lastId;
  }

  /** Makes a change that can be undone. Without a `name`, it is part of the last one. */
  commit(name: string | undefined, change: Partial<State>, trial?: File): void {
    if (name) this.#steps = [...this.#steps.slice(1 - UNDO_STEPS), { name, before: this.state, trial }];
    this.#enter({ ...this.state, ...change });
  }

  undo(): void {
    const step = this.#steps.pop();
    this.task?.controller.abort();
    this.errors = [];
    this.notices = [];
    if (step) this.#enter(step.before);
  }

  edit(name: string, edit: Edit): void {
    this.errors = [];
    this.notices = [];
    this.commit(name, { study: this.state.study.with_edit(edit) });
  }

  /** Scores everything again with other settings. */
  configure(settings: Partial<Settings>, trial?: File): void {
    this.errors = [];
    this.scores.stopped = false;
    this.commit("the change of settings", { settings: { ...this.state.settings, ...settings } }, trial);
  }

  show({ key }: { key: number }): void {
    this.#enter({ ...this.state, open: key });
  }

  startOver(): void {
    this.task?.controller.abort();
    this.errors = [];
    this.notices = [];
    this.commit("Start over", { ...this.blank(), sample: undefined });
  }

  dismiss(): void {
    this.errors = [];
    this.notices = [];
    this.changed();
  }

  report(error: unknown): void {
    const message = error instanceof Error ? error.message : String(error);
    if (!this.errors.includes(message)) this.errors = [...this.errors, message];
    this.changed();
  }

  changed(): void {
    this.results.update(this.overview, this.rows, this.scores, this.state.settings.peak === undefined);
    this.dispatchEvent(new Event("change"));
  }

  #enter(state: State): void {
    const [before, wasOpen] = [this.state, this.open];
    this.state = state;
    if (state.study !== before.study) {
      this.overview = state.study.overview();
      this.rows = rowsOf(this.overview, state.files);
    }
    const open = this.open ?? this.rows.find(({ job }) => job) ?? this.rows[0];
    state.open = open?.key;
    // Frames of one reference follow each other, so that it is prepared once.
    const byReference = this.rows.toSorted((a, b) => (a.reference ?? 0) - (b.reference ?? 0));
    const jobs = byReference.flatMap(({ job }) => job ?? []);
    this.scores.plan(jobs, open?.job, state.settings);
    // Only in a run of frames does the last picture stay until the next is ready.
    const isNextFrame = open && wasOpen && isSameRun(open, wasOpen) && state.study === before.study;
    const keepsPicture = isNextFrame && state.settings === before.settings && !open.error;
    if (!this.scores.isCurrent && !keepsPicture) this.scores.hide();
    this.changed();
  }

  #failed(job: Job, error: Error, result?: Result): void {
    // Every score stands, even if a file has since gone from the disk.
    if (result) {
      this.report(`The heat maps could not be made. ${error.message}`);
      return;
    }
    const { input, kind } = error instanceof PointGradeError ? error : { input: undefined, kind: "internal" };
    // A pair of splats lacks only the user's word on what to judge.
    if (kind === "splats") return;
    const culprit = input === "reference" ? job.reference : job.distorted;
    if (input === "reference" || input === "distorted") this.broken.add(culprit);

    const step = this.#steps.at(-1);
    const isSettingAtFault = (input === "model" || input === "normals") && step?.trial === this.state.settings[input];
    if (step?.trial && (step.trial === culprit || isSettingAtFault)) {
      this.undo();
    } else if (this.open?.error) {
      const next = this.rows.find((row) => row.job && !row.error);
      if (next) this.show(next);
    }
    this.report(error);
  }
}
