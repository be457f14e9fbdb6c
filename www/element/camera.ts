// The camera's state over time: what was given, gestures, flights and the turntable. The arithmetic is in Rust.
import { AXES } from "#constants";
import type { Gesture, Stage, Viewpoint } from "#view";
import type { Pair } from "./pair.ts";
import type { Settings } from "./settings.ts";
import { nextFrame } from "./timing.ts";
import type { Camera, CameraCause } from "./types.ts";

const FLIGHT_MILLISECONDS = 600;

export class CameraState {
  #given: Partial<Camera> | string = {};
  /** Where the user or a flight has taken the camera since. */
  #moved?: Camera;
  /** What is framed. It outlasts a change of the distorted cloud, so the picture holds still. */
  #stage?: Stage;
  #flight?: object;
  #turn?: { since: number; degrees: number };

  constructor(
    private readonly settings: Settings,
    private readonly pair: Pair,
    private readonly viewSize: () => [number, number],
    private readonly changed: (cause: CameraCause) => void,
  ) {}

  get camera(): Camera {
    return this.viewpoint?.camera ?? { yaw: 0, pitch: 0, zoom: 1, target: [0, 0, 0], ...this.#givenParts };
  }

  /** Nothing, until there is a cloud to frame. */
  get viewpoint(): Viewpoint | undefined {
    const { wasm, clouds, framing } = this.pair;
    const { framedBy, keepCamera } = this.settings;
    const framed = framedBy ? framing : (clouds[0] ?? clouds[1]);
    if (framed && !(keepCamera && this.#stage)) this.#stage = framed.stage;
    if (!wasm || !this.#stage) return undefined;
    const stage = { ...this.#stage, up: AXES.find((axis) => axis === this.settings.up) ?? this.#stage.up };
    const camera = this.#moved ?? { ...wasm.home_camera(stage), ...this.#givenParts };
    return { stage, camera: { ...camera, yaw: camera.yaw + (this.#turn?.degrees ?? 0) }, size: this.viewSize() };
  }

  get #givenParts(): Partial<Camera> {
    const given = this.#given;
    return sensibleParts(typeof given === "string" ? this.pair.wasm?.parse_camera(given) : given);
  }

  give(camera: Partial<Camera> | string | null): void {
    this.#given = typeof camera === "string" ? camera : sensibleParts(camera);
    this.reset();
    this.changed("script");
  }

  reset(): void {
    this.#moved = this.#flight = this.#turn = undefined;
  }

  move(gesture: Gesture): void {
    const [{ viewpoint }, { wasm }] = [this, this.pair];
    if (!viewpoint || !wasm || this.settings.turntable) return;
    this.#flight = undefined;
    this.#go(wasm.move_camera(viewpoint, gesture), "user");
  }

  async fly(end: Camera, cause: CameraCause): Promise<void> {
    const flight = { from: this.camera, since: performance.now() };
    const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 1 : FLIGHT_MILLISECONDS;
    this.#flight = flight;
    for (let t = 0; t < 1; ) {
      await nextFrame();
      if (this.#flight !== flight) return;
      t = Math.min((performance.now() - flight.since) / duration, 1);
      this.#go(this.pair.wasm?.blend_cameras(flight.from, end, t) ?? end, cause);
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

function sensibleParts(camera?: Partial<Camera> | null): Partial<Camera> {
  const { yaw, pitch, zoom, target } = camera ?? {};
  return {
    ...(Number.isFinite(yaw) && { yaw }),
    ...(Number.isFinite(pitch) && { pitch }),
    ...(Number.isFinite(zoom) && Number(zoom) > 0 && { zoom }),
    ...(target?.length === 3 && target.every(Number.isFinite) && { target: [...target] }),
  };
}
