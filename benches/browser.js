// Times `score()` and the page in Chromium, served with no special headers.
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { dirname, resolve } from "node:path";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { serve } from "../scripts/server.js";
import { median } from "./native.js";

/** Put before the worker's code, this keeps its wasm memory where the benchmark can read it. */
const SPY = `{
  self.wasmMemories = [];
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    self.wasmMemories.push(instance.exports.memory);
    return instance;
  };
}`;

export async function startBrowser() {
  mkdirSync("target/bench/host", { recursive: true });
  writeFileSync("target/bench/host/index.html", "<!doctype html><input type=file multiple>");
  const server = await serve({ "/pkg/": "pkg", "/host/": "target/bench/host" });
  const browser = await chromium.launch(config.use.launchOptions);

  /** A first visit: nothing is cached or compiled. */
  async function visit(path, work, { spy = false, workers } = {}) {
    const context = await browser.newContext();
    if (workers) {
      await context.addInitScript(
        (value) => Object.defineProperty(navigator, "hardwareConcurrency", { value }),
        workers,
      );
    }
    if (spy) {
      await context.route("**/worker*.js", async (route) => {
        const response = await route.fetch();
        await route.fulfill({ response, body: SPY + (await response.text()) });
      });
    }
    const page = await context.newPage();
    await page.goto(server.origin + path);
    // Lets the browser finish its own start, as it has when a person gets to the files.
    await page.waitForTimeout(1000);
    const result = await work(page);
    await context.close();
    return result;
  }

  async function scoreFiles(page, files, repeats, further, options = {}) {
    await page.setInputFiles("input", files);
    return page.evaluate(timeScores, { repeats, further, options });
  }

  /** Drops copies of the pair on the page, waits until all are scored, and times a click that opens another. */
  async function timeOpening(runs, name, copies, button) {
    const folder = resolve("target/bench", name);
    for (const [path, source] of Object.entries(copies)) {
      mkdirSync(dirname(`${folder}/${path}`), { recursive: true });
      copyFileSync(source, `${folder}/${path}`);
    }
    const open = async (page) => {
      await page.evaluate(disableDrawing);
      const session = await page.context().newCDPSession(page);
      const data = { items: [], files: [folder], dragOperationsMask: 1 };
      for (const type of ["dragEnter", "dragOver", "drop"]) {
        await session.send("Input.dispatchDragEvent", { type, x: 200, y: 200, data });
      }
      await page.waitForFunction(() => document.querySelector("point-grade")?.legend);
      await page.getByRole("button", { name: "Stop", exact: true }).waitFor({ state: "hidden" });
      return button(page).evaluate(clickUntilMapped);
    };
    const times = [];
    while (times.length < runs) times.push(await visit("/pkg/", open));
    return { ms: median(times) };
  }

  return {
    /** The first call on a page, with the wasm's download and compilation, and the median of later ones. */
    async library(runs, files, { repeats = 3, further = 0, options } = {}) {
      const visits = [];
      while (visits.length < runs)
        visits.push(await visit("/host/", (page) => scoreFiles(page, files, repeats, further, options)));
      return Object.fromEntries(Object.keys(visits[0]).map((key) => [key, median(visits.map((one) => one[key]))]));
    },
    /** MiB of wasm memory over all workers. */
    memory: (files, { workers } = {}) =>
      visit(
        "/host/",
        async (page) => {
          await scoreFiles(page, files, 0, 0);
          const measure = () => self.wasmMemories.map(({ buffer }) => buffer.byteLength);
          const sizes = await Promise.all(page.workers().map((worker) => worker.evaluate(measure)));
          return sizes.flat().reduce((sum, size) => sum + size) / 2 ** 20;
        },
        { spy: true, workers },
      ),
    /** From choosing the files on the page to the score on it. */
    async page(runs, files) {
      const drop = async (page) => {
        await page.evaluate(watchPage);
        await page.setInputFiles("[data-testid=files]", files);
        return page.evaluate(() => self.scored);
      };
      const visits = [];
      while (visits.length < runs) visits.push(await visit("/pkg/", drop));
      return { ms: median(visits.map(({ ms }) => ms)), longestTask: Math.max(...visits.map((one) => one.longestTask)) };
    },
    /** From a click on another row to its map. */
    openRow: (runs, [reference, distorted]) =>
      timeOpening(
        runs,
        "rows",
        { "reference.ply": reference, "codec/r1.ply": distorted, "codec/r2.ply": distorted },
        (page) => page.locator('tbody tr[aria-current="false"] th button').first(),
      ),
    /** The same for the next frame of a sequence, which has a reference of its own. */
    nextFrame: (runs, [reference, distorted]) =>
      timeOpening(
        runs,
        "frames",
        { "ref/f_1.ply": reference, "ref/f_2.ply": reference, "codec/f_1.ply": distorted, "codec/f_2.ply": distorted },
        (page) => page.getByRole("button", { name: "Next frame" }),
      ),
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** Runs in the browser. */
async function timeScores({ repeats, further, options }) {
  const { score } = await import("/pkg/pointgrade.js");
  const [reference, distorted] = document.querySelector("input").files;
  const time = async (work) => {
    const start = performance.now();
    await work();
    return performance.now() - start;
  };
  // Another File each time, or the reference would stay prepared.
  const anew = () => new File([reference], reference.name);
  let result;
  const cold = await time(async () => {
    result = await score(anew(), distorted, { ...options, maps: true });
  });
  const warm = [];
  while (warm.length < repeats) warm.push(await time(() => score(anew(), distorted, { ...options, maps: true })));
  await (further && score(reference, distorted));
  const many = await time(() =>
    Promise.all(Array.from({ length: further }, () => score(reference, distorted, { ...options, maps: true }))),
  );
  return { cold, warm: warm.sort((a, b) => a - b)[repeats >> 1], further: many / further, score: result.score };
}

/** Runs in the browser. Without a GPU, a frame takes both cores for a second, which says nothing of a user's machine. */
function disableDrawing() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    return kind === "webgl2" ? null : getContext.call(this, kind, ...rest);
  };
}

/** Runs in the browser. Gives the milliseconds until the next pair's clouds and map are ready to be drawn. */
function clickUntilMapped(button) {
  const start = performance.now();
  button.click();
  return new Promise((resolve) =>
    document.querySelector("point-grade").addEventListener("map-load", () => resolve(performance.now() - start)),
  );
}

/** Runs in the browser. */
function watchPage() {
  let [start, longestTask] = [0, 0];
  const tasks = new PerformanceObserver((list) => note(list.getEntries()));
  const note = (entries) => {
    longestTask = Math.max(longestTask, ...entries.map(({ duration }) => duration));
  };
  const begin = () => {
    start = performance.now();
    tasks.observe({ type: "longtask" });
  };
  addEventListener("input", begin, { capture: true, once: true });
  self.scored = new Promise((resolve) => {
    new MutationObserver(() => {
      if (!/\d/.test(document.querySelector("[data-testid=score]")?.textContent ?? "")) return;
      note(tasks.takeRecords());
      resolve({ ms: performance.now() - start, longestTask });
    }).observe(document.body, { subtree: true, childList: true, characterData: true });
  });
}
