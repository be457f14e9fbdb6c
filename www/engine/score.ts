import type { Comparison } from "./comparison.ts";
import { Job } from "./job.ts";
import { abortable, withWorkers } from "./pool.ts";
import { referenceOf } from "./references.ts";
import type { Result, ScoreOptions } from "./result.ts";
import type { Source } from "./source.ts";

/**
 * Predicts how people would rate `distorted` beside `reference`, from 1 (bad) to 5 (excellent).
 *
 * To score many clouds against one reference, pass the same `File` each time: it is then prepared only once.
 */
export async function score(reference: Source, distorted: Source, options: ScoreOptions = {}): Promise<Result> {
  return (await run(reference, distorted, options, false)).result;
}

/**
 * Like `score()`, but the pair stays in its worker until the caller drops it.
 * @internal
 */
export function compare(reference: Source, distorted: Source, options: ScoreOptions = {}): Promise<Comparison> {
  return run(reference, distorted, options, true);
}

async function run(source: Source, distorted: Source, options: ScoreOptions, keep: boolean): Promise<Comparison> {
  const { signal } = options;
  const reference = referenceOf(source, options);
  // Calls that are made together wait for the first, so that they can copy its reference.
  while (reference.preparing) await abortable(reference.preparing, signal);
  const scored = withWorkers(
    (lead, lease) => new Job(lead, lease, reference, distorted, options).run(keep),
    signal,
    reference.isIn,
  );
  if (!reference.holder) {
    const done = () => {
      reference.preparing = undefined;
    };
    reference.preparing = scored.then(done, done);
  }
  return scored;
}
