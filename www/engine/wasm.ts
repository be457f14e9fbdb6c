import * as wasm from "#wasm";
import { shared, wasmModule } from "./assets.ts";

export type Wasm = typeof wasm;

/** The wasm on the calling thread, for drawing and small sums. Scoring runs in workers. */
export const loadWasm = shared(async () => {
  await wasm.default({ module_or_path: await wasmModule() });
  return wasm;
});
