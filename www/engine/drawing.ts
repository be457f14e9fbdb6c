// Clouds that are drawn without being scored.
import type { Drawing } from "#engine";
import { newHandle } from "./connection.ts";
import { withWorkers } from "./pool.ts";
import { limitCheck, readCloud } from "./reading.ts";
import { type LimitCheck, type Source, toFile } from "./source.ts";

/** Fetches a cloud without holding a worker while it waits. */
export function fetchCloud(source: Source, unnamed: string | undefined, signal: AbortSignal): Promise<File> {
  const check: LimitCheck = (...file) => withWorkers((worker) => limitCheck(worker)(...file), signal);
  return toFile(source, signal, unnamed, check);
}

export function readDrawing(file: File, signal: AbortSignal): Promise<Drawing> {
  return withWorkers(async (worker) => {
    const handle = newHandle();
    try {
      await readCloud(worker, handle, file, file.name, signal);
      return await worker.call("store", "draw_cloud", [handle]);
    } finally {
      worker.drop(handle);
    }
  }, signal);
}
