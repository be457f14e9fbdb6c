export type * from "./element/point-grade.js";
export { PointGradeError } from "./engine/error.js";
export type * from "./engine/result.js";
export { score } from "./engine/score.js";
export type { Source } from "./engine/source.js";
export type * from "./subjective/point-grade-test.js";
