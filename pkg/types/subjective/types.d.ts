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
}
export interface PointGradeTestEvents {
    vote: CustomEvent<Vote>;
    complete: CustomEvent<{
        votes: Vote[];
    }>;
    error: CustomEvent<Error>;
}
