// The Web Workers, shared by every call and element on the page. They start on demand and end when idle.
import { type Remote, releaseProxy, wrap } from "comlink";
import type * as Wasm from "#wasm";
import { cores, startWorker, type WorkerHandle, wasmModule } from "./assets.ts";
import { moved } from "./transfer.ts";
import type { Api } from "./worker.ts";

/** Each worker holds a copy of both clouds, and past this many the copying outweighs the help. */
const MOST_WORKERS = 8;
const IDLE_MILLISECONDS = 20_000;

/** A Blob may stand for bytes, and is read in the worker. */
type Arguments<F> = F extends (...args: infer A) => unknown
  ? { [K in keyof A]: A[K] | (Uint8Array extends A[K] ? Blob : never) }
  : never;
type Answer<F> = F extends (...args: never[]) => infer R ? Promise<R> : never;

/** One worker. */
export class Hand {
  /** The reference that it holds with all its fits, and that reference's origin. */
  holds?: { file: File; origin: Float64Array };
  /** Rejects each call that is under way. */
  private readonly calls = new Set<(reason: unknown) => void>();
  private readonly handle: Promise<WorkerHandle> = startWorker();
  private readonly api: Promise<Remote<Api>> = this.start();
  private ended?: { reason: unknown };

  private async start(): Promise<Remote<Api>> {
    const [handle, module] = await Promise.all([this.handle, wasmModule()]);
    const api = wrap<Api>(handle.endpoint);
    await api.start(module);
    return api;
  }

  constructor() {
    this.handle.then((handle) => handle.onCrash((error) => this.end(error))).catch(() => {});
    this.api.catch((error) => this.end(error));
  }

  /** Calls are answered in the order in which they are made, unless they must read a file first. */
  ask<T>(question: (api: Remote<Api>) => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      if (this.ended) return reject(this.ended.reason);
      this.calls.add(reject);
      const settle = (act: () => void) => this.calls.delete(reject) && act();
      this.api.then(question).then(
        (answer) => settle(() => resolve(answer)),
        (error) => (isCrash(error) ? this.end(outOfMemory(error)) : settle(() => reject(error))),
      );
    });
  }

  desk<K extends keyof Wasm.Desk & string>(name: K, ...args: Arguments<Wasm.Desk[K]>): Answer<Wasm.Desk[K]> {
    const sent = name === "unpack" || name === "receive" ? moved(args) : args;
    return this.ask((api) => api.desk(name, sent as unknown[])) as Answer<Wasm.Desk[K]>;
  }

  /** Whether it holds this reference and has no call under way. */
  rests(reference?: File): boolean {
    return this.calls.size === 0 && reference !== undefined && this.holds?.file === reference;
  }

  keepAlive(on: boolean): void {
    this.handle.then((handle) => handle.keepAlive(on)).catch(() => {});
  }

  end(reason: unknown = new Error("The worker was stopped")): void {
    this.ended ??= { reason };
    hands.delete(this);
    taken.delete(this);
    this.handle.then((handle) => handle.terminate()).catch(() => {});
    // Comlink would hold the worker for good, and through it this hand and whatever its reason refers to.
    this.api.then((api) => api[releaseProxy]()).catch(() => {});
    for (const reject of this.calls) reject(reason);
    this.calls.clear();
  }
}

/** After a trap the wasm's memory cannot be trusted. Rust traps when it cannot allocate. */
function isCrash(error: unknown): boolean {
  return error instanceof Error && ["RuntimeError", "RangeError"].includes(error.name);
}

function outOfMemory(cause: unknown): Error {
  return new Error("The browser ran out of memory. Close other tabs, or use the command line for clouds this large.", {
    cause,
  });
}

const hands = new Set<Hand>();
const taken = new Set<Hand>();
const waiting: (() => void)[] = [];
let idleTimer: ReturnType<typeof setTimeout> | undefined;

function hasRoom(): boolean {
  return taken.size < Math.min(cores(), MOST_WORKERS);
}

/** Any worker that holds this reference, free or not. */
export function holderOf(file: File): Hand | undefined {
  return [...hands].find((hand) => hand.holds?.file === file);
}

/** The workers that one job has taken. */
export class Crew {
  readonly hands: Hand[] = [];
  private over = false;

  /** Takes a free worker, at best one that holds `reference`. Gives none if all are taken. */
  take(reference?: File): Hand | undefined {
    if (this.over || !hasRoom()) return undefined;
    const free = [...hands].filter((hand) => !taken.has(hand));
    const hand = free.find((hand) => hand.holds?.file === reference) ?? free[0] ?? new Hand();
    hands.add(hand);
    taken.add(hand);
    hand.keepAlive(true);
    this.hands.push(hand);
    return hand;
  }

  release(): void {
    this.over = true;
    for (const hand of this.hands) {
      taken.delete(hand);
      hand.keepAlive(false);
    }
    while (waiting.length && hasRoom()) waiting.shift()?.();
    clearTimeout(idleTimer);
    idleTimer = setTimeout(endIdle, IDLE_MILLISECONDS);
    idleTimer.unref?.();
  }
}

function endIdle(): void {
  for (const hand of hands) if (!taken.has(hand)) hand.end();
}

/** Rejects as soon as the signal aborts. */
export function abortable<T>(work: Promise<T>, signal?: AbortSignal): Promise<T> {
  return new Promise((resolve, reject) => {
    const abort = () => reject(signal?.reason);
    if (signal?.aborted) abort();
    signal?.addEventListener("abort", abort);
    work.then(resolve, reject).finally(() => signal?.removeEventListener("abort", abort));
  });
}

/** Runs a job when its turn comes. It starts with one worker, and may take more. */
export async function withCrew<T>(
  job: (lead: Hand, crew: Crew) => Promise<T>,
  signal?: AbortSignal,
  reference?: File,
): Promise<T> {
  signal?.throwIfAborted();
  const crew = new Crew();
  const turn = new Promise<Hand>((resolve) => {
    const start = () => {
      const lead = crew.take(reference);
      if (lead) resolve(lead);
    };
    if (hasRoom()) start();
    else waiting.push(start);
  });
  try {
    return await abortable(job(await abortable(turn, signal), crew), signal);
  } catch (error) {
    // Nothing else stops a worker in mid-task, or keeps what is left of this job from meddling with the next.
    // One that has only refused a file keeps its prepared reference.
    const refused = !signal?.aborted && crew.hands.length === 1 && crew.hands[0]?.rests(reference);
    if (!refused) for (const hand of crew.hands) hand.end();
    throw error;
  } finally {
    crew.release();
  }
}

/** Runs one of the wasm's functions in a worker. */
export async function inWorker<K extends keyof typeof Wasm>(
  name: K,
  args: Arguments<(typeof Wasm)[K]>,
  signal?: AbortSignal,
): Promise<Awaited<Answer<(typeof Wasm)[K]>>> {
  // A score that was asked for at the same time goes first.
  await new Promise((resolve) => setTimeout(resolve));
  const answer = withCrew((hand) => hand.ask((api) => api.call(name, args as unknown[])), signal);
  return (await answer) as Awaited<Answer<(typeof Wasm)[K]>>;
}
