// The library: `score()` everywhere, and the elements where there is a DOM.

export type * from "./element/point-grade.ts";
export { PointGradeError } from "./engine/error.ts";
export type * from "./engine/result.ts";
export { score } from "./engine/score.ts";
export type { Source } from "./engine/source.ts";
export type * from "./subjective/point-grade-test.ts";

if (globalThis.customElements) require("./element/point-grade.ts");
if (globalThis.customElements) require("./subjective/point-grade-test.ts");
