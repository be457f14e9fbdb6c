import type { Result } from "../engine/result.js";
import type { Source } from "../engine/source.js";
import { Settings } from "./settings.js";
import type { Camera, Histogram, Legend, Picked, PointGradeEvents, Region, Side } from "./types.js";
export type * from "./types.js";
export declare class PointGrade extends Settings {
    #private;
    get camera(): Camera;
    set camera(camera: Partial<Camera> | string | null);
    /** The present pair's result, without maps. */
    get result(): Result | null;
    get maps(): Result["maps"] | null;
    get legend(): Legend | null;
    get picked(): Picked | null;
    /** Why there is no picture. */
    get drawingError(): string | null;
    /** The worst regions of the present map, worst first. */
    regions(count?: number): Region[];
    /** The present map's values, counted. */
    histogram(bins?: number): Histogram | null;
    /** Moves the camera to a region, rings it, and brings its cloud and that cloud's map into view. */
    flyTo(region: Region): Promise<void>;
    resetCamera(): void;
    /** Picks as a click does, in CSS pixels from the top left. */
    pick(x: number, y: number): Promise<Picked | null>;
    clearPick(): void;
    /** A PNG of the view, with all that lies over it. */
    toBlob(): Promise<Blob>;
    /** One cloud as the PLY file that `score --heatmap` writes, in the colors of the present map. */
    toPly(side?: Side): Promise<Blob>;
    /** Fetches and reads clouds, so that they appear at once when they become sources. */
    preload(...sources: Source[]): Promise<void>;
    cancel(): void;
    reload(): void;
}
type Listening = <Name extends keyof PointGradeEvents>(type: Name, listener: (event: PointGradeEvents[Name]) => void, options?: boolean | AddEventListenerOptions) => void;
/** The element, with its events typed. */
export type PointGradeElement = {
    addEventListener: Listening;
    removeEventListener: Listening;
} & PointGrade;
declare global {
    interface HTMLElementTagNameMap {
        "point-grade": PointGradeElement;
    }
}
