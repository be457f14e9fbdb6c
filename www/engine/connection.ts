// The main thread's end of one worker.
import { type Remote, releaseProxy, wrap } from "comlink";
import { engineModule, readersModule, shared, startWorker, type Thread } from "./assets.ts";
import { type Failure, PointGradeError } from "./error.ts";
import { moved } from "./transfer.ts";
import type { Call, Targets } from "./worker.ts";

/** A Blob may stand for bytes, and is read in the worker. */
export type Arguments<F> = F extends (...args: infer A) => unknown
  ? { [K in keyof A]: A[K] | (Uint8Array extends A[K] ? Blob : never) }
  : never;
export type Answer<F> = F extends (...args: never[]) => infer R ? Awaited<R> : never;

/** Names a cloud or a comparison, in every worker that holds it. */
export type Handle = number;

let handles = 0;
export const newHandle = (): Handle => ++handles;

export class Connection {
  /** How many comparisons it keeps for their owners. While there are any, it is not ended for being idle. */
  kept = 0;
  /** Rejects each call that is under way. */
  readonly #calls = new Set<(reason: unknown) => void>();
  readonly #thread: Promise<Thread> = startWorker();
  readonly #remote: Promise<Remote<Call>> = this.#start();
  #ended?: { reason: unknown };

  constructor(private readonly onEnd: () => void) {
    this.#thread.then((thread) => thread.onCrash((error) => this.end(error))).catch(() => {});
    this.#remote.catch((error) => this.end(error));
  }

  async #start(): Promise<Remote<Call>> {
    const [thread, module] = await Promise.all([this.#thread, engineModule()]);
    const remote = wrap<Call>(thread.endpoint);
    await remote("own", "start", [module]).catch((failure) => Promise.reject(new PointGradeError(failure)));
    return remote;
  }

  readonly startReaders = shared(async () => this.call("own", "startReaders", [await readersModule()]));

  get busy(): boolean {
    return this.#calls.size > 0;
  }

  /** Calls are answered in the order in which they are made. With `move`, the arguments' arrays are given away. */
  call<T extends keyof Targets, K extends keyof Targets[T] & string>(
    target: T,
    name: K,
    args: Arguments<Targets[T][K]>,
    { move = false } = {},
  ): Promise<Answer<Targets[T][K]>> {
    return new Promise((resolve, reject) => {
      if (this.#ended) return reject(this.#ended.reason);
      this.#calls.add(reject);
      this.#keepAliveWhileBusy();
      const failed = (failure: Failure | Error) => {
        const error = failure instanceof Error ? failure : new PointGradeError(failure);
        // After either, the wasm's memory cannot be trusted.
        if ("kind" in error && ["memory", "internal"].includes(error.kind)) this.end(error);
        reject(error);
      };
      this.#remote
        .then((remote) => remote(target, name, (move ? moved(args) : args) as unknown[]))
        .finally(() => {
          this.#calls.delete(reject);
          this.#keepAliveWhileBusy();
        })
        .then((answer) => resolve(answer as Answer<Targets[T][K]>), failed);
    });
  }

  /** Frees what a handle names, once the calls before this are done. */
  drop(handle: Handle): void {
    this.call("store", "drop", [handle]).catch(() => {});
  }

  end(reason: unknown = new PointGradeError({ kind: "internal", message: "The worker was stopped." })): void {
    if (this.#ended) return;
    this.#ended = { reason };
    this.onEnd();
    this.#thread.then((thread) => thread.terminate()).catch(() => {});
    // Comlink would hold the worker for good, and through it this connection and whatever its reason refers to.
    this.#remote.then((remote) => remote[releaseProxy]()).catch(() => {});
    for (const reject of this.#calls) reject(reason);
    this.#calls.clear();
  }

  /** A Node process should exit by itself when its work is done. */
  #keepAliveWhileBusy(): void {
    this.#thread.then((thread) => thread.keepAlive(this.busy)).catch(() => {});
  }
}
