// Turns whatever names a file into a File.
import { node } from "./assets.ts";

/** A file: its bytes, or its URL. In Node, a string that is not a URL is a path. */
export type Source = File | Blob | ArrayBuffer | ArrayBufferView | URL | string;

/** `name` is for a source that has none. */
export async function toFile(source: Source, signal?: AbortSignal, name = "cloud"): Promise<File> {
  if (typeof source === "string" || source instanceof URL) return load(String(source), signal, name);
  // By tag, since a File from another frame is no instance of ours.
  const kind = Object.prototype.toString.call(source).slice(8, -1);
  if (kind === "File") return source as File;
  if (kind === "Blob" || kind === "ArrayBuffer" || ArrayBuffer.isView(source)) {
    return new File([source as BlobPart], name);
  }
  throw new TypeError(`The ${name} must be a File, a Blob, bytes or a URL, not ${kind}`);
}

async function load(address: string, signal: AbortSignal | undefined, unnamed: string): Promise<File> {
  if (node && !/^(https?|blob|data):/i.test(address)) {
    const path = address.startsWith("file:") ? node.getBuiltinModule("node:url").fileURLToPath(address) : address;
    const bytes = await node.getBuiltinModule("node:fs/promises").readFile(path, { signal });
    return new File([bytes], node.getBuiltinModule("node:path").basename(path));
  }
  const name = lastSegment(address) || unnamed;
  const unreachable = (cause: unknown): never => {
    signal?.throwIfAborted();
    throw new Error(`${name}: cannot be fetched: the network is down, or CORS or a security policy forbids it`, {
      cause,
    });
  };
  const response = await fetch(address, { signal }).catch(unreachable);
  if (!response.ok) throw new Error(`${name}: the server answered ${response.status} ${response.statusText}`.trim());
  return new File([await response.blob().catch(unreachable)], name);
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
