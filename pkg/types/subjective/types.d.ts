/** Seconds into the trial, then the camera: yaw, pitch, zoom, and the target's x, y, z. */
export type CameraSample = [number, number, number, number, number, number, number];
/** Lengths are in CSS pixels. */
export interface Display {
    view: [width: number, height: number];
    window: [width: number, height: number];
    screen: [width: number, height: number];
    pixel_ratio: number;
    color_depth: number;
    browser: string;
}
export interface Vote {
    schema: 1;
    subject: string;
    content: string;
    reference: string;
    distorted: string;
    vote: number;
    seconds: number;
    method: "dsis" | "acr";
    training: boolean;
    trial: number;
    reference_side: "left" | "right" | null;
    time: string;
    id: string;
    camera_path: CameraSample[];
    display: Display;
    /** How the trial was shown. Votes that version 0.1 stored lack these three. */
    point_size?: number | string;
    camera?: string;
    up?: string;
}
export interface PointGradeTestEvents {
    vote: CustomEvent<Vote>;
    complete: CustomEvent<{
        votes: Vote[];
    }>;
    check: CustomEvent<{
        problems: string[];
    }>;
    error: CustomEvent<Error>;
}
export type Emit = <Name extends keyof PointGradeTestEvents>(name: Name, detail: PointGradeTestEvents[Name]["detail"]) => void;
