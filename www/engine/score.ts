// Shares one pair's work among the free workers. With many pairs waiting, each worker takes a pair of its own.
import { abortable, type Crew, type Hand, holderOf, withCrew } from "./pool.ts";
import type { Progress, Result, ScoreOptions } from "./result.ts";
import { type Source, toFile } from "./source.ts";

const REFERENCE = true;
const DISTORTED = false;
/** Helpers are taken until their copies of the clouds come to about this many bytes of PLY. */
const HELPERS_BYTES = 500e6;

/** For each reference, the job that is preparing it. */
const preparing = new WeakMap<File, Promise<unknown>>();

/**
 * Predicts how people would rate `distorted` beside `reference`, from 1 (bad) to 5 (excellent).
 *
 * To score many clouds against one reference, pass the same `File` each time: it is then prepared only once.
 */
export async function score(reference: Source, distorted: Source, options: ScoreOptions = {}): Promise<Result> {
  const { signal, model = "default" } = options;
  const [original, decoded, chosen] = await Promise.all([
    toFile(reference, signal, "reference"),
    toFile(distorted, signal, "distorted"),
    typeof model === "string" ? model : toFile(model, signal, "model"),
  ]);
  for (let first = preparing.get(original); first; first = preparing.get(original)) await abortable(first, signal);
  const job = withCrew((lead, crew) => new Job(lead, crew, original, decoded, options).run(chosen), signal, original);
  if (!holderOf(original)) {
    const done = () => preparing.delete(original);
    preparing.set(original, job.then(done, done));
  }
  return job;
}

class Job {
  constructor(
    private readonly lead: Hand,
    private readonly crew: Crew,
    private readonly reference: File,
    private readonly distorted: File,
    private readonly options: ScoreOptions,
  ) {}

  async run(model: string | File): Promise<Result> {
    const { lead, options } = this;
    this.report("reading", 0);
    const [name, file] = typeof model === "string" ? [model] : [model.name, model];
    const [{ origin, reader }] = await Promise.all([this.read(), lead.desk("choose", name, file, options.peak)]);
    await this.compare(reader);
    this.report("scoring", 0.9);
    const result: Result = await lead.desk("conclude", Boolean(options.maps), Boolean(options.pointMaps));
    lead.holds = { file: this.reference, origin };
    this.report("scoring", 1);
    return result;
  }

  private report(stage: Progress["stage"], fraction: number): void {
    if (!this.options.signal?.aborted) this.options.onProgress?.({ stage, fraction });
  }

  /** Brings the reference to the lead. Gives its origin, and the worker that read the distorted cloud. */
  private async read(): Promise<{ origin: Float64Array; reader: Hand }> {
    const { lead, reference, distorted } = this;
    const known = holderOf(reference)?.holds?.origin;
    // A new pair is read side by side, in the hope that both clouds choose the same origin.
    const reader = (!known && this.crew.take()) || lead;
    const [origin, guess] = await Promise.all([this.fetchReference(), readCloud(reader, DISTORTED, distorted, known)]);
    if (guess.some((value, axis) => value !== origin[axis])) await readCloud(reader, DISTORTED, distorted, origin);
    return { origin, reader };
  }

  private async fetchReference(): Promise<Float64Array> {
    const { lead, reference } = this;
    if (lead.holds?.file === reference) return lead.holds.origin;
    lead.holds = undefined;
    const holder = holderOf(reference);
    const origin = holder?.holds?.origin;
    // The holder works for another job, which may end it.
    const packed = await holder?.desk("pack", REFERENCE).catch(() => undefined);
    if (!packed || !origin) return readCloud(lead, REFERENCE, reference);
    await lead.desk("unpack", REFERENCE, packed);
    return origin;
  }

  /** Hands out the tasks in ever smaller batches, so that all workers finish together. */
  private async compare(reader: Hand): Promise<void> {
    const { lead, crew, reference, distorted } = this;
    const helpers = Math.max(1, HELPERS_BYTES / (reference.size + distorted.size));
    while (crew.hands.length <= helpers && crew.take(reference));

    const equip = (hand: Hand): Promise<unknown> => {
      const copy = async (from: Hand, which: boolean) => hand.desk("unpack", which, await from.desk("pack", which));
      const needsReference = hand !== lead && hand.holds?.file !== reference;
      if (needsReference) hand.holds = undefined;
      return Promise.all([needsReference && copy(lead, REFERENCE), hand !== reader && copy(reader, DISTORTED)]);
    };
    const equipped = crew.hands.map(equip);
    for (const copies of equipped) copies.catch(() => {});
    await equipped[0];
    const [first = 0, end = 0] = await lead.desk("tasks");

    let [next, done] = [first, 0];
    const received: Promise<void>[] = [];
    const work = async (hand: Hand): Promise<void> => {
      while (next < end) {
        const [start, count] = [next, Math.ceil((end - next) / (crew.hands.length * 8))];
        next += count;
        const outputs = await hand.desk("run", start, start + count, hand === lead);
        if (hand !== lead) received.push(lead.desk("receive", outputs));
        received.at(-1)?.catch(() => {});
        done += count;
        this.report("comparing", 0.3 + (0.6 * done) / (end - first));
      }
    };
    await Promise.all(
      crew.hands.map(async (hand, index) => {
        await equipped[index];
        // Two batches at a time, so that no worker waits on the main thread.
        await Promise.all([work(hand), work(hand)]);
        if (hand !== lead) await hand.desk("forget", DISTORTED);
      }),
    );
    await Promise.all(received);
  }
}

async function readCloud(hand: Hand, which: boolean, file: File, origin?: Float64Array): Promise<Float64Array> {
  await hand.ask((api) => api.check(file.name, file));
  return hand.desk("read", which, file.name, file, origin).catch((error) => {
    if (!["NotReadableError", "NotFoundError"].includes(error.name)) throw error;
    throw new Error(`${file.name}: cannot be read. It may have changed or moved since it was chosen.`, {
      cause: error,
    });
  });
}
