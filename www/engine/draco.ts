import { withWorkers } from "./pool.ts";
import { withChecked } from "./reading.ts";

/** A cloud of any format as a Draco file, with this many bits for each coordinate. */
export function encodeDraco(cloud: File, bits: number, signal?: AbortSignal): Promise<Uint8Array> {
  return withWorkers(async (worker) => {
    await worker.startReaders();
    return withChecked(worker, cloud, "cloud", signal, ({ name, content }) =>
      worker.call("readers", "encode_draco", [name, content, bits]),
    );
  }, signal);
}
