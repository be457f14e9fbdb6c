// One look at one trial: how long it lasted, and where the camera went.
import type { PointGradeElement } from "../element/point-grade.ts";
import type { CameraSample, Display } from "./types.ts";

/** The least time between samples of the camera, in seconds. A turntable's path is known, so few will do. */
const SAMPLING = { user: 0.1, turntable: 1 };

/** The share of the picture that must be in the window. The rest allows for rounding. */
const WHOLE = 0.995;

export class Viewing {
  readonly path: CameraSample[] = [];
  /** Whether some of the picture lies outside the window. Undefined until that is known. */
  isCutOff?: boolean;
  /** Whether the clouds have been in sight for the minimum time. */
  isLongEnough = false;
  #started = false;
  #banked = 0;
  #since?: number;
  #timer?: ReturnType<typeof setTimeout>;

  /** `minimum` is in seconds. */
  constructor(
    private readonly viewer: PointGradeElement,
    private readonly minimum: number,
    private readonly changed: () => void,
    signal: AbortSignal,
  ) {
    const observer = new IntersectionObserver(
      (entries) => {
        this.isCutOff = entries[entries.length - 1].intersectionRatio < WHOLE;
        this.#update();
      },
      { threshold: WHOLE },
    );
    observer.observe(viewer);
    document.addEventListener("visibilitychange", () => this.#update(), { signal });
    addEventListener("resize", changed, { signal });
    viewer.addEventListener("camera-change", () => this.#sampleCamera(), { signal });
    signal.addEventListener("abort", () => {
      observer.disconnect();
      clearTimeout(this.#timer);
    });
  }

  /** Time in a hidden tab does not count, nor does time with the picture cut off. */
  get seconds(): number {
    return this.#banked + (this.#since === undefined ? 0 : (performance.now() - this.#since) / 1000);
  }

  /** Whether the window has room for the picture. The subject may have scrolled on to the buttons. */
  get fits(): boolean {
    return !this.isCutOff || (this.viewer.offsetWidth <= innerWidth && this.viewer.offsetHeight <= innerHeight);
  }

  /** Call it with the first frame. */
  start(): void {
    this.#started = true;
    this.#update();
    this.#sampleCamera();
  }

  #sampleCamera(): void {
    if (!this.#started) return;
    const { yaw, pitch, zoom, target } = this.viewer.camera;
    const interval = this.viewer.turntable ? SAMPLING.turntable : SAMPLING.user;
    const seconds = round(this.seconds);
    // The latest camera is always kept, in place of a sample that came too soon after the one before it.
    const [before, last] = this.path.slice(-2);
    if (last && last[0] - before[0] < interval && seconds - last[0] < interval) this.path.pop();
    this.path.push([seconds, round(yaw), round(pitch), round(zoom), ...target]);
  }

  #update(): void {
    const inSight = this.#started && !document.hidden && this.isCutOff === false;
    this.#banked = this.seconds;
    this.#since = inSight ? performance.now() : undefined;
    clearTimeout(this.#timer);
    const left = this.minimum - this.#banked;
    // A timer may fire a little early, so it only prompts another look at the clock.
    if (inSight && left > 0) this.#timer = setTimeout(() => this.#update(), 1000 * left);
    if (inSight && left <= 0) this.isLongEnough = true;
    this.changed();
  }
}

export function round(value: number): number {
  return Math.round(1000 * value) / 1000;
}

export function displayOf(view: Element): Display {
  return {
    view: [view.clientWidth, view.clientHeight],
    window: [innerWidth, innerHeight],
    screen: [screen.width, screen.height],
    pixel_ratio: devicePixelRatio,
    color_depth: screen.colorDepth,
    browser: navigator.userAgent,
  };
}
