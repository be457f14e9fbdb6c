// Brings a cloud from its source into a worker, by whichever wasm reads its format.
import { MAX_HEADER_BYTES } from "#constants";
import type { Connection, Handle } from "./connection.ts";
import { fileError, PointGradeError } from "./error.ts";
import { isBlob, type LimitCheck, type Opened, open, type Source } from "./source.ts";

/** A file up to this size is read at once. Looking at its start first would take longer than it could save. */
const UNCHECKED_BYTES = 64 << 20;

/** Which wasm reads a file that starts so. The readers' is started if it is needed. */
async function readerOf(worker: Connection, name: string, start: Blob | Uint8Array): Promise<"wasm" | "readers"> {
  if (!(await worker.call("wasm", "needs_readers", [name, start]))) return "wasm";
  await worker.startReaders();
  return "readers";
}

export function limitCheck(worker: Connection): LimitCheck {
  return async (name, start, size) =>
    worker.call(await readerOf(worker, name, start), "check_limits", [name, start, size]);
}

/** Opens a source, and lets `use` send its content to the worker. */
export async function withOpened<T>(
  worker: Connection,
  source: Source,
  unnamed: string,
  signal: AbortSignal | undefined,
  use: (file: Opened) => Promise<T>,
): Promise<T> {
  const file = await open(source, unnamed, signal, limitCheck(worker));
  try {
    return await use(file);
  } catch (error) {
    if (!(error instanceof PointGradeError && error.kind === "unreadable")) throw error;
    throw fileError("unreadable", file.name, "cannot be read. It may have changed or moved since it was chosen.");
  }
}

/** Refuses a file by its start, if it can. Otherwise says which wasm reads it. */
export async function check(worker: Connection, { name, content }: Opened, signal?: AbortSignal) {
  const size = isBlob(content) ? content.size : content.length;
  const start = content.slice(0, MAX_HEADER_BYTES);
  const wasm = await readerOf(worker, name, start);
  await worker.call(wasm, "check_file", [name, start, size]);
  signal?.throwIfAborted();
  return wasm;
}

export function readCloud(worker: Connection, handle: Handle, source: Source, unnamed: string, signal?: AbortSignal) {
  return withOpened(worker, source, unnamed, signal, async (file) => {
    const { name, content } = file;
    const isSmallPly = isBlob(content) && content.size <= UNCHECKED_BYTES && /\.ply$/i.test(name);
    signal?.throwIfAborted();
    if (isSmallPly && (await worker.call("own", "readIfPly", [handle, name, content]))) return;
    if ((await check(worker, file, signal)) === "wasm") {
      await worker.call("store", "read", [handle, name, content], { move: true });
    } else {
      await worker.call("own", "readOther", [handle, name, content], { move: true });
    }
  });
}
