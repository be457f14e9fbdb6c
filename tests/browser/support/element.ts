// Drives <point-grade> on a host page, and reads its canvas.
import type { Page } from "@playwright/test";

export type Rgb = [number, number, number];

/** A picture's pixels. Tests set a pure blue background, which no cloud or heat map has. */
export class Picture {
  constructor(
    readonly width: number,
    readonly height: number,
    readonly data: Buffer,
  ) {}

  at(x: number, y: number): Rgb {
    const start = 4 * (Math.floor(y) * this.width + Math.floor(x));
    return [...this.data.subarray(start, start + 3)] as Rgb;
  }

  /** The places whose color passes a check. */
  where(check: (color: Rgb) => boolean): { x: number; y: number }[] {
    const places = Array.from({ length: this.width * this.height }, (_, i) => ({
      x: i % this.width,
      y: Math.floor(i / this.width),
    }));
    return places.filter(({ x, y }) => check(this.at(x, y)));
  }
}

export const isCloud = (color: Rgb) => String(color) !== "0,0,255";
/** The upper half of the color scale, shaded or not. Its lower end is a dark violet. */
export const isHot = ([red, , blue]: Rgb) => red > 90 && red > 1.5 * blue;

/** Adds a 600 by 300 element that logs its events, at the page's top left. */
export async function add(page: Page, properties: object): Promise<void> {
  await page.evaluate((properties) => {
    const element = Object.assign(document.createElement("point-grade"), { background: "#00f" }, properties);
    element.style = "width: 600px; height: 300px";
    document.body.style.margin = "0";
    element.log = [];
    for (const type of [
      "load",
      "progress",
      "score",
      "first-frame",
      "camera-change",
      "pick",
      "view-change",
      "map-load",
      "error",
    ]) {
      element.addEventListener(type, ({ detail }) => element.log.push({ type, detail: detail?.message ?? detail }));
    }
    document.body.append(element);
  }, properties);
}

/** Runs a function on the first element. */
export const run = (page: Page, action, argument?) => page.locator("point-grade").first().evaluate(action, argument);

export const set = (page: Page, properties: object) =>
  run(page, (element, properties) => void Object.assign(element, properties), properties);

/** The details of the events of one type so far. An error's is its message. */
export const logged = (page: Page, type: string) =>
  run(page, (element, type) => element.log.filter((event) => event.type === type).map(({ detail }) => detail), type);

export async function fired(page: Page, ...types: string[]): Promise<void> {
  const all = (types) => types.every((type) => document.querySelector("point-grade").log.some((e) => e.type === type));
  await page.waitForFunction(all, types);
}

/** What is on an element's canvas now. */
export async function canvasOf(page: Page, index = 0): Promise<Picture> {
  const read = (canvas) => {
    const { width, height } = canvas;
    const pen = new OffscreenCanvas(width, height).getContext("2d");
    pen.drawImage(canvas, 0, 0);
    return { width, height, data: new Uint8Array(pen.getImageData(0, 0, width, height).data).toBase64() };
  };
  const { width, height, data } = await page.locator("point-grade").nth(index).locator("canvas").evaluate(read);
  return new Picture(width, height, Buffer.from(data, "base64"));
}

/** The first element's canvas, once it is up to date. */
export async function picture(page: Page): Promise<Picture> {
  await run(page, (element) => element.toBlob());
  return canvasOf(page);
}

/** Keeps every WebGL context and worker that the page makes, as `contexts` and `workers`, and counts draws. */
export async function spy(page: Page): Promise<void> {
  await page.addInitScript(() => {
    Object.assign(window, { contexts: [], workers: new Set(), draws: [], messages: 0 });
    const after = (type, name, note) => {
      const original = type.prototype[name];
      type.prototype[name] = function (...args) {
        const result = original.apply(this, args);
        note(this, args, result);
        return result;
      };
    };
    after(HTMLCanvasElement, "getContext", (_, [kind], gl) => kind === "webgl2" && contexts.push(new WeakRef(gl)));
    after(WebGL2RenderingContext, "drawArrays", (gl, [mode, , count]) => mode === gl.POINTS && draws.push(count));
    const ended = new WeakSet();
    after(Worker, "postMessage", (worker) => !ended.has(worker) && workers.add(worker) && window.messages++);
    after(Worker, "terminate", (worker) => ended.add(worker) && workers.delete(worker));
    window.liveContexts = () => contexts.map((held) => held.deref()).filter((gl) => gl && !gl.isContextLost());
  });
}
