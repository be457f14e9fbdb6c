import type { Source } from "./source.js";
export type MapName = "color" | "curvature" | "roughness" | "geometry" | "overall";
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
}
export interface Directions<T> {
    /** Over the reference's points: what was lost. */
    forward: T;
    /** Over the distorted cloud's points: what is wrong. */
    backward: T;
}
/** MPEG's metrics. A PSNR is `null` where there is no error. Color is absent unless both clouds have it. */
export interface Metrics {
    peak: number;
    d1_mse: number;
    d1_psnr: number | null;
    d2_mse: number;
    d2_psnr: number | null;
    hausdorff: number;
    y_mse?: number;
    y_psnr?: number | null;
    cb_mse?: number;
    cb_psnr?: number | null;
    cr_mse?: number;
    cr_psnr?: number | null;
}
/** What `pointgrade score --json` prints, and the heat maps if they were asked for. */
export interface Result {
    schema: number;
    version: string;
    reference: {
        name: string;
        points: number;
    };
    distorted: {
        name: string;
        points: number;
    };
    /** The predicted opinion score, from 1 (bad) to 5 (excellent). */
    score: number;
    /** Where 90% of mean ratings would fall. */
    interval: [number, number];
    /** Each model's own prediction. */
    models: Record<string, number>;
    /** The reference's radius, in the file's units. It holds about 12 neighbors. */
    radius: number;
    features: Record<string, number>;
    metrics: Metrics;
    notes: string[];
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
}
