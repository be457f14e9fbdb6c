import type { Result, ScoreOptions } from "./result.js";
import type { Source } from "./source.js";
/**
 * Predicts how people would rate `distorted` beside `reference`, from 1 (bad) to 5 (excellent).
 *
 * To score many clouds against one reference, pass the same `File` each time: it is then prepared only once.
 */
export declare function score(reference: Source, distorted: Source, options?: ScoreOptions): Promise<Result>;
