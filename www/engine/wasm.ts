// The wasm that runs on the calling thread. Scoring runs in workers.
import * as results from "#results";
import * as view from "#view";
import { resultsModule, shared, viewModule } from "./assets.ts";

export type Wasm = typeof view;
export type ResultsWasm = typeof results;

/** For drawing, and for telling which file is what. */
export const loadWasm = shared(async () => {
  await view.default({ module_or_path: await viewModule() });
  return view;
});

/** For plots, tables and plans. One pair needs none of them. */
export const loadResultsWasm = shared(async () => {
  await results.default({ module_or_path: await resultsModule() });
  return results;
});
