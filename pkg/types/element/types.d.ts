import type { MapName, Progress, Result } from "../engine/result.js";
export declare const SIDES: readonly ["reference", "distorted"];
export declare const MAPS: readonly ["overall", "color", "curvature", "roughness", "geometry"];
export declare const LAYOUTS: readonly ["side-by-side", "wipe", "flip", "reference", "distorted"];
export type Side = (typeof SIDES)[number];
export type { MapName };
export type Layout = (typeof LAYOUTS)[number];
export type MapOn = Side | "both" | "neither";
export type Up = "auto" | "x" | "y" | "z" | "-x" | "-y" | "-z";
export type Triple = [number, number, number];
export interface Camera {
    yaw: number;
    pitch: number;
    zoom: number;
    target: Triple;
}
export type CameraCause = "user" | "turntable" | "script";
export interface Region {
    side: Side;
    value: number;
    center: Triple;
    radius: number;
}
export interface CloudPoint {
    index: number;
    position: Triple;
    color: Triple | null;
}
export interface Picked extends CloudPoint {
    side: Side;
    match: (CloudPoint & {
        distance: number;
    }) | null;
    patch: Partial<Record<MapName, number>> | null;
}
export interface Legend {
    map: MapName;
    unit: string;
    range: number;
    defaultRange: number;
}
export interface Histogram extends Record<Side, number[]> {
    map: MapName;
    unit: string;
    max: number;
}
/** The `detail` of each event. */
export interface PointGradeDetails {
    progress: Progress;
    score: Result;
    load: Record<Side, {
        points: number;
        color: boolean;
    } | null>;
    "first-frame": {
        time: number;
    };
    "camera-change": Camera & {
        cause: CameraCause;
    };
    pick: Picked | null;
    "view-change": null;
    error: Error;
}
export type PointGradeEvents = {
    [Name in keyof PointGradeDetails]: CustomEvent<PointGradeDetails[Name]>;
};
