import type { Result } from "../engine/result.js";
import type { Source } from "../engine/source.js";
import type { Layout, MapName, MapOn, Up } from "./types.js";
export declare const BACKGROUND = "#16181d";
export declare class Settings extends HTMLElement {
    reference: Source | null;
    distorted: Source | null;
    precomputed: Result | Promise<Result> | null;
    model: Source | null;
    peak: number | null;
    layout: Layout;
    swapSides: boolean;
    wipe: number;
    flipped: boolean;
    map: MapName | "none";
    mapOn: MapOn;
    perPoint: boolean;
    range: number | null;
    threshold: number;
    up: Up;
    pointSize: number | string;
    background: string;
    shading: "auto" | "on" | "off";
    blind: boolean;
    turntable: number;
}
/** The number, if it is a positive one. */
export declare function positive(value: unknown): number | undefined;
