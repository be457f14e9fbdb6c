import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** Gzipped bytes of all that a visitor can download: in total, and of the wasm. standalone.html is a second copy. */
export function downloadSize() {
  const names = readdirSync("pkg").filter((name) => /^index\.html$|\.(js|wasm|css|svg)$/.test(name));
  const sum = (names) => names.reduce((sum, name) => sum + gzipSync(readFileSync(`pkg/${name}`)).length, 0);
  return { total: sum(names), wasm: sum(names.filter((name) => name.endsWith(".wasm"))) };
}
