// Times `score()` and the page in Chromium, served with no special headers.
import { mkdirSync, writeFileSync } from "node:fs";
import { chromium } from "@playwright/test";
import config from "../playwright.config.js";
import { serve } from "../scripts/server.js";
import { median } from "./native.js";

/** Put before the worker's code, this keeps its wasm memory where the benchmark can read it. */
const SPY = `{
  const instantiate = WebAssembly.instantiate;
  WebAssembly.instantiate = async (...args) => {
    const instance = await instantiate(...args);
    self.wasmMemory = instance.exports.memory;
    return instance;
  };
}`;

export async function startBrowser() {
  mkdirSync("target/bench/host", { recursive: true });
  writeFileSync("target/bench/host/index.html", "<!doctype html><input type=file multiple>");
  const server = await serve({ "/pkg/": "pkg", "/host/": "target/bench/host" });
  const browser = await chromium.launch(config.use.launchOptions);

  /** A first visit: nothing is cached or compiled. */
  async function visit(path, work, { spy = false } = {}) {
    const context = await browser.newContext();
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

  async function scoreFiles(page, files, repeats, further) {
    await page.setInputFiles("input", files);
    return page.evaluate(timeScores, { repeats, further });
  }

  return {
    /** The first call on a page, with the wasm's download and compilation, and the median of later ones. */
    async library(runs, files, { repeats = 3, further = 0 } = {}) {
      const visits = [];
      while (visits.length < runs)
        visits.push(await visit("/host/", (page) => scoreFiles(page, files, repeats, further)));
      return Object.fromEntries(Object.keys(visits[0]).map((key) => [key, median(visits.map((one) => one[key]))]));
    },
    /** MiB of wasm memory over all workers. */
    memory: (files) =>
      visit(
        "/host/",
        async (page) => {
          await scoreFiles(page, files, 0, 0);
          const sizes = page.workers().map((worker) => worker.evaluate(() => self.wasmMemory.buffer.byteLength));
          return (await Promise.all(sizes)).reduce((sum, size) => sum + size) / 2 ** 20;
        },
        { spy: true },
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
    async close() {
      await browser.close();
      server.close();
    },
  };
}

/** Runs in the browser. */
async function timeScores({ repeats, further }) {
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
    result = await score(anew(), distorted, { maps: true });
  });
  const warm = [];
  while (warm.length < repeats) warm.push(await time(() => score(anew(), distorted, { maps: true })));
  await (further && score(reference, distorted));
  const many = await time(() =>
    Promise.all(Array.from({ length: further }, () => score(reference, distorted, { maps: true }))),
  );
  return { cold, warm: warm.sort((a, b) => a - b)[repeats >> 1], further: many / further, score: result.score };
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
