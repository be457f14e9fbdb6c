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
import type { Targets } from "./worker.ts";

type Store = Targets["store"];

/** Each helper holds a copy of both clouds, and past this many the copying outweighs the help. */
const MOST_HELPERS = 4;
/** The helpers' copies come to at most this many points in all, though there is always one helper. */
const HELPERS_POINTS = 32e6;
/** A worker's batch is this share of what is left for it, so batches shrink and all workers finish together. */
const BATCH_SHARE = 1 / 8;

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
      await this.#chooseOptions();
      await this.#compare(await this.#read());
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

  async #chooseOptions(): Promise<void> {
    const { model = "default", peak, threshold, ignore, align, screen } = this.options;
    const file =
      typeof model === "string" ? undefined : await blaming("model", open(model, "model", this.#stop.signal));
    const name = file?.name ?? (model as string);
    const options = { model: name, peak, threshold, ignore: ignore ?? [], align: Boolean(align), screen };
    this.#loaded.push([this.lead, this.#pair]);
    await blaming("model", this.#store(this.lead, "lead", this.#pair, options, file?.content));
  }

  #readCloud(worker: Connection, handle: Handle, source: Source, input: "reference" | "distorted" | "normals") {
    this.#loaded.push([worker, handle]);
    return blaming(input, readCloud(worker, handle, source, input, this.#stop.signal));
  }

  async #copy(part: Part, handle: Handle, from: Connection, to: Connection): Promise<void> {
    this.#loaded.push([to, handle]);
    await this.#store(to, "unpack", handle, part, await this.#store(from, "pack", handle, part));
  }

  /** Prepares both clouds: the reference in the lead, and the distorted cloud in the worker that this gives. */
  async #read(): Promise<Connection> {
    const { lead, reference, distorted } = this;
    const pair = this.#pair;
    // Aligning needs the reference at hand.
    const reader = (!reference.isIn(lead) && !this.options.align && this.lease.take()) || lead;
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
    const [known] = await Promise.all([convention, this.#readCloud(reader, pair, distorted, "distorted")]);
    await Promise.all([loading, blaming("distorted", this.#store(reader, "prepare_distorted", pair, known))]);
    return reader;
  }

  /** Brings the reference to the lead: from its own cache, from another worker's, or from its file. */
  async #loadReference(onConvention: (convention: unknown) => void): Promise<void> {
    const { lead, reference } = this;
    const { handle, source, colorBits, normals } = reference;
    if (reference.isIn(lead)) return;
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
        worker !== lead && !reference.isIn(worker) && this.#copy("shape", reference.handle, lead, worker),
        worker !== reader && this.#copy(worker === lead ? "distorted" : "shape", pair, reader, worker),
      ]);
    const equipped = lease.workers.map(equip);
    const tasks = equipped[0].then(async () => {
      const [start, end] = await this.#store(lead, "tasks", reference.handle, pair);
      return new TaskRange(start, end, BATCH_SHARE / lease.workers.length);
    });

    const received: Promise<void>[] = [];
    const work = async (worker: Connection, left: TaskRange): Promise<void> => {
      while (!left.isEmpty) {
        // The first tasks find the most, and what the lead finds need not be copied.
        const [start, end] = worker === lead ? left.takeFirst() : left.takeLast();
        const outputs = await this.#store(worker, "run", reference.handle, pair, start, end);
        if (worker !== lead) received.push(this.#store(lead, "receive", pair, outputs));
        received.at(-1)?.catch(() => {});
        this.#report("comparing", 0.3 + 0.6 * left.finish(end - start));
      }
    };
    await Promise.all(
      lease.workers.map(async (worker, index) => {
        const [left] = await Promise.all([tasks, equipped[index]]);
        // Two batches at a time, so that no worker waits on the main thread.
        await Promise.all([work(worker, left), work(worker, left)]);
      }),
    );
    await Promise.all(received);
  }
}

/** The numbers of the tasks that no worker has taken yet. */
class TaskRange {
  readonly #count: number;
  #finished = 0;

  constructor(
    private start: number,
    private end: number,
    private readonly batchShare: number,
  ) {
    this.#count = end - start;
  }

  get isEmpty(): boolean {
    return this.start === this.end;
  }

  takeFirst(): [start: number, end: number] {
    const { start } = this;
    this.start += this.#batch;
    return [start, this.start];
  }

  takeLast(): [start: number, end: number] {
    const { end } = this;
    this.end -= this.#batch;
    return [this.end, end];
  }

  /** Counts tasks as finished. Gives the share of all that are. */
  finish(count: number): number {
    this.#finished += count;
    return this.#finished / this.#count;
  }

  get #batch(): number {
    return Math.ceil((this.end - this.start) * this.batchShare);
  }
}

const sum = (numbers: number[]) => numbers.reduce((total, number) => total + number);

const succeeds = (step: Promise<unknown>) =>
  step.then(
    () => true,
    () => false,
  );
