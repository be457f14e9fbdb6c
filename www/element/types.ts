// The element's public types. docs/element.md says what each field means.
import type { Axis, Camera, Region } from "#view";
import type { PointGradeError } from "../engine/error.ts";
import type { MapName, Progress, Result, Side } from "../engine/result.ts";

export const SIDES = ["reference", "distorted"] as const;
export const MAPS = ["quality", "overall", "color", "curvature", "roughness", "geometry"] as const;
export const LAYOUTS = ["side-by-side", "color-and-map", "wipe", "flip", "reference", "distorted"] as const;

export type { Camera, MapName, Region, Side };
export type Layout = (typeof LAYOUTS)[number];
export type MapOn = Side | "both" | "neither";
export type Up = "auto" | Axis;
export type Triple = [number, number, number];

export type CameraCause = "user" | "turntable" | "script";

export interface CloudPoint {
  index: number;
  position: Triple;
  color: Triple | null;
}

export interface Picked extends CloudPoint {
  side: Side;
  match: (CloudPoint & { distance: number }) | null;
  point: Partial<Record<MapName, number>> | null;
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
  min: number;
  max: number;
}

/** The `detail` of each event. */
export interface PointGradeDetails {
  progress: Progress;
  score: Result;
  load: Record<Side, { points: number; color: boolean } | null>;
  "first-frame": { time: number };
  "camera-change": Camera & { cause: CameraCause };
  pick: Picked | null;
  "view-change": null;
  "map-load": null;
  error: Error & Partial<Pick<PointGradeError, "kind" | "file" | "input">>;
}

export type PointGradeEvents = { [Name in keyof PointGradeDetails]: CustomEvent<PointGradeDetails[Name]> };
