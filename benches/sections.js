// The benchmark's sections. Each prints its tables in Markdown, and can be run alone.
import { copyFileSync, mkdirSync } from "node:fs";
import { fail, output, run } from "../scripts/setup.js";
import { cloudCompare, commandLine, kiddo, pcError, pykdtree } from "./native.js";

const FOLDER = "target/bench";
const RUNS = 7;
/** Files after the first, in a series or a sequence. */
const FURTHER = 8;
const SCREEN = 500;

const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const head = (...cells) => console.log(`\n| ${cells.join(" | ")} |\n|${"---|".repeat(cells.length)}`);
const whole = (value) => (value === undefined ? "" : Math.round(value).toLocaleString("en-US"));

let peer;
/** CloudCompare's cost, measured once a run. */
function baseline(pair) {
  peer ??= cloudCompare(3, pair);
  return peer;
}

function printSpeedups(pair, rows) {
  head("Program", "ms", "Speed-up over CloudCompare", "Peak MiB");
  for (const [name, { ms, mib }] of [["CloudCompare", baseline(pair)], ...rows]) {
    row(name, whole(ms), (baseline(pair).ms / ms).toFixed(1), whole(mib));
  }
}

function printAgainst(one, rows) {
  head("Job", "ms", "Against one pair", "Peak MiB");
  for (const [name, cost] of rows) {
    if (cost) row(name, whole(cost.ms), (cost.ms / one.ms).toFixed(2), whole(cost.mib));
    else row(name, "not measured", "", "");
  }
}

/** Two folders whose frames are all this pair. */
function sequence(pair) {
  return pair.map((file, side) => {
    const folder = `${FOLDER}/frames/${["reference", "distorted"][side]}`;
    mkdirSync(folder, { recursive: true });
    for (let frame = 0; frame <= FURTHER; frame++) copyFileSync(file, `${folder}/frame_${frame}.ply`);
    return folder;
  });
}

/** The command line on the benchmark pair. */
export function command({ pair }) {
  const folders = sequence(pair);
  run("sync", []);
  baseline(pair);
  const score = (...args) => commandLine(RUNS, ...pair, ...args);
  const one = score();
  printSpeedups(pair, [
    ["pykdtree, matches alone", pykdtree(RUNS, pair)],
    ["kiddo, matches alone", kiddo(RUNS, pair)],
    ["`pointgrade score`", one],
    ["`pointgrade score --threads 1`", score("--threads", "1")],
    ["`pointgrade pc-error`, with color and Hausdorff", pcError(RUNS, pair)],
    ["`pointgrade score --heatmap`", score("--heatmap", `${FOLDER}/heatmap.ply`)],
  ]);
  run("sync", []);
  const eachFurther = ({ ms, mib }) => ({ ms: (ms - one.ms) / FURTHER, mib });
  printAgainst(one, [
    ["`--align`", score("--align")],
    [`\`--screen ${SCREEN}\``, score("--screen", `${SCREEN}`)],
    ["Each further file against one reference", eachFurther(score(...Array(FURTHER).fill(pair[1])))],
    ["Each further frame of a sequence", eachFurther(commandLine(3, ...folders))],
  ]);
}

let written;
/** Each awkward case's name and files, the benchmark pair first. */
function cases(data) {
  written ??= Object.entries(JSON.parse(output("python3", ["benches/shapes.py", data, FOLDER])));
  run("sync", []);
  return written;
}

/** Prints each case's time per point against the first one's. */
async function printShapes(data, measure) {
  head("Case", "Points", "ms", "Per point", "Peak MiB");
  let first;
  for (const [name, files] of cases(data)) {
    const { ms, mib, points } = await measure(files);
    first ??= ms / points;
    row(name, whole(points), whole(ms), (ms / points / first).toFixed(2), whole(mib));
  }
}

/** The command line on other sizes and shapes. */
export const shapes = ({ data }) => printShapes(data, (files) => commandLine(5, ...files));

export const readers = () => run("python3", ["benches/readers.py"]);

export const python = ({ pair }) => run("python3", ["benches/python.py", ...pair]);

async function withBrowser(work) {
  const { startBrowser } = await import("./browser.js");
  const started = await startBrowser();
  try {
    await work(started);
  } finally {
    await started.close();
  }
}

/** The page and `score()` on the benchmark pair. */
export function browser({ pair }) {
  baseline(pair);
  const native = commandLine(1, ...pair);
  return withBrowser(async (chromium) => {
    const library = await chromium.library(5, pair, { further: FURTHER });
    if (Math.abs(native.score - library.score) > 1e-6) fail(`The scores differ: ${native.score} and ${library.score}`);
    const page = await chromium.page(5, pair);
    printSpeedups(pair, [
      ["The page, from files to score", page],
      ["`score()` with maps, first call", { ms: library.cold, mib: await chromium.memory(pair) }],
      ["`score()` with maps, later calls", { ms: library.warm }],
    ]);
    const withOptions = async (options) => ({ ms: (await chromium.library(3, pair, { options })).warm });
    printAgainst({ ms: library.warm }, [
      ["`score()` with `align`", await withOptions({ align: true })],
      ["`score()` with `screen`", await withOptions({ screen: SCREEN })],
      ["Each further file, calls made together", { ms: library.further }],
      ["Opening a row of the page", await chromium.openRow?.(3, pair)],
      ["The page's next frame", await chromium.nextFrame?.(3, pair)],
    ]);
    console.log(`\nWasm memory with eight workers: ${whole(await chromium.memory(pair, { workers: 8 }))} MiB`);
    const longest = page.longestTask ? `${page.longestTask} ms` : "under 50 ms";
    console.log(`The page's longest task before the score: ${longest}`);
  });
}

/** `score()`'s later calls on other sizes and shapes. */
export const browserShapes = ({ data }) =>
  withBrowser((chromium) =>
    printShapes(data, async (files) => {
      const { points } = commandLine(1, ...files);
      const { warm } = await chromium.library(1, files, { repeats: points > 5e6 ? 1 : 3 });
      return { ms: warm, points, mib: await chromium.memory(files) };
    }),
  );
