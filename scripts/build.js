// Writes pkg/. With --quick it takes seconds, but the wasm is slow and large, and there are no types.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { downloadSize } from "./build/size.js";
import { recordSources, sourcesHash } from "./build/sources.js";
import { buildTypes } from "./build/types.js";
import { buildWasm } from "./build/wasm.js";
import { installPackages } from "./setup.js";

const quick = process.argv.includes("--quick");

installPackages();
const { buildSite } = await import("./build/site.js"); // Needs the packages.

const sources = sourcesHash();
const site = await buildSite(await buildWasm(quick), quick);
const types = quick ? [] : buildTypes();

rmSync("pkg", { recursive: true, force: true });
for (const [name, content] of [...site, ...types]) {
  mkdirSync(dirname(`pkg/${name}`), { recursive: true });
  writeFileSync(`pkg/${name}`, content);
}
if (!quick) recordSources(sources);

const { total, results, readers } = downloadSize();
const kB = (bytes) => `${Math.ceil(bytes / 1000)} kB`;
console.log(`Wrote pkg/. A PLY pair downloads ${kB(total)} gzipped.`);
console.log(`Plots, tables and plans are ${kB(results)} more, and the other formats ${kB(readers)}.`);
