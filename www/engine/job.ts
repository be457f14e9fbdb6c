// Shares one pair's work among the free workers. With many pairs waiting, each worker takes a pair of its own.
import type { Part } from "#engine";
import { Comparison } from "./comparison.ts";
import { type Answer, type Arguments, type Connection, type Handle, newHandle } from "./connection.ts";
import { blaming } from "./error.ts";
import type { Lease } from "./pool.ts";
import { readCloud } from "./reading.ts";
import type { Reference } from "./references.ts";
import type { Progress, Result, ScoreOptions } from "./result.ts";
import { open, type Source } from "./source.ts";
import { Stage } from "./stage.ts";
import type { Targets } from "./worker.ts";

type Store = Targets["store"];

/** Each helper holds a copy of both clouds, and past this many the copying outweighs the help. */
const MOST_HELPERS = 4;
/** The helpers' copies come to at most this many points in all, though there is always one helper. */
const HELPERS_POINTS = 32e6;

export class Job {
  /** Names the distorted cloud, and then the comparison. */
  readonly #pair = newHandle();
  /** Aborts with the caller's signal, and when any step fails, so that no other step goes on. */
  readonly #stop = new AbortController();
  /** What to free at the end. */
  readonly #loaded: [Connection, Handle][] = [];

  constructor(
    private readonly lead: Connection,
    private readonly lease: Lease,
    private readonly reference: Reference,
    private readonly distorted: Source,
    private readonly options: ScoreOptions,
  ) {}

  /** Unless `keep` is set, the comparison is dropped before the next job can start. */
  async run(keep: boolean): Promise<Comparison> {
    const { lead, reference, options } = this;
    const abort = () => this.#finish(options.signal?.reason);
    options.signal?.throwIfAborted();
    options.signal?.addEventListener("abort", abort);
    try {
      this.#report("reading", 0);
      await this.#compare(await this.#start());
      this.#report("scoring", 0.9);
      const result = (await this.#store(lead, "conclude", reference.handle, this.#pair)) as Result;
      reference.keepIn(lead);
      if (options.maps) result.maps = await this.#store(lead, "maps", this.#pair);
      if (options.pointMaps) result.pointMaps = await this.#store(lead, "point_maps", this.#pair);
      this.#report("scoring", 1);
      this.#stop.signal.throwIfAborted();
      const comparison = new Comparison(lead, this.#pair, reference, result);
      this.#finish(undefined, comparison);
      if (!keep) comparison.drop();
      return comparison;
    } catch (error) {
      this.#finish(error);
      throw error;
    } finally {
      options.signal?.removeEventListener("abort", abort);
    }
  }

  /** Stops every step, and frees all but the cached reference and the comparison. */
  #finish(reason: unknown, comparison?: Comparison): void {
    this.#stop.abort(reason);
    for (const [worker, handle] of this.#loaded.splice(0)) {
      const isCached = handle === this.reference.handle && this.reference.isIn(worker);
      const isCompared = comparison && handle === this.#pair && worker === this.lead;
      if (!isCached && !isCompared) worker.drop(handle);
    }
  }

  #report(stage: Progress["stage"], fraction: number): void {
    if (!this.#stop.signal.aborted) this.options.onProgress?.({ stage, fraction });
  }

  async #store<K extends keyof Store & string>(worker: Connection, name: K, ...args: Arguments<Store[K]>) {
    this.#stop.signal.throwIfAborted();
    return (await worker.call("store", name, args, { move: true })) as Answer<Store[K]>;
  }

  /** Gives the lead its options, and reads the clouds. Gives the worker that has the distorted one. */
  async #start(): Promise<Connection> {
    const { model = "default", peak, threshold, ignore, align, screen } = this.options;
    const file =
      typeof model === "string" ? undefined : await blaming("model", open(model, "model", this.#stop.signal));
    const name = file?.name ?? (model as string);
    const options = { model: name, peak, threshold, ignore: ignore ?? [], align: Boolean(align), screen };
    this.#loaded.push([this.lead, this.#pair]);
    const leading = blaming("model", this.#store(this.lead, "lead", this.#pair, options, file?.content));
    // A page that has just been given files is busy, so the workers should not wait for it between these two.
    const reading = this.#read();
    reading.catch(() => {});
    await leading;
    return reading;
  }

  #readCloud(worker: Connection, handle: Handle, source: Source, input: "reference" | "distorted" | "normals") {
    this.#loaded.push([worker, handle]);
    return blaming(input, readCloud(worker, handle, source, input, this.#stop.signal));
  }

  async #copy(part: Part, handle: Handle, from: Connection, to: Connection): Promise<void> {
    this.#loaded.push([to, handle]);
    await this.#store(to, "unpack", handle, part, await this.#store(from, "pack", handle, part));
  }

  async #shareReference(helper: Connection): Promise<void> {
    if (!this.reference.isIn(helper)) await this.#copy("shape", this.reference.handle, this.lead, helper);
  }

  /** Prepares both clouds: the reference in the lead, and the distorted cloud in the worker that this gives. */
  async #read(): Promise<Connection> {
    const { lead, reference, distorted } = this;
    const pair = this.#pair;
    // Aligning needs the reference at hand.
    const reader = (!this.options.align && this.lease.take()) || lead;
    if (reader === lead) {
      await this.#loadReference(() => {});
      await this.#readCloud(lead, pair, distorted, "distorted");
      await blaming("distorted", this.#store(lead, "prepare_in_lead", reference.handle, pair));
      return lead;
    }
    // The reader needs the reference's convention, but need not wait until the reference is prepared.
    let loading: Promise<void> | undefined;
    const convention = new Promise((resolve, reject) => {
      loading = this.#loadReference(resolve);
      loading.catch(reject);
    });
    const prepare = async () => {
      const [known] = await Promise.all([convention, this.#readCloud(reader, pair, distorted, "distorted")]);
      await blaming("distorted", this.#store(reader, "prepare_distorted", pair, known));
    };
    await Promise.all([prepare(), loading?.then(() => this.#shareReference(reader))]);
    return reader;
  }

  /** Brings the reference to the lead: from its own cache, from another worker's, or from its file. */
  async #loadReference(onConvention: (convention: unknown) => void): Promise<void> {
    const { lead, reference } = this;
    const { handle, source, colorBits, normals } = reference;
    if (reference.isIn(lead)) return onConvention(await this.#store(lead, "convention", handle));
    reference.makeRoomIn(lead);
    const { holder } = reference;
    // The holder works for another job, which may end it.
    if (holder && (await succeeds(this.#copy("reference", handle, holder, lead)))) {
      reference.keepIn(lead);
      return onConvention(await this.#store(lead, "convention", handle));
    }
    await this.#readCloud(lead, handle, source, "reference");
    const normalsHandle = normals && newHandle();
    if (normals && normalsHandle) await this.#readCloud(lead, normalsHandle, normals, "normals");
    const settling = this.#store(lead, "settle_reference", handle, colorBits, normalsHandle || undefined);
    onConvention(await blaming("normals", settling));
    await blaming("reference", this.#store(lead, "prepare_reference", handle));
  }

  /** Hands out the tasks. */
  async #compare(reader: Connection): Promise<void> {
    const { lead, lease, reference } = this;
    const pair = this.#pair;
    const points = sum(
      await Promise.all([this.#store(lead, "points", reference.handle), this.#store(reader, "points", pair)]),
    );
    const helpers = Math.max(1, Math.min(MOST_HELPERS, HELPERS_POINTS / points));
    while (lease.workers.length <= helpers && lease.take());

    const equip = (worker: Connection) =>
      Promise.all([
        worker !== lead && worker !== reader && this.#shareReference(worker),
        worker !== reader && this.#copy(worker === lead ? "distorted" : "shape", pair, reader, worker),
      ]);
    const equipped = lease.workers.map(equip);
    const begun = equipped[0].then(async () => {
      const ranges = await this.#store(lead, "begin", reference.handle, pair);
      return ranges.map(([start, end]) => new Stage(start, end, lease.workers.length));
    });
    await Promise.all(
      lease.workers.map(async (worker, index) => {
        const [stages] = await Promise.all([begun, equipped[index]]);
        await (worker === lead ? this.#leadThrough(stages) : twice(() => this.#help(worker, stages)));
      }),
    );
  }

  /** The lead adds each stage up before it joins the next, which the helpers have begun meanwhile. */
  async #leadThrough(stages: Stage[]): Promise<void> {
    const { lead, reference } = this;
    for (const [index, stage] of stages.entries()) {
      await twice(async () => {
        while (!stage.isTaken) {
          // The first tasks find the most, and what the lead finds need not be copied.
          const batch = stage.takeFirst();
          await this.#store(lead, "run", reference.handle, this.#pair, index, ...batch);
          stage.finish(batch);
          this.#reportTasks(stages);
        }
      });
      await stage.finished;
      await this.#store(lead, "add_up", this.#pair, index);
    }
  }

  async #help(helper: Connection, stages: Stage[]): Promise<void> {
    const received: Promise<void>[] = [];
    for (const [index, stage] of stages.entries()) {
      while (!stage.isTaken) {
        const batch = stage.takeLast();
        const outputs = await this.#store(helper, "run", this.reference.handle, this.#pair, index, ...batch);
        // The lead answers in order, so it will have these before it adds the stage up.
        received.push(this.#store(this.lead, "receive", this.#pair, index, outputs));
        received.at(-1)?.catch(() => {});
        stage.finish(batch);
        this.#reportTasks(stages);
      }
    }
    await Promise.all(received);
  }

  #reportTasks(stages: Stage[]): void {
    const share = sum(stages.map(({ done }) => done)) / sum(stages.map(({ count }) => count));
    this.#report("comparing", 0.3 + 0.6 * share);
  }
}

/** Two batches at a time, so that no worker waits on the main thread. */
const twice = (work: () => Promise<void>) => Promise.all([work(), work()]);

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number);

const succeeds = (step: Promise<unknown>) =>
  step.then(
    () => true,
    () => false,
  );
