// pkg/ records a hash of its sources, because a clone's file times say nothing about what is newer.
import { createHash } from "node:crypto";
import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";

const RECORD = "pkg/sources.sha256";
export const RUST_SOURCES = [".cargo", "Cargo.lock", "Cargo.toml", "models", "scripts/build/wasm.js", "src"];
const SOURCES = [
  ...RUST_SOURCES,
  "index.html",
  "package-lock.json",
  "scripts/build",
  "scripts/build.js",
  "tsconfig.json",
  "www",
];

function filesIn(path) {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => !name.startsWith("."));
  return names.sort().flatMap((name) => filesIn(`${path}/${name}`));
}

export function sourcesHash(sources = SOURCES) {
  const hash = createHash("sha256");
  for (const path of sources.filter(existsSync).flatMap(filesIn)) hash.update(`${path}\0${readFileSync(path)}\0`);
  return hash.digest("hex");
}

export function recordSources(hash) {
  writeFileSync(RECORD, `${hash}\n`);
}

/** Whether pkg/ is a full build of the present sources. */
export function isCurrent() {
  return existsSync(RECORD) && readFileSync(RECORD, "utf8").trim() === sourcesHash();
}
