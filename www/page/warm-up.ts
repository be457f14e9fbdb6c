// Readies a worker for each cloud while the user is still choosing them.

import { inWorker } from "../engine/pool.ts";

/** The first round is short, so that files which come at once need not wait. */
const ROUNDS = [4000, 40_000];
/** About what each worker needs for two clouds of a million points. An idle worker ends, and gives it back. */
const MEMORY_BYTES = 56 << 20;

const inBoth = (work: () => Promise<unknown>) => Promise.all([work(), work()]);

/** Also proves that workers run. */
export function startWorkers(): Promise<unknown> {
  return inBoth(() => inWorker("take_memory", [MEMORY_BYTES]));
}

export async function warmUp(isIdle: () => boolean): Promise<void> {
  for (const points of ROUNDS) if (isIdle()) await inBoth(() => inWorker("warm_up", [points]));
}
