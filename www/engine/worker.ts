// A worker: it runs the wasm for the pool, and decides nothing.
import { expose } from "comlink";
import { MAX_HEADER_BYTES } from "#constants";
import * as wasm from "#engine";
import * as readers from "#readers";
import { workerEndpoint } from "./assets.ts";
import type { Failure } from "./error.ts";
import { moved } from "./transfer.ts";

type Functions = Record<string, (...args: unknown[]) => unknown>;

let store: wasm.Store;
let lastCall: Promise<unknown> = Promise.resolve();

const own = {
  async start(module: WebAssembly.Module): Promise<void> {
    await wasm.default({ module_or_path: module });
    store = new wasm.Store();
  },
  async startReaders(module: WebAssembly.Module): Promise<void> {
    await readers.default({ module_or_path: module });
  },
  /** False if the file is of another format. */
  readIfPly(handle: number, name: string, bytes: Uint8Array): boolean {
    if (wasm.needs_readers(name, bytes.subarray(0, MAX_HEADER_BYTES))) return false;
    store.read(handle, name, bytes);
    return true;
  },
  /** Reads a file with the readers' wasm, and hands the cloud to the engine. */
  readOther(handle: number, name: string, bytes: Uint8Array): void {
    store.take_cloud(handle, readers.read_cloud(name, bytes));
  },
};

/** What can be called in a worker. */
export interface Targets {
  own: typeof own;
  wasm: typeof wasm;
  readers: typeof readers;
  store: wasm.Store;
}

async function invoke(target: keyof Targets, name: string, args: unknown[]): Promise<unknown> {
  const values = await Promise.all(args.map((value) => (value instanceof Blob ? bytesOf(value) : value)));
  const functions = { own, wasm, readers, store }[target] as unknown as Functions;
  return moved(await functions[name](...values));
}

async function bytesOf(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

function failureOf(error: Error & Partial<Failure>): Failure {
  const { kind, message, file, name } = error;
  if (kind) return { kind, message, file };
  if (name === "NotReadableError" || name === "NotFoundError") {
    return { kind: "unreadable", message: "A file cannot be read. It may have changed or moved since it was chosen." };
  }
  // A panic has a kind. Without one, Rust traps only when it cannot allocate.
  const trapped = error instanceof WebAssembly.RuntimeError;
  if ((trapped && /unreachable/i.test(message)) || (name === "RangeError" && !/stack/i.test(message))) {
    const advice = "Close other tabs, or use the command line for clouds this large.";
    return { kind: "memory", message: `pointgrade ran out of memory. ${advice}` };
  }
  if (trapped || name === "RangeError") return { kind: "internal", message: `pointgrade has a bug: ${message}` };
  return { kind: "other", message };
}

/** Calls run one at a time, in the order in which they were made. */
function call(target: keyof Targets, name: string, args: unknown[]): Promise<unknown> {
  const answer = lastCall.then(() => invoke(target, name, args));
  lastCall = answer.then(
    () => {},
    () => {},
  );
  // Comlink would keep only the message of an Error.
  return answer.catch((error) => Promise.reject(failureOf(error)));
}

export type Call = typeof call;

expose(call, workerEndpoint());
