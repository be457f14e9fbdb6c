// Where the wasm and the worker come from: the same origin, another origin, standalone.html itself, or Node's disk.
import type { Endpoint } from "comlink";
import nodeEndpoint from "comlink/dist/umd/node-adapter.js";
import { PointGradeError } from "./error.ts";

// The build puts string literals here, so that a user's bundler sees `new URL("./file", import.meta.url)`.
declare const ENGINE_URL: string;
declare const VIEW_URL: string;
declare const RESULTS_URL: string;
declare const READERS_URL: string;
declare const WORKER_URL: string;
const workerUrl = () => new URL(WORKER_URL, import.meta.url);

const process: (NodeJS.Process & { type?: string }) | undefined = globalThis.process;
const isElectronPage = process?.type === "renderer" || process?.type === "worker";
/** Node's own modules, taken without an import so that bundlers leave them alone. Undefined in a browser. */
export const node = process?.versions?.node && !isElectronPage ? process : undefined;

/** A module of one function that holds a SIMD value. */
const SIMD_PROBE = [0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123];

type ScriptRule = { createScriptURL(input: string): string };
type TrustedTypes = { createPolicy(name: string, rule: ScriptRule): ScriptRule };

export interface Thread {
  endpoint: Endpoint;
  terminate(): void;
  onCrash(listener: (error: Error) => void): void;
  /** Whether this worker keeps a Node process from exiting. */
  keepAlive(on: boolean): void;
}

/** Shares one result among all calls. A failure is forgotten, so that the next call tries again. */
export function shared<T>(load: () => Promise<T>): () => Promise<T> {
  let result: Promise<T> | undefined;
  return () =>
    (result ??= load().catch((error) => {
      result = undefined;
      throw error;
    }));
}

/** Says so at once if this browser or Node is too old, where a missing feature would fail in some obscure way. */
export function checkPlatform(): void {
  if (node && !node.getBuiltinModule) {
    const message = `pointgrade needs Node 20.16, or 22.3 or later. This is ${node.version}.`;
    throw new PointGradeError({ kind: "platform", message });
  }
  const hasSimd = globalThis.WebAssembly?.validate(new Uint8Array(SIMD_PROBE));
  if (!node && !(hasSimd && "OffscreenCanvas" in globalThis && "toSorted" in Array.prototype)) {
    const least = "Safari 16.4, Chrome or Edge 111, or Firefox 115";
    const message = `This browser is too old, or has WebAssembly turned off. pointgrade needs at least ${least}.`;
    throw new PointGradeError({ kind: "platform", message });
  }
}

function cannotLoad(url: URL, problem: string, cause?: unknown): PointGradeError {
  return new PointGradeError({ kind: "startup", message: `Cannot load ${url}: ${problem}` }, cause);
}

/** Fetches one of our files, and gives it the type that it must have, whatever the server calls it. */
async function download(url: URL, type: string): Promise<Response> {
  const response = await fetch(url).catch((cause) => {
    throw cannotLoad(url, "the network is down, or CORS or a security policy forbids it", cause);
  });
  if (!response.ok) throw cannotLoad(url, `the server answered ${response.status}`);
  // Browsers cache compiled code only for the original response.
  if (response.headers.get("content-type") === type) return response;
  return new Response(response.body, { headers: { "content-type": type } });
}

async function compile(url: URL): Promise<WebAssembly.Module> {
  checkPlatform();
  if (node) return WebAssembly.compile(await node.getBuiltinModule("node:fs/promises").readFile(url));
  return WebAssembly.compileStreaming(await download(url, "application/wasm")).catch((cause) => {
    throw cannotLoad(url, `the server may have sent a web page in its place. ${cause.message}`, cause);
  });
}

// Each wasm is compiled once, for the page and all its workers. src/web/mod.rs says what each holds.
export const engineModule = shared(() => compile(new URL(ENGINE_URL, import.meta.url)));
export const viewModule = shared(() => compile(new URL(VIEW_URL, import.meta.url)));
export const resultsModule = shared(() => compile(new URL(RESULTS_URL, import.meta.url)));
export const readersModule = shared(() => compile(new URL(READERS_URL, import.meta.url)));

/** A worker must come from the page's origin. A blob counts as that, but `default-src 'self'` forbids blobs. */
const workerScript = shared(async () => {
  const url = workerUrl();
  const local = url.origin === origin && origin !== "null";
  const script = local ? url.href : URL.createObjectURL(await (await download(url, "text/javascript")).blob());
  // A host that enforces Trusted Types takes no plain string as a script's address.
  const { trustedTypes } = globalThis as { trustedTypes?: TrustedTypes };
  return trustedTypes?.createPolicy("pointgrade", { createScriptURL: () => script }).createScriptURL("") ?? script;
});

export async function startWorker(): Promise<Thread> {
  checkPlatform();
  if (node) {
    // Flags of the main script, such as --input-type, would stop the worker.
    const worker = new (node.getBuiltinModule("node:worker_threads").Worker)(workerUrl(), { execArgv: [] });
    return {
      endpoint: nodeEndpoint(worker),
      terminate: () => void worker.terminate(),
      onCrash: (listener) => void worker.on("error", listener),
      keepAlive: (on) => (on ? worker.ref() : worker.unref()),
    };
  }
  const worker = new Worker(await workerScript());
  const crash = ({ message }: ErrorEvent) =>
    new PointGradeError({
      kind: "startup",
      message: message || "The worker did not start: its script is missing, or a security policy forbids it",
    });
  return {
    endpoint: worker,
    terminate: () => worker.terminate(),
    onCrash: (listener) => worker.addEventListener("error", (event) => listener(crash(event))),
    keepAlive() {},
  };
}

/** The worker's own side of `startWorker`'s endpoint. */
export function workerEndpoint(): Endpoint {
  const port = node?.getBuiltinModule("node:worker_threads").parentPort;
  return port ? nodeEndpoint(port) : (self as Endpoint);
}

export function cores(): number {
  return node?.getBuiltinModule?.("node:os").availableParallelism() ?? globalThis.navigator?.hardwareConcurrency ?? 1;
}
