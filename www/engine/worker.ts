// A worker: it runs the wasm for the pool, and decides nothing.
import { expose } from "comlink";
import * as wasm from "#wasm";
import { workerEndpoint } from "./assets.ts";
import { moved } from "./transfer.ts";

type Functions = Record<string, (...args: unknown[]) => unknown>;

/** Reading a smaller file whole is as quick as looking at its start first. */
const LARGE = 50e6;

let desk: wasm.Desk;

async function bytes(blob: Blob): Promise<Uint8Array> {
  return new Uint8Array(await blob.arrayBuffer());
}

async function invoke(owner: object, name: string, args: unknown[]): Promise<unknown> {
  const values = args.some((value) => value instanceof Blob)
    ? await Promise.all(args.map((value) => (value instanceof Blob ? bytes(value) : value)))
    : args;
  return moved((owner as Functions)[name]?.(...values));
}

const api = {
  async start(module: WebAssembly.Module): Promise<void> {
    await wasm.default({ module_or_path: module });
    desk = new wasm.Desk();
  },
  /** Refuses a large PLY file that is past a limit, without reading it. */
  async check(name: string, file: Blob): Promise<void> {
    if (file.size > LARGE) wasm.check_ply(name, await bytes(file.slice(0, wasm.max_header_bytes())), file.size);
  },
  call: (name: string, args: unknown[]) => invoke(wasm, name, args),
  desk: (name: string, args: unknown[]) => invoke(desk, name, args),
};

export type Api = typeof api;

expose(api, workerEndpoint());
