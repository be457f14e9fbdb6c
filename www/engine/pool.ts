// The Web Workers, shared by every call and element on the page. They start on demand and end when idle.
import type * as Wasm from "#engine";
import { cores } from "./assets.ts";
import { type Answer, type Arguments, Connection } from "./connection.ts";

const MOST_WORKERS = 8;
const IDLE_MILLISECONDS = 20_000;

const running = new Set<Connection>();
const taken = new Set<Connection>();
/** Starts each job that waits for a worker, the oldest first. */
const waiting: (() => void)[] = [];
let idleTimer: ReturnType<typeof setTimeout> | undefined;

/** Which worker a job would rather have. */
type Preference = (worker: Connection) => boolean;

export function runningWorkers(): Connection[] {
  return [...running];
}

function hasRoom(): boolean {
  return taken.size < Math.min(cores(), MOST_WORKERS);
}

function startWorker(): Connection {
  const worker = new Connection(() => {
    running.delete(worker);
    taken.delete(worker);
  });
  running.add(worker);
  return worker;
}

function endIdleWorkers(): void {
  for (const worker of running) if (!taken.has(worker) && worker.kept === 0) worker.end();
}

/** Starts the countdown anew, after which workers that hold nothing of value end. */
export function endWorkersWhenIdle(): void {
  clearTimeout(idleTimer);
  idleTimer = setTimeout(endIdleWorkers, IDLE_MILLISECONDS);
  idleTimer.unref?.();
}

/** The workers that one job has taken. */
export class Lease {
  readonly workers: Connection[] = [];
  #released = false;

  constructor(private readonly prefer: Preference = () => false) {}

  /** Takes a free worker. Gives none if all are taken. */
  take(): Connection | undefined {
    if (this.#released || !hasRoom()) return undefined;
    const free = [...running].filter((worker) => !taken.has(worker));
    const worker = free.find(this.prefer) ?? free[0] ?? startWorker();
    taken.add(worker);
    this.workers.push(worker);
    return worker;
  }

  release(): void {
    this.#released = true;
    for (const worker of this.workers) taken.delete(worker);
    while (waiting.length && hasRoom()) waiting.shift()?.();
    endWorkersWhenIdle();
  }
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
export async function withWorkers<T>(
  job: (first: Connection, lease: Lease) => Promise<T>,
  signal?: AbortSignal,
  prefer?: Preference,
): Promise<T> {
  signal?.throwIfAborted();
  const lease = new Lease(prefer);
  const turn = new Promise<Connection>((resolve) => {
    const start = () => {
      const first = lease.take();
      if (first) resolve(first);
    };
    if (hasRoom()) start();
    else waiting.push(start);
  });
  try {
    return await abortable(job(await abortable(turn, signal), lease), signal);
  } finally {
    // Only ending a worker stops it in mid-call. One that keeps someone's comparison finishes its call instead.
    if (signal?.aborted) for (const worker of lease.workers) if (worker.busy && worker.kept === 0) worker.end();
    lease.release();
  }
}

/** Runs one of the wasm's functions in a worker. */
export function inWorker<K extends keyof typeof Wasm>(
  name: K,
  args: Arguments<(typeof Wasm)[K]>,
  signal?: AbortSignal,
): Promise<Answer<(typeof Wasm)[K]>> {
  return withWorkers((worker) => worker.call("wasm", name, args), signal);
}
