// The camera's state over time: what was given, gestures, flights and the turntable. The arithmetic is in Rust.
import type { Cloud } from "./cloud.ts";
import { nextFrame } from "./painter.ts";
import type { Pair } from "./pair.ts";
import type { Settings } from "./settings.ts";
import type { Camera, CameraCause, Triple } from "./types.ts";

const FLIGHT_MILLISECONDS = 600;

/** As in src/view/camera.rs. */
export interface Shot {
  stage: { center: Triple; half: Triple; up: string };
  camera: Camera;
  size: number[];
}

export interface Gesture {
  orbit?: number[];
  pan?: number[];
  zoom?: number;
  anchor?: number[];
}

export class Rig {
  #given: Partial<Camera> = {};
  /** Where the user or a flight has taken the camera since. */
  #moved?: Camera;
  /** The cloud that is framed. It outlasts a change of the distorted cloud, so the picture holds still. */
  #framed?: Pick<Cloud, "center" | "half">;
  #flight?: object;
  #turn?: { since: number; degrees: number };

  constructor(
    private readonly settings: Settings,
    private readonly pair: Pair,
    private readonly viewSize: () => number[],
    private readonly changed: (cause: CameraCause) => void,
  ) {}

  get camera(): Camera {
    return this.shot?.camera ?? { yaw: 0, pitch: 0, zoom: 1, target: [0, 0, 0], ...this.#given };
  }

  /** Nothing, until there is a cloud to frame. */
  get shot(): Shot | undefined {
    const { wasm, clouds } = this.pair;
    const framed = clouds[0] ?? clouds[1];
    if (framed) this.#framed = { center: framed.center, half: framed.half };
    if (!wasm || !this.#framed) return undefined;
    const stage = { ...this.#framed, up: String(this.settings.up) };
    const camera: Camera = this.#moved ?? { ...wasm.home_camera(stage), ...this.#given };
    return { stage, camera: { ...camera, yaw: camera.yaw + (this.#turn?.degrees ?? 0) }, size: this.viewSize() };
  }

  give(camera: Partial<Camera> | string | null): void {
    this.#given = parse(camera);
    this.reset();
    this.changed("script");
  }

  reset(): void {
    this.#moved = this.#flight = this.#turn = undefined;
  }

  move(gesture: Gesture): void {
    const { shot } = this;
    if (!shot || this.settings.turntable) return;
    this.#flight = undefined;
    this.#go(this.pair.wasm?.move_camera(shot, gesture), "user");
  }

  async fly(end: Camera, cause: CameraCause): Promise<void> {
    const flight = { from: this.camera, since: performance.now() };
    const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : FLIGHT_MILLISECONDS;
    this.#flight = flight;
    for (let t = 0; t < 1; ) {
      await nextFrame();
      if (this.#flight !== flight) return;
      t = Math.min((performance.now() - flight.since) / duration, 1);
      this.#go(this.pair.wasm?.blend_cameras(flight.from, end, t), cause);
    }
  }

  /** Called after each frame. The angle follows the clock, so a slow GPU shows the same turn in fewer frames. */
  turn(): void {
    const seconds = Number(this.settings.turntable);
    if (!seconds) return;
    const since = this.#turn?.since ?? performance.now();
    // Never quite zero, so that the first frame is followed by another.
    this.#turn = { since, degrees: ((0.36 * Math.max(performance.now() - since, 1)) / seconds) % 360 };
    this.changed("turntable");
  }

  /** Leaves the camera where the turntable has brought it. */
  stopTurning(): void {
    if (this.#turn) this.#moved = this.camera;
    this.#turn = undefined;
  }

  #go(camera: Camera, cause: CameraCause): void {
    this.#moved = camera;
    this.#turn = undefined;
    this.changed(cause);
  }
}

/** Keeps the parts that make sense. */
function parse(camera: Partial<Camera> | string | null): Partial<Camera> {
  if (typeof camera === "string") {
    const [yaw, pitch, zoom, ...target] = (camera.match(/[^\s,]+/g) ?? []).map(Number.parseFloat);
    return parse({ yaw, pitch, zoom, target: target as Triple });
  }
  const { yaw, pitch, zoom, target } = camera ?? {};
  return {
    ...(Number.isFinite(yaw) && { yaw }),
    ...(Number.isFinite(pitch) && { pitch }),
    ...(Number.isFinite(zoom) && Number(zoom) > 0 && { zoom }),
    ...(target?.length === 3 && target.every(Number.isFinite) && { target: [...target] }),
  };
}
