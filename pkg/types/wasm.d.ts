/**
 * A camera as users write it: `yaw pitch zoom`, or `yaw pitch zoom x y z`.
 */
export interface Pose {
    yaw: number;
    pitch: number;
    zoom: number;
    target?: [number, number, number];
}
/**
 * A camera on a stage, behind a view of some size in pixels.
 */
export interface Viewpoint {
    /**
     * What is framed.
     */
    stage: Stage;
    /**
     * From where.
     */
    camera: Camera;
    /**
     * The view's width and height.
     */
    size: [number, number];
}
/**
 * A cloud with a value for each of its patches.
 */
export interface Patches {
    cloud: Drawing;
    /**
     * Each point's patch.
     */
    patches: Uint32Array;
    values: Float32Array;
    /**
     * What `Store::strays` gave for this cloud. It may be empty.
     */
    strays: Uint32Array;
}
/**
 * A cloud's nearest point to some place.
 */
export interface NearestPoint {
    index: number;
    distance: number;
}
/**
 * A cloud, and how it looks.
 */
export interface Layer {
    /**
     * What the positions are relative to.
     */
    origin: [number, number, number];
    /**
     * Three floats a point.
     */
    positions: Float32Array;
    /**
     * Red, green, blue and growth for each point.
     */
    looks: Uint8Array;
    /**
     * Each point's patch, if `values` are per patch.
     */
    patches: Uint32Array | undefined;
    /**
     * A distance for each patch or each point, if it shows a heat map.
     */
    values: Float32Array | undefined;
    /**
     * A point's diameter in the file's units.
     */
    diameter: number;
    /**
     * A point's diameter on the screen, which overrides the other unless it is 0.
     */
    fixed: number;
    /**
     * Only every so many points are drawn, and larger.
     */
    step: number;
}
/**
 * A decode's size, and that of its two parts if they are known.
 */
export interface Sizes {
    total: number | undefined;
    geometry: number | undefined;
    attributes: number | undefined;
}
/**
 * A decode, with all that is known of it.
 */
export interface Pair {
    key: number;
    file: number;
    path: string;
    /**
     * The key of its reference, if it has one.
     */
    reference: number | undefined;
    content: string;
    frame: number | undefined;
    codec: string;
    codec_basis: Basis;
    rate: string;
    /**
     * In bytes.
     */
    sizes: Sizes;
    /**
     * Where the total comes from: `typed`, or a file's path.
     */
    size_source: string | undefined;
}
/**
 * A file as it was given. The study never reads it.
 */
export interface GivenFile {
    /**
     * The caller's number for it. Later files have higher ones.
     */
    id: number;
    /**
     * With `/` between its parts.
     */
    path: string;
    bytes: number;
    /**
     * Whether it is a cloud although its extension does not show it: see [`super::kinds::holds_points`].
     */
    holds_points: boolean;
}
/**
 * A part of the canvas that shows one layer.
 */
export interface Pane {
    /**
     * The layer's index.
     */
    layer: number;
    /**
     * Left, top, width and height of the view.
     */
    view: [number, number, number, number];
    /**
     * The part of the view that is shown.
     */
    clip: [number, number, number, number];
    /**
     * Whether it shows the layer's values, and not its colors.
     */
    mapped: boolean;
    /**
     * Whether depth is shaded.
     */
    shaded: boolean;
}
/**
 * A place that is worth a look.
 */
export interface Region {
    /**
     * The cloud that shows it.
     */
    side: Side;
    /**
     * The map's value there.
     */
    value: number;
    /**
     * Its center, in the file's coordinates.
     */
    center: [number, number, number];
    radius: number;
    /**
     * What is most wrong there. Only the quality map tells.
     */
    cause?: Cause;
}
/**
 * Counts of each cloud's values, in equal bins.
 */
export interface Counts {
    /**
     * The bottom of the first bin.
     */
    min: number;
    /**
     * The top of the last bin.
     */
    max: number;
    /**
     * The reference's counts.
     */
    reference: number[];
    /**
     * The distorted cloud's counts.
     */
    distorted: number[];
}
/**
 * How a map's values become colors, on screen and in a file.
 */
export interface Coloring {
    map: MapName;
    /**
     * The top of the legend. The quality map always has its five grades.
     */
    range: number;
    /**
     * Values that are better than this are dimmed: lower distances, and higher scores. At zero none is.
     */
    threshold: number;
    /**
     * What dimmed points fade into.
     */
    background: [number, number, number];
}
/**
 * Its points are in file order, which is the order of the heat maps.
 */
export interface Drawing {
    /**
     * What the positions are relative to.
     */
    origin: [number, number, number];
    positions: Float32Array;
    /**
     * Red, green, blue and growth for each point.
     */
    looks: Uint8Array;
    colored: boolean;
    /**
     * Whether it has neither color nor reflectance, so that only shading shows its shape.
     */
    plain: boolean;
    stage: Stage;
    /**
     * The diameter at which points close the surface.
     */
    diameter: number;
}
/**
 * MPEG's metrics and the other figures that papers print. Lengths are in the file's units.
 *
 * Only a result that the first release stored lacks the fields from `chamfer` on.
 */
export interface Metrics extends Errors {
    /**
     * The peak of geometry PSNR.
     */
    peak: number;
    /**
     * The sum of the two directions' mean squared distances.
     */
    chamfer?: number;
    /**
     * The distance within which a point counts toward precision and recall.
     */
    threshold?: number;
    /**
     * The share of distorted points within `threshold` of the reference.
     */
    precision?: number;
    /**
     * The share of reference points within `threshold` of the distorted cloud.
     */
    recall?: number;
    /**
     * The harmonic mean of precision and recall.
     */
    f_score?: number;
    /**
     * From the reference's points to their matches.
     */
    forward?: OneWay;
    /**
     * From the distorted cloud's points to their matches.
     */
    backward?: OneWay;
}
/**
 * Mean squared errors and their PSNRs. The PSNR of no error is infinite, which is `null` in JSON.
 *
 * Color and reflectance are absent unless both clouds have them.
 */
export interface Errors {
    /**
     * Point to point.
     */
    d1_mse: number;
    d1_psnr: Psnr;
    /**
     * Point to plane.
     */
    d2_mse: number;
    d2_psnr: Psnr;
    /**
     * The largest distance.
     */
    hausdorff: number;
    /**
     * Luma of BT.709, on a scale of 0 to 1.
     */
    y_mse?: number;
    y_psnr?: Psnr;
    cb_mse?: number;
    cb_psnr?: Psnr;
    cr_mse?: number;
    cr_psnr?: Psnr;
    /**
     * (6 Y + Cb + Cr) / 8, in decibels.
     */
    yuv_psnr?: Psnr;
    /**
     * In the units that the files store.
     */
    reflectance_mse?: number;
    reflectance_psnr?: Psnr;
}
/**
 * One cloud of a pair.
 */
export type Side = "reference" | "distorted";
/**
 * One codec against the anchor, on one content.
 */
export interface BdRate {
    /**
     * `None` for the mean over contents.
     */
    content?: string;
    codec: string;
    /**
     * The mean change in rate at equal quality: negative saves bits.
     */
    percent?: number;
    /**
     * The mean change in quality at equal rate, in the measure's own unit.
     */
    bd_psnr?: number;
    /**
     * The share of the two curves' span of quality that both cover, and so that `percent` speaks for.
     */
    overlap?: number;
    /**
     * Why there is no `percent`.
     */
    reason?: string;
    /**
     * Which points were not used.
     */
    note?: string;
}
/**
 * One direction's errors, and the distances from its points to their matches.
 */
export interface OneWay extends Errors {
    mean: number;
    rms: number;
    p95: number;
    max: number;
}
/**
 * One picture. Lengths on the screen are in CSS pixels.
 */
export interface Frame {
    /**
     * The canvas's width and height, in its own pixels.
     */
    pixels: [number, number];
    /**
     * Canvas pixels to a CSS pixel.
     */
    ratio: number;
    /**
     * The camera that all panes share.
     */
    viewpoint: Viewpoint;
    /**
     * The reference and the distorted cloud. One that no pane shows stays on the GPU.
     */
    layers: [Layer | undefined, Layer | undefined];
    /**
     * Where they are shown.
     */
    panes: Pane[];
    /**
     * The heat map's colors, and the background.
     */
    coloring: Coloring;
}
/**
 * Something that is wrong with the distorted cloud, and has a name.
 */
export interface Fault {
    /**
     * For programs.
     */
    code: FaultCode;
    /**
     * For people.
     */
    message: string;
}
/**
 * Something that the user says about the study. Clouds are named by their keys.
 */
export type Edit = { kind: "swap"; key: number } | { kind: "role"; key: number; role: Role } | { kind: "reference"; key: number; reference: number } | { kind: "codec"; keys: number[]; codec: string } | { kind: "bytes"; key: number; bytes: number | undefined } | { kind: "remove"; key: number } | { kind: "confirm" } | { kind: "start-anew" };
/**
 * The direction that is up.
 */
export type Axis = "x" | "y" | "z" | "-x" | "-y" | "-z";
/**
 * The kinds of [`Fault`].
 */
export type FaultCode = "color_lost" | "channels_swapped" | "grayscale" | "ycbcr" | "wrong_color" | "reflectance_lost" | "misaligned" | "holes" | "strays" | "displaced";
/**
 * The options behind a score, as its report records them.
 */
export interface Settings {
    /**
     * `default`, or the model's own name.
     */
    model: string;
    ignore: Ignore[];
    align: boolean;
    screen: number | null;
    /**
     * The range of colors, if the user gave it.
     */
    color_bits: number | null;
}
/**
 * The result for one pair. It serializes to what `score --json` prints, and reads that back.
 */
export interface Report {
    /**
     * The version of this format.
     */
    schema: number;
    /**
     * The version of pointgrade that scored the pair.
     */
    version: string;
    /**
     * The original.
     */
    reference: Summary;
    /**
     * The cloud that was judged.
     */
    distorted: Summary;
    /**
     * The predicted opinion score, from 1 (bad) to 5 (excellent).
     */
    score: number;
    /**
     * Where 90% of mean ratings would fall.
     */
    interval: [number, number];
    /**
     * Each model's own prediction.
     */
    models: Record<string, number>;
    /**
     * The reference's radius in the file's units: the unit of the features' lengths.
     */
    radius: number;
    /**
     * What the models read.
     */
    features: Record<string, number>;
    /**
     * MPEG's metrics, and the others that papers print.
     */
    metrics: Metrics;
    /**
     * What was found to be wrong with the distorted cloud.
     */
    faults?: Fault[];
    /**
     * What was assumed or found, as sentences. The faults' messages come first.
     */
    notes: string[];
    /**
     * With `align`: the matrix, by rows, that was applied to the distorted cloud.
     */
    alignment?: [[number, number, number, number], [number, number, number, number], [number, number, number, number], [number, number, number, number]];
    /**
     * The options behind the score.
     */
    settings?: Settings;
}
/**
 * What a heat map shows.
 */
export type MapName = "quality" | "color" | "curvature" | "roughness" | "geometry" | "overall";
/**
 * What a user did. Lengths are in pixels, with y down.
 */
export interface Gesture {
    /**
     * A drag that turns the cloud.
     */
    orbit?: [number, number];
    /**
     * A drag that slides it.
     */
    pan?: [number, number];
    /**
     * The logarithm of the magnification.
     */
    zoom?: number;
    /**
     * The place that zooming holds still, from the view's center.
     */
    anchor?: [number, number];
}
/**
 * What can be left out of the score. MPEG's metrics are not affected.
 */
export type Ignore = "color" | "reflectance" | "splats";
/**
 * What is most wrong in a region.
 */
export type Cause = "color" | "shape" | "missing points" | "stray points" | "reflectance";
/**
 * What the camera frames: a box, and which way is up.
 */
export interface Stage {
    /**
     * The box's center.
     */
    center: [number, number, number];
    /**
     * Half of each side.
     */
    half: [number, number, number];
    /**
     * Which way is up.
     */
    up: Axis;
}
/**
 * What the user should be asked.
 */
export type Question = { kind: "newcomers"; key: number } | { kind: "reference"; key: number };
/**
 * Where a fact comes from, from the weakest source to the strongest.
 */
export type Basis = "weak" | "guess" | "table" | "user";
/**
 * Where the camera stands, in terms that mean the same for a cloud of any size.
 */
export interface Camera {
    /**
     * Degrees about the up axis.
     */
    yaw: number;
    /**
     * Degrees above the horizon.
     */
    pitch: number;
    /**
     * At 1 the whole cloud fits; at 2 the camera is half as far.
     */
    zoom: number;
    /**
     * The point looked at.
     */
    target: [number, number, number];
}
/**
 * Where the user put the files.
 */
export type Place = { kind: "anywhere" } | { kind: "box"; role: Role; shown: number | undefined };
/**
 * Which cloud was scored.
 */
export interface Summary {
    name: string;
    /**
     * The finite points, before duplicates are merged.
     */
    points: number;
}
export interface Original {
    key: number;
    /**
     * The id of its present file.
     */
    file: number;
    path: string;
    content: string;
    frame: number | undefined;
    basis: Basis;
}
export interface Overview {
    references: Original[];
    pairs: Pair[];
    question: Question | undefined;
    loose_ends: string[];
    has_typed_values: boolean;
}
export type Psnr = number | null;
export type Role = "reference" | "distorted";
