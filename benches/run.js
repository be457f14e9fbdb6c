// `npm run bench [-- SECTION...]`: runs us beside CloudCompare and other peers, and prints the tables of docs/speed.md.
import { existsSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { isCurrent } from "../scripts/build/sources.js";
import { fail, installPackages, run } from "../scripts/setup.js";
import { browser, browserShapes, command, python, readers, shapes } from "./sections.js";

/** Processes come first, so that a browser that is still closing cannot take a core from them. */
const SECTIONS = { command, shapes, readers, python, browser, browserShapes };

const names = Object.keys(SECTIONS);
const asked = process.argv.slice(2);
const unknown = asked.find((name) => !names.includes(name));
if (unknown) fail(`There is no section ${unknown}. Choose from: ${names.join(", ")}.`);
const chosen = names.filter((name) => asked.length === 0 || asked.includes(name));

const data = process.env.POINTGRADE_DATA ?? fail("Set POINTGRADE_DATA to the prepared clouds: see docs/speed.md.");
const pair = ["reference.ply", "distorted.ply"].map((name) => join(data, "bench", name));
if (!pair.every(existsSync)) fail(`${data} does not hold the benchmark pair: see docs/speed.md.`);

run("cargo", ["build", "--release", "--bin", "pointgrade", "--example", "kiddo"]);
if (chosen.some((name) => name.startsWith("browser"))) {
  installPackages();
  if (!isCurrent()) run("node", ["scripts/build.js"]);
}

console.log(`\n${cpus().length} cores of an ${cpus()[0].model}`);
for (const name of chosen) {
  // Files that were just written would otherwise reach the disk while programs are timed.
  run("sync", []);
  const start = performance.now();
  console.log(`\n## ${name}`);
  await SECTIONS[name]({ data, pair });
  console.log(`\n(${Math.round((performance.now() - start) / 1000)} s)`);
}
