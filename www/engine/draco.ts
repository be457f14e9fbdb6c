import { withWorkers } from "./pool.ts";
import { check, withOpened } from "./reading.ts";

/** A cloud of any format as a Draco file, with this many bits for each coordinate. */
export function encodeDraco(cloud: File, bits: number, signal?: AbortSignal): Promise<Uint8Array> {
  return withWorkers(async (worker) => {
    await worker.startReaders();
    return withOpened(worker, cloud, "cloud", signal, async (file) => {
      await check(worker, file, signal);
      return worker.call("readers", "encode_draco", [file.name, file.content, bits]);
    });
  }, signal);
}
