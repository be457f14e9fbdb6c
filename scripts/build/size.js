import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** Gzipped bytes: of all that a PLY pair needs, and of the two wasm files that it does not. */
export function downloadSize() {
  const names = readdirSync("pkg").filter((name) => /^index\.html$|\.(js|wasm|css|svg)$/.test(name));
  const size = (name) => gzipSync(readFileSync(`pkg/${name}`)).length;
  const sum = (pattern) => names.filter((name) => pattern.test(name)).reduce((total, name) => total + size(name), 0);
  return { total: sum(/^(?!readers-|results-)/), results: sum(/^results-/), readers: sum(/^readers-/) };
}
