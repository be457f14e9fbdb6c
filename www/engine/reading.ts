// Brings a cloud from its source into a worker, by whichever wasm reads its format.
import { MAX_HEADER_BYTES } from "#constants";
import type { Connection, Handle } from "./connection.ts";
import { fileError, PointGradeError } from "./error.ts";
import { isBlob, type LimitCheck, type Opened, open, type Source } from "./source.ts";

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

/** Opens a source, and lets `use` send its content to the worker once that has passed the check. */
export async function withChecked<T>(
  worker: Connection,
  source: Source,
  unnamed: string,
  signal: AbortSignal | undefined,
  use: (file: Opened, wasm: "wasm" | "readers") => Promise<T>,
): Promise<T> {
  const { name, content } = await open(source, unnamed, signal, limitCheck(worker));
  try {
    const size = isBlob(content) ? content.size : content.length;
    const start = content.slice(0, MAX_HEADER_BYTES);
    const wasm = await readerOf(worker, name, start);
    await worker.call(wasm, "check_file", [name, start, size]);
    signal?.throwIfAborted();
    return await use({ name, content }, wasm);
  } catch (error) {
    if (!(error instanceof PointGradeError && error.kind === "unreadable")) throw error;
    throw fileError("unreadable", name, "cannot be read. It may have changed or moved since it was chosen.");
  }
}

export function readCloud(worker: Connection, handle: Handle, source: Source, unnamed: string, signal?: AbortSignal) {
  return withChecked(worker, source, unnamed, signal, ({ name, content }, wasm) =>
    wasm === "wasm"
      ? worker.call("store", "read", [handle, name, content], { move: true })
      : worker.call("own", "readOther", [handle, name, content], { move: true }),
  );
}
