// A study's pairs with their files and results.

import type { Reports } from "#results";
import type { Original, Overview, Pair } from "#view";
import type { Result } from "../engine/result.ts";
import type { ResultsWasm } from "../engine/wasm.ts";
import type { Job, Scores } from "./scores.ts";

export interface Row extends Pair {
  original?: Original;
  /** Absent without a reference. */
  job?: Job;
  result?: Result;
  error?: Error;
}

export function rowsOf({ references, pairs }: Overview, files: Map<number, File>): Row[] {
  const originals = new Map(references.map((original) => [original.key, original]));
  return pairs.map((pair) => {
    const original = pair.reference === undefined ? undefined : originals.get(pair.reference);
    const [reference, distorted] = [original && files.get(original.file), files.get(pair.file)];
    const job = reference && distorted && { id: `${original?.file} ${pair.file}`, reference, distorted };
    return { ...pair, original, job };
  });
}

/** Whether two rows are frames of one codec at one rate. */
export function isSameRun(a: Row, b: Row): boolean {
  return a.frame !== undefined && a.content === b.content && a.codec === b.codec && a.rate === b.rate;
}

/** Keeps each row's result up to date, and with it the copy that plots and tables are made from. */
export class Results {
  /** Absent until a plot or a table is wanted. */
  reports?: Reports;
  #wasm?: ResultsWasm;
  #sentOverview?: Overview;
  #sent = new Map<number, Result | Error | undefined>();
  #withPeak = new WeakMap<Result, Result>();

  start(wasm: ResultsWasm): Reports {
    this.#wasm = wasm;
    this.reports ??= new wasm.Reports();
    return this.reports;
  }

  /** The frames of a sequence take the largest of their peaks, unless the user has set one. */
  update(overview: Overview, rows: Row[], scores: Scores, sharesPeaks: boolean): void {
    const peaks = new Map<string, number>();
    for (const row of rows) {
      const outcome = scores.outcome(row.job);
      row.result = outcome?.result;
      row.error = outcome?.error;
      if (sharesPeaks && row.result && row.frame !== undefined) {
        peaks.set(row.content, Math.max(peaks.get(row.content) ?? 0, row.result.metrics.peak));
      }
    }
    const [wasm, reports] = [this.#wasm, this.reports];
    if (!wasm || !reports) return;
    if (overview !== this.#sentOverview) reports.set_pairs(overview.references, overview.pairs);
    this.#sentOverview = overview;
    for (const row of rows) {
      const peak = peaks.get(row.content);
      if (row.result && peak) row.result = this.#atPeak(wasm, row.result, peak);
      this.#send(reports, row);
    }
  }

  #atPeak(wasm: ResultsWasm, result: Result, peak: number): Result {
    const known = this.#withPeak.get(result);
    if (known?.metrics.peak === peak) return known;
    const changed: Result = JSON.parse(wasm.with_sequence_peak(JSON.stringify(result), peak));
    this.#withPeak.set(result, changed);
    return changed;
  }

  #send(reports: Reports, { key, result, error }: Row): void {
    if (this.#sent.get(key) === (result ?? error)) return;
    this.#sent.set(key, result ?? error);
    if (result) reports.set(key, JSON.stringify(result));
    else if (error) reports.fail(key, error.message);
    else reports.forget(key);
  }
}
