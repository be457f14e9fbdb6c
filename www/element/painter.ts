// The canvas and its WebGL context: draws on change, one frame at a time, and survives the loss of the context.
import type { Frame, Renderer } from "#view";
import { loadWasm, type Wasm } from "../engine/wasm.ts";
import { nextFrame, nextTask } from "./timing.ts";

/** A page keeps only 16 contexts, and the host may want some. Painters beyond these show a still picture. */
const MOST_CONTEXTS = 8;
/** How long the browser gets to restore a lost context before a new canvas is tried, in milliseconds. */
const PATIENCE = 1000;
/** The painters that hold a context, the longest idle first. */
const holders = new Set<Painter>();

interface Gpu {
  gl: WebGL2RenderingContext;
  /** Made at the first frame, and again after the context was lost. */
  renderer?: Renderer;
  listeners: AbortController;
}

export interface PainterHost {
  /** What to draw now. Nothing, if there is nothing to see. */
  frame(): Frame | undefined;
  /** Whether the last picture should stay as it is for now. */
  paused(): boolean;
  /** Called once a frame is on the canvas, with the milliseconds that it took unless it was there already. */
  presented(frame: Frame, took?: number): void;
  /** Called when `error` changes. */
  changed(): void;
}

export class Painter {
  /** Holds the canvas. */
  readonly element = document.createElement("div");
  canvas?: HTMLCanvasElement;
  /** Why there is no picture. */
  error: string | null = null;

  #gpu?: Gpu;
  #shown?: Frame;
  #queue: Promise<unknown> = Promise.resolve();
  #next?: Promise<void>;
  #inFlight?: Promise<void>;
  #observer?: IntersectionObserver;
  #onScreen = Promise.resolve(false);
  /** Ends the wait for the observer's first report. */
  #reportOnScreen?: (onScreen: boolean) => void;

  constructor(private readonly host: PainterHost) {
    this.element.className = "picture";
  }

  /** Draws while `owner` is on screen. */
  connect(owner: Element): void {
    this.#onScreen = new Promise((resolve) => {
      this.#reportOnScreen = resolve;
    });
    this.#observer = new IntersectionObserver((entries) => {
      const onScreen = entries[entries.length - 1].isIntersecting;
      this.#reportOnScreen?.(onScreen);
      this.#onScreen = Promise.resolve(onScreen);
      this.draw();
    });
    this.#observer.observe(owner);
    document.addEventListener("visibilitychange", this.draw);
  }

  disconnect(): void {
    this.#observer?.disconnect();
    this.#observer = undefined;
    this.#reportOnScreen?.(false);
    document.removeEventListener("visibilitychange", this.draw);
    this.#show(undefined);
    this.#release();
  }

  /** Resolves once the canvas is up to date, or cannot be seen. */
  readonly draw = (): Promise<void> => {
    this.#next ??= this.#enqueue(async () => {
      // A task of its own: the browser must take the last frame before the GPU is busy with the next.
      await nextTask();
      const visible = !document.hidden && (await this.#onScreen);
      this.#next = undefined;
      if (visible) await this.#paint();
      else this.#release();
    });
    return this.#next;
  };

  /** Brings the canvas up to date even off screen, and lets `use` read it. */
  capture<T>(use: (canvas?: HTMLCanvasElement) => T): Promise<T> {
    return this.#enqueue(async () => {
      await this.#paint();
      return use(this.canvas);
    });
  }

  /** The index of the point seen at a place in a pane. */
  pick(frame: Frame, pane: number, x: number, y: number): Promise<number | undefined> {
    return this.#enqueue(async () => {
      await this.#paint(true);
      const gpu = this.#gpu;
      return gpu && this.#attempt(gpu, () => gpu.renderer?.pick(frame, pane, x, y));
    });
  }

  #enqueue<T>(job: () => Promise<T>): Promise<T> {
    const done = this.#queue.then(job);
    this.#queue = done.catch(() => {});
    return done;
  }

  async #paint(needContext = false): Promise<void> {
    if (this.#observer && this.host.paused()) return;
    const wanted = this.#observer && this.host.frame();
    if (!wanted) {
      // The context stays for the clouds that usually follow.
      this.canvas?.toggleAttribute("hidden", true);
      this.#shown = undefined;
      return;
    }
    if (same(wanted, this.#shown) && (this.#gpu || !needContext)) return this.host.presented(wanted);
    const wasm = await loadWasm();
    while (!this.#gpu && holders.size >= MOST_CONTEXTS) {
      const [idlest] = holders;
      await idlest.#inFlight;
      idlest.#release();
    }
    const gpu = this.#observer && (this.#gpu ?? this.#acquire());
    if (!gpu) return;
    holders.delete(this);
    holders.add(this);
    this.#inFlight = this.#render(gpu, wasm);
    await this.#inFlight;
  }

  async #render(gpu: Gpu, wasm: Wasm): Promise<void> {
    if (!gpu.renderer) {
      // Making a context, compiling shaders and uploading are each slow, so each gets a task of its own.
      await nextTask();
      gpu.renderer = this.#attempt(gpu, () => new wasm.Renderer(gpu.gl));
      await nextTask();
    }
    const { renderer } = gpu;
    const frame = this.host.frame();
    if (!renderer || !frame) return;
    await this.#attempt(gpu, () => {
      renderer.render(frame);
      return this.#present(gpu.gl, frame);
    });
  }

  /** Waits for the GPU without blocking, then shows what it drew. */
  async #present(gl: WebGL2RenderingContext, frame: Frame): Promise<void> {
    const start = performance.now();
    const fence = gl.fenceSync(gl.SYNC_GPU_COMMANDS_COMPLETE, 0);
    gl.flush();
    do await nextFrame();
    while (fence && gl.getSyncParameter(fence, gl.SYNC_STATUS) === gl.UNSIGNALED);
    gl.deleteSync(fence);
    const renderer = this.#gpu?.gl === gl && this.#gpu.renderer;
    if (!renderer || gl.isContextLost()) return;
    const canvas = gl.canvas as HTMLCanvasElement;
    const [width, height] = frame.pixels;
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    // Never stretched: a canvas pixel is a screen pixel.
    this.element.style.cssText = `width:${width / frame.ratio}px;height:${height / frame.ratio}px`;
    renderer.present();
    this.#show(canvas);
    this.#shown = frame;
    this.#report(null);
    this.host.presented(frame, performance.now() - start);
  }

  #acquire() {
    const canvas = document.createElement("canvas");
    const options: WebGLContextAttributes = {
      alpha: false,
      antialias: false,
      depth: false,
      preserveDrawingBuffer: true,
    };
    const gl = canvas.getContext("webgl2", options);
    if (!gl) {
      this.#report("There is no picture, because this browser has no WebGL 2 or has turned it off.");
      return undefined;
    }
    const gpu: Gpu = { gl, listeners: new AbortController() };
    const { signal } = gpu.listeners;
    const lost = (event: Event) => {
      event.preventDefault();
      free(gpu.renderer);
      gpu.renderer = this.#shown = undefined;
      setTimeout(() => {
        if (signal.aborted || !gl.isContextLost()) return;
        this.#release();
        this.draw();
      }, PATIENCE);
    };
    canvas.addEventListener("webglcontextlost", lost, { signal });
    canvas.addEventListener("webglcontextrestored", this.draw, { signal });
    this.#gpu = gpu;
    return gpu;
  }

  /** Gives up the context, and leaves a still of its last picture. */
  #release(): void {
    if (!this.#gpu) return;
    const { gl, renderer, listeners } = this.#gpu;
    this.#gpu = undefined;
    holders.delete(this);
    listeners.abort();
    if (gl.isContextLost()) this.#shown = undefined;
    if (this.canvas === gl.canvas) this.#show(this.#shown && copyOf(this.canvas));
    free(renderer);
    gl.getExtension("WEBGL_lose_context")?.loseContext();
  }

  #show(canvas: HTMLCanvasElement | undefined): void {
    if (canvas !== this.canvas) this.element.replaceChildren(...(canvas ? [canvas] : []));
    this.canvas = canvas;
    if (canvas) canvas.hidden = false;
    else this.#shown = undefined;
  }

  /** Runs GL calls. Those on a lost context are skipped: its events bring a new picture. */
  #attempt<T>({ gl }: Gpu, calls: () => T): T | undefined {
    if (gl.isContextLost()) return undefined;
    try {
      return calls();
    } catch (error) {
      this.#report(`There is no picture, because WebGL failed: ${(error as Error).message}`);
      return undefined;
    }
  }

  #report(error: string | null): void {
    if (error === this.error) return;
    this.error = error;
    this.host.changed();
  }
}

function free(renderer?: Renderer): void {
  try {
    renderer?.free();
  } catch {
    // three-d traps if the context is lost in mid-call, and a renderer that has trapped cannot be freed.
  }
}

export function copyOf(canvas: HTMLCanvasElement): HTMLCanvasElement {
  const copy = Object.assign(document.createElement("canvas"), { width: canvas.width, height: canvas.height });
  copy.getContext("2d")?.drawImage(canvas, 0, 0);
  return copy;
}

/** Compares plain data by value, and typed arrays by identity. */
function same(a: unknown, b: unknown): boolean {
  if (!a || !b || typeof a !== "object" || ArrayBuffer.isView(a)) return a === b;
  const [ours, theirs] = [Object.values(a), Object.values(b)];
  return ours.length === theirs.length && ours.every((value, i) => same(value, theirs[i]));
}
