// Writes pkg/. With --quick it takes seconds, but the wasm is slow and large, and there are no types.
import { mkdirSync, rmSync, writeFileSync } from "node:fs";
import { recordSources, sourcesHash } from "./build/sources.js";
import { buildWasm } from "./build/wasm.js";
import { installPackages } from "./setup.js";

const quick = process.argv.includes("--quick");

installPackages();
const { buildSite } = await import("./build/site.js"); // Needs the packages.

const sources = sourcesHash();
const files = await buildSite(buildWasm(quick), quick);

rmSync("pkg", { recursive: true, force: true });
mkdirSync("pkg");
for (const [name, content] of files) writeFileSync(`pkg/${name}`, content);
if (!quick) recordSources(sources);
