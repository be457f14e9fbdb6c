// `npm run bench [-- --pair]`: runs us beside CloudCompare and pykdtree, and prints the tables of docs/speed.md.
// With --pair it leaves out the other shapes.
import { cpus } from "node:os";
import { isCurrent } from "../scripts/build/sources.js";
import { fail, installPackages, output, run } from "../scripts/setup.js";
import { cloudCompare, commandLine, pykdtree } from "./native.js";

const RUNS = 7;
const FURTHER = 8;

const data = process.env.POINTGRADE_DATA ?? fail("Set POINTGRADE_DATA to the prepared clouds: see docs/speed.md.");
installPackages();
run("cargo", ["build", "--release"]);
if (!isCurrent()) run("node", ["scripts/build.js"]);
const cases = JSON.parse(output("python3", ["benches/shapes.py", data, "target/bench"]));

const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);
const head = (...cells) => console.log(`\n| ${cells.join(" | ")} |\n|${"---|".repeat(cells.length)}`);
const whole = (value) => (value === undefined ? "" : Math.round(value).toLocaleString("en-US"));
const percent = (share) => `${Math.round(share * 100)}%`;

// Processes are timed first: neither the disk catching up nor a browser starting may take a core from them.
run("sync", []);
const pair = cases["benchmark pair"];
const peer = cloudCompare(3, pair);
const native = commandLine(RUNS, ...pair);
const series = commandLine(RUNS, ...pair, ...Array(FURTHER).fill(pair[1]));
const shapes = Object.entries(process.argv.includes("--pair") ? {} : cases).map(([name, files]) => ({
  name,
  files,
  ...commandLine(RUNS, ...files),
}));
const processes = [
  ["CloudCompare", peer],
  ["pykdtree", pykdtree(RUNS, pair)],
  ["`pointgrade score`", native],
  ["`pointgrade score --threads 1`", commandLine(RUNS, ...pair, "--threads", "1")],
  ["`pointgrade score --heatmap`", commandLine(RUNS, ...pair, "--heatmap", "target/bench/heatmap.ply")],
];

const browser = await (await import("./browser.js")).startBrowser();
const memory = await browser.memory(pair);
const library = await browser.library(RUNS, pair, { further: FURTHER });
const page = await browser.page(RUNS, pair);
if (Math.abs(native.score - library.score) > 1e-6) fail(`The scores differ: ${native.score} and ${library.score}`);

console.log(`\n${cpus().length} cores of an ${cpus()[0].model}`);
head("Program", "ms", "Times CloudCompare", "Peak MiB");
for (const [name, { ms, mib }] of [
  ...processes,
  ["The page, from files to score", page],
  ["`score()` with maps, first call", { ms: library.cold, mib: memory }],
  ["`score()` with maps, later calls", { ms: library.warm }],
]) {
  row(name, whole(ms), (peer.ms / ms).toFixed(1), whole(mib));
}

const further = (series.ms - native.ms) / FURTHER;
head("Each further file", "ms", "Of the first", "Peak MiB");
row("Command line", whole(further), percent(further / native.ms), whole(series.mib));
row("`score()`, calls made together", whole(library.further), percent(library.further / library.warm), "");
console.log(
  `\nThe page's longest task before the score: ${page.longestTask ? `${page.longestTask} ms` : "under 50 ms"}`,
);

if (shapes.length) head("Case", "Points", "Command line, ms", "Per point", "MiB", "`score()`, ms", "Per point", "MiB");
let base;
for (const { name, files, ms, mib, points } of shapes) {
  const { warm } = await browser.library(1, files, { repeats: 5 });
  base ??= { ms: ms / points, warm: warm / points };
  const relative = (time, unit) => (time / points / unit).toFixed(2);
  const inBrowser = [whole(warm), relative(warm, base.warm), whole(await browser.memory(files))];
  row(name, whole(points), whole(ms), relative(ms, base.ms), whole(mib), ...inBrowser);
}
await browser.close();
