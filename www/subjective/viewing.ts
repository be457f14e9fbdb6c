// One look at one trial: how long it lasted, and where the camera went.
import type { Camera } from "../element/types.ts";
import type { CameraSample, Display } from "./types.ts";

/** The least time between samples of the camera, in seconds. A turntable's path is known, so few will do. */
const SAMPLING = { user: 0.1, turntable: 1 };

export class Viewing {
  readonly path: CameraSample[] = [];
  readonly #stop = new AbortController();
  #banked = 0;
  #since?: number;
  #timer?: ReturnType<typeof setTimeout>;

  /** Starts now. `open` is called once the clouds have been in sight for `minimum` seconds. */
  constructor(
    private readonly minimum: number,
    private readonly open: () => void,
  ) {
    document.addEventListener("visibilitychange", () => this.#run(), { signal: this.#stop.signal });
    this.#run();
  }

  /** Time in a hidden tab does not count. */
  get seconds(): number {
    return this.#banked + (this.#since === undefined ? 0 : (performance.now() - this.#since) / 1000);
  }

  follow({ yaw, pitch, zoom, target }: Camera, cause: keyof typeof SAMPLING): void {
    const seconds = round(this.seconds);
    // The latest camera is always kept, in place of a sample that came too soon after the one before it.
    const [before, last] = this.path.slice(-2);
    if (last && last[0] - before[0] < SAMPLING[cause] && seconds - last[0] < SAMPLING[cause]) this.path.pop();
    this.path.push([seconds, round(yaw), round(pitch), round(zoom), ...target]);
  }

  end(): void {
    this.#stop.abort();
    clearTimeout(this.#timer);
  }

  #run(): void {
    this.#banked = this.seconds;
    this.#since = document.hidden ? undefined : performance.now();
    clearTimeout(this.#timer);
    if (document.hidden) return;
    // A timer may fire a little early, so it only prompts another look at the clock.
    if (this.#banked < this.minimum) this.#timer = setTimeout(() => this.#run(), 1000 * (this.minimum - this.#banked));
    else this.open();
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
