import type { Result, ScoreOptions } from "../engine/result.js";
import type { Source } from "../engine/source.js";
import { type Layout, type MapName, type MapOn, type Up } from "./types.js";
export declare const BACKGROUND = "#16181d";
export declare class Settings extends HTMLElement {
    reference: Source | null;
    distorted: Source | null;
    /** The page gives the comparison that holds its result. */
    precomputed: Result | Promise<Result> | {
        readonly result: Result;
    } | null;
    model: Source | null;
    peak: number | null;
    ignore: ScoreOptions["ignore"] | string | null;
    colorBits: number | null;
    align: boolean;
    screen: number | null;
    normals: Source | null;
    fScoreThreshold: number | null;
    layout: Layout;
    swapSides: boolean;
    wipe: number;
    flipped: boolean;
    map: MapName | "none";
    mapOn: MapOn;
    perPoint: boolean;
    range: number | null;
    threshold: number;
    framedBy: Source | null;
    keepCamera: boolean;
    up: Up;
    pointSize: number | string;
    background: string;
    shading: "auto" | "on" | "off";
    blind: boolean;
    turntable: number;
}
/** The properties that `scoreOptionsOf` reads. */
export declare const SCORING: string[];
/** A value that makes no sense acts as the default. */
export declare function scoreOptionsOf(settings: Settings): ScoreOptions;
/** The heat map that the settings ask for, if any. */
export declare function mapOf({ map, blind }: Settings): MapName | undefined;
/** The number, if it is a positive one. */
export declare function positive(value: unknown): number | undefined;
