export * from "./types/pointgrade.js";
