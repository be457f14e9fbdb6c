// What `score()` takes and gives.
import type { Fault, Ignore, MapName, Metrics, Report, Settings, Side } from "#engine";
import type { Source } from "./source.ts";

export type { Fault, MapName, Metrics, Side };

/** Distances: color in levels of 255, curvature per radius, roughness and geometry in radii. */
export interface Distances {
  /** Absent unless both clouds have color. */
  color?: Float32Array;
  curvature: Float32Array;
  roughness: Float32Array;
  geometry: Float32Array;
  /** The four combined. 1 is plainly damaged. */
  overall: Float32Array;
}

/** A value per patch. */
export interface Maps extends Distances {
  /** Each finite point's patch, in file order. */
  patch: Uint32Array;
}

/** A value per finite point, in file order. */
export interface PointMaps extends Distances {
  /** The row of each point's match, among the other cloud's finite points. */
  nearest: Uint32Array;
  /** Each point's local score, from 1 (bad) to 5 (excellent). */
  quality: Float32Array;
}

export interface Directions<T> {
  /** Over the reference's points: what was lost. */
  forward: T;
  /** Over the distorted cloud's points: what is wrong. */
  backward: T;
}

/** What `pointgrade score --json` prints, and the heat maps if they were asked for. */
export interface Result extends Report {
  // Only a stored result of the first release lacks these two.
  faults: Fault[];
  settings: Settings;
  maps?: Directions<Maps>;
  pointMaps?: Directions<PointMaps>;
}

export interface Progress {
  stage: "reading" | "comparing" | "scoring";
  /** Of the whole job, from 0 to 1. */
  fraction: number;
}

export interface ScoreOptions {
  /** Stops the work, and rejects with the signal's reason. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
  /** Adds `maps` to the result. */
  maps?: boolean;
  /** Adds `pointMaps` to the result. */
  pointMaps?: boolean;
  /** The name of a built-in model, or a model file as a `URL` object, a `Blob` or bytes. */
  model?: Source;
  /** The peak of geometry PSNR. By default 2^bits − 1 for a voxelized reference, else its longest side. */
  peak?: number;
  /** What to leave out of the score. */
  ignore?: Ignore[];
  /** How many bits the files' colors have, where their types do not say. */
  colorBits?: number;
  /** Moves the distorted cloud onto the reference first. */
  align?: boolean;
  /** Judges the pair as seen at this size, in pixels. */
  screen?: number;
  /** A cloud that holds the reference's normals, for D2. */
  normals?: Source;
  /** The distance within which a point counts toward precision and recall, in the files' units. */
  threshold?: number;
}
