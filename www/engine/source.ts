// Opens whatever names a file. A path or a URL is checked as it comes in, so that one past a limit is never held whole.
import { MAX_HEADER_BYTES } from "#constants";
import { checkPlatform, node } from "./assets.ts";
import { fileError, PointGradeError } from "./error.ts";

/** A file: its bytes, or its URL. In Node, a string that is not a URL is a path. */
export type Source = File | Blob | ArrayBuffer | ArrayBufferView | URL | string;

/** @internal */
export interface Opened {
  name: string;
  /** Bytes are ours alone, and may be given away. */
  content: Blob | Uint8Array<ArrayBuffer>;
}

/**
 * Rejects if a file that starts so, and has at least this size, is past a limit.
 * @internal
 */
export type LimitCheck = (name: string, start: Blob, size: number) => Promise<void>;

/** By tag, since a File from another frame is no instance of ours. */
const tagOf = (value: unknown) => Object.prototype.toString.call(value).slice(8, -1);

/** @internal */
export const isBlob = (source: unknown): source is Blob => ["File", "Blob"].includes(tagOf(source));

/**
 * `unnamed` is the name of a source that has none.
 * @internal
 */
export async function open(source: Source, unnamed: string, signal?: AbortSignal, check?: LimitCheck): Promise<Opened> {
  if (typeof source === "string" || source instanceof URL) {
    const address = String(source);
    const isPath = node && !/^(https?|blob|data):/i.test(address);
    return isPath ? readPath(address, signal, check) : download(address, unnamed, signal, check);
  }
  if (isBlob(source)) return { name: (source as Partial<File>).name ?? unnamed, content: source };
  if (tagOf(source) === "ArrayBuffer" || ArrayBuffer.isView(source)) {
    const view = ArrayBuffer.isView(source) ? source : new DataView(source);
    return { name: unnamed, content: new Uint8Array(view.buffer, view.byteOffset, view.byteLength).slice() };
  }
  const message = `The ${unnamed} must be a File, a Blob, bytes or a URL, not ${tagOf(source)}`;
  throw new PointGradeError({ kind: "option", message });
}

/** @internal */
export async function toFile(source: Source, signal?: AbortSignal, unnamed = "cloud", check?: LimitCheck) {
  if (tagOf(source) === "File") return source as File;
  const { name, content } = await open(source, unnamed, signal, check);
  return new File([content], name);
}

async function readPath(address: string, signal?: AbortSignal, check?: LimitCheck): Promise<Opened> {
  checkPlatform();
  const { getBuiltinModule } = node as NodeJS.Process;
  const path = address.startsWith("file:") ? getBuiltinModule("node:url").fileURLToPath(address) : address;
  const name = getBuiltinModule("node:path").basename(path);
  const unreadable = (cause: Error): never => {
    signal?.throwIfAborted();
    throw fileError("unreadable", name, `cannot be read: ${cause.message}`, cause);
  };
  const file = await getBuiltinModule("node:fs/promises").open(path).catch(unreadable);
  try {
    const { size } = await file.stat();
    if (size > MAX_HEADER_BYTES) {
      const { buffer } = await file.read(new Uint8Array(MAX_HEADER_BYTES), 0, MAX_HEADER_BYTES, 0).catch(unreadable);
      await check?.(name, new Blob([buffer]), size);
    }
    const bytes = await file.readFile({ signal }).catch(unreadable);
    // A small Buffer shares its memory with others.
    const sharesMemory = bytes.byteLength !== bytes.buffer.byteLength;
    return { name, content: sharesMemory ? new Uint8Array(bytes) : new Uint8Array(bytes.buffer) };
  } finally {
    await file.close();
  }
}

async function download(address: string, unnamed: string, signal?: AbortSignal, check?: LimitCheck): Promise<Opened> {
  const name = lastSegment(address) || unnamed;
  const unreachable = (cause: unknown): never => {
    signal?.throwIfAborted();
    const problem = "cannot be fetched: the network is down, or CORS or a security policy forbids it";
    throw fileError("fetch", name, problem, cause);
  };
  const response = await fetch(address, { signal }).catch(unreachable);
  if (!response.ok) {
    throw fileError("fetch", name, `the server answered ${response.status} ${response.statusText}`.trim());
  }
  const reader = (response.body ?? new Blob().stream()).getReader();
  // The stated length may be missing, or be that of the compressed body. So the check is repeated as the file grows.
  const stated = Number(response.headers.get("content-length"));
  const chunks: Uint8Array<ArrayBuffer>[] = [];
  let start: Blob | undefined;
  let received = 0;
  let checked = 0;
  try {
    for (;;) {
      const { done, value } = await reader.read().catch(unreachable);
      if (done) return { name, content: new Blob(chunks) };
      chunks.push(value);
      received += value.length;
      if (received < MAX_HEADER_BYTES || received < 1.25 * checked) continue;
      start ??= new Blob(chunks).slice(0, MAX_HEADER_BYTES);
      checked = Math.max(stated || 0, received);
      await check?.(name, start, checked);
    }
  } finally {
    reader.cancel().catch(() => {});
  }
}

function lastSegment(address: string): string | undefined {
  if (/^(blob|data):/i.test(address)) return undefined;
  const segment = address.split(/[?#]/)[0]?.split("/").pop() ?? "";
  try {
    return decodeURIComponent(segment);
  } catch {
    return segment;
  }
}
