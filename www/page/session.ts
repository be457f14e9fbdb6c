// The page's state: one reference, its distorted files, and the queue that scores them.

import { cores } from "../engine/assets.ts";
import type { Progress, Result } from "../engine/result.ts";
import { score } from "../engine/score.ts";
import { isSameFile, type Roles } from "./names.ts";
import { Rates } from "./rates.ts";
import type { Sample } from "./sample.ts";

export interface Row {
  file: File;
  state: "waiting" | "scoring" | "done" | "failed" | "canceled";
  /** Without maps, so that memory does not grow with the number of files. */
  result?: Result;
  error?: string;
  /** What the user typed, which outranks tables, bitstreams and guesses. */
  typed: { codec?: string; bytes?: number };
}

/** Fires `change`, and the more frequent `progress`. */
export class Session extends EventTarget {
  reference: File | null = null;
  rows: Row[] = [];
  open: Row | null = null;
  /** The pair in the view, with the only maps that are kept. It trails `open` until that is scored. */
  shown: { file: File; result: Result } | null = null;
  progress: Progress = { stage: "reading", fraction: 0 };
  errors: string[] = [];
  notices: string[] = [];
  /** Set while the clouds are the built-in sample. */
  sample: Sample | null = null;
  readonly rates = new Rates();
  options: { model: string | File; peak?: number } = { model: "default" };
  #jobs = new Map<Row, AbortController>();

  /** Whether the open row is being scored, for the first time or for its maps. */
  get opening(): boolean {
    return this.open !== null && this.#jobs.has(this.open);
  }

  /** Takes new files, and opens the first. One that is already there, or that failed before, replaces its row. */
  add({ reference, decodes, keep }: Roles): void {
    if (!keep && this.rows.length > 0) {
      this.dropRows();
      this.rates.clear();
    }
    if (reference !== this.reference) this.#setReference(reference);
    const byName = new Map(decodes.map((file) => [file.name, file]));
    const replaced = this.rows.filter(({ file, error }) => {
      const again = byName.get(file.name);
      return again && (error || isSameFile(again, file));
    });
    for (const row of replaced) this.#stop(row);
    const added = decodes.map((file): Row => ({ file, state: "waiting", typed: {} }));
    // A lone file that failed is being replaced, not joined.
    const kept = this.rows.length === 1 && this.rows[0].error ? [] : this.rows;
    this.rows = [...kept.filter((row) => !replaced.includes(row)), ...added];
    this.show(added[0] ?? this.rows.find((row) => row === this.open) ?? this.rows[0] ?? null);
  }

  show(row: Row | null): void {
    if (this.open?.result && this.open !== row) this.#stop(this.open);
    this.open = row;
    if (!row || row.error) this.shown = null;
    else if (this.shown?.file !== row.file && !this.#jobs.has(row)) void this.#score(row);
    this.#advance();
  }

  /** Exchanges the reference and the open file. */
  swap(): void {
    const [before, row] = [this.reference, this.open];
    const demoted: Row[] = before ? [{ file: before, state: "waiting", typed: {} }] : [];
    this.#setReference(row?.file ?? null);
    this.rows = row ? this.rows.flatMap((other) => (other === row ? demoted : other)) : demoted;
    this.errors = [];
    this.show(demoted[0] ?? this.rows[0] ?? null);
  }

  remove(row: Row): void {
    this.#stop(row);
    this.rows = this.rows.filter((other) => other !== row);
    this.errors = this.errors.filter((message) => message !== row.error);
    this.show(row === this.open ? (this.rows[0] ?? null) : this.open);
  }

  /** Scores everything again with another model or peak. */
  configure(options: Partial<Session["options"]>): void {
    this.options = { ...this.options, ...options };
    this.errors = [];
    this.#forgetResults();
    if (this.open) void this.#score(this.open);
    this.#advance();
  }

  cancel(): void {
    for (const row of this.rows) {
      this.#stop(row);
      if (row.state === "waiting" || row.state === "scoring") row.state = "canceled";
    }
    if (!this.open?.result || this.shown?.file !== this.open.file) this.shown = null;
    this.changed();
  }

  resume(): void {
    for (const row of this.rows) if (row.state === "canceled") row.state = "waiting";
    this.show(this.open);
  }

  clear(): void {
    this.#setReference(null);
    this.sample = null;
    this.rates.clear();
    this.dropRows();
    this.dismiss();
  }

  dropRows(): void {
    this.#forgetResults();
    this.rows = [];
    this.open = null;
    this.changed();
  }

  dismiss(): void {
    this.errors = [];
    this.notices = [];
    this.changed();
  }

  /** Tells the user. A reference that cannot be read also leaves, so that the next file takes its place. */
  report(error: unknown, ofReference = false): void {
    const message = messageOf(error);
    if (!this.errors.includes(message)) this.errors = [...this.errors, message];
    if (ofReference || this.#blamesReference(message)) this.#setReference(null);
    this.changed();
  }

  changed(): void {
    this.dispatchEvent(new Event("change"));
  }

  #blamesReference(message: string): boolean {
    const named = (file?: File | null) => file && [":", " cannot"].some((next) => message.startsWith(file.name + next));
    return Boolean(named(this.reference)) && !this.rows.some((row) => named(row.file));
  }

  #setReference(reference: File | null): void {
    this.reference = reference;
    this.shown = null;
    this.#forgetResults();
  }

  #forgetResults(): void {
    for (const row of this.rows) {
      this.#stop(row);
      Object.assign(row, { state: "waiting", result: undefined, error: undefined });
    }
  }

  #stop(row: Row): void {
    this.#jobs.get(row)?.abort();
    this.#jobs.delete(row);
  }

  /** Starts waiting rows, once the open one is done. Only a row a core, so that one opened later need not queue long. */
  #advance(): void {
    for (const row of this.rows) {
      if (this.opening || this.#jobs.size >= cores()) break;
      if (row.state === "waiting") void this.#score(row);
    }
    this.changed();
  }

  async #score(row: Row): Promise<void> {
    if (!this.reference) return;
    const job = new AbortController();
    this.#jobs.set(row, job);
    if (!row.result) row.state = "scoring";
    const onProgress = (progress: Progress) => {
      if (row !== this.open) return;
      this.progress = progress;
      this.dispatchEvent(new Event("progress"));
    };
    onProgress({ stage: "reading", fraction: 0 });
    try {
      // Always with maps, since the user may open this row meanwhile.
      const options = { ...this.options, maps: true, signal: job.signal, onProgress };
      const result = await score(this.reference, row.file, options);
      if (job.signal.aborted) return;
      Object.assign(row, { state: "done", result: { ...result, maps: undefined } });
      if (row === this.open) this.shown = { file: row.file, result };
    } catch (error) {
      if (job.signal.aborted) return;
      if (row === this.open) this.shown = null;
      if (row.result) {
        // Only the maps are missing. Every score stands, even if it is the reference that has gone from the disk.
        this.report(`The heat maps could not be made. ${messageOf(error)}`);
      } else {
        Object.assign(row, { state: "failed", error: messageOf(error) });
        this.report(error);
      }
    }
    this.#jobs.delete(row);
    const next = row === this.open && row.error && this.rows.find((other) => other.state === "waiting");
    if (next) this.show(next);
    else this.#advance();
  }
}

const messageOf = (error: unknown) => (error instanceof Error ? error.message : String(error));
