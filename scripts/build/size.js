import { readdirSync, readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";

/** Gzipped bytes: of all that the page needs for a PLY pair, of its wasm, and of the readers of other formats. */
export function downloadSize() {
  const names = readdirSync("pkg").filter((name) => /^index\.html$|\.(js|wasm|css|svg)$/.test(name));
  const size = (name) => gzipSync(readFileSync(`pkg/${name}`)).length;
  const sum = (pattern) => names.filter((name) => pattern.test(name)).reduce((total, name) => total + size(name), 0);
  return { total: sum(/^(?!readers-)/), wasm: sum(/^pointgrade-.*\.wasm$/), readers: sum(/^readers-/) };
}
