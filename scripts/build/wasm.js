// Compiles the crate to target/wasm/, where the scripts import it by the names in package.json.
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { installWasmBindgen, installWasmTarget, output, run, WASM_TARGET } from "../setup.js";
import { RUST_SOURCES, sourcesHash } from "./sources.js";

const FOLDER = "target/wasm";
const STAMP = `${FOLDER}/built-from`;
/** Inlining less than LLVM would by itself takes a tenth off the engine, and costs no time. */
const LESS_INLINING = ["-Cllvm-args=-inline-threshold=40", "-Cllvm-args=-inlinehint-threshold=150"];
const SHRINK = ["-Oz", "--one-caller-inline-max-function-size=20", "--reorder-functions-by-name"];
/** src/web/mod.rs says what each holds. */
const WASMS = {
  engine: { feature: "web-engine", profile: "release", flags: LESS_INLINING, passes: SHRINK },
  view: { feature: "web-view", profile: "small", flags: [], passes: SHRINK },
  results: { feature: "web-results", profile: "small", flags: [], passes: SHRINK },
  readers: { feature: "formats", profile: "release", flags: [], passes: ["-O3"] },
};

const wasmPath = (name) => `${FOLDER}/${name}_bg.wasm`;

/** Panic messages name source files. These flags keep the folders of the building machine out of them. */
function remapFlags(packages) {
  const registries = packages
    .filter(({ source }) => source)
    .map(({ manifest_path }) => dirname(dirname(manifest_path)));
  return [
    `${process.cwd()}=.`,
    `${output("rustc", ["--print", "sysroot"])}=rust`,
    ...[...new Set(registries)].map((folder) => `${folder}=crates`),
  ].map((rule) => `--remap-path-prefix=${rule}`);
}

/** Returns the bytes of each wasm, by name. */
export async function buildWasm(quick) {
  // Cargo keeps one set of features at a time, so it would build them all again even if nothing has changed.
  const stamp = `${quick ? "quick" : "full"} ${output("rustc", ["--version"])} ${sourcesHash(RUST_SOURCES)}`;
  if (!existsSync(STAMP) || readFileSync(STAMP, "utf8") !== stamp) {
    rmSync(STAMP, { force: true });
    compile(quick);
    await writeConstants();
    writeFileSync(STAMP, stamp);
  }
  return Object.fromEntries(Object.keys(WASMS).map((name) => [name, readFileSync(wasmPath(name))]));
}

function compile(quick) {
  installWasmTarget();
  const metadata = output("cargo", ["metadata", "--format-version=1", "--filter-platform", WASM_TARGET]);
  const { packages, target_directory } = JSON.parse(metadata);
  const bindgen = installWasmBindgen(packages.find(({ name }) => name === "wasm-bindgen").version);

  // This variable outranks a user's RUSTFLAGS, which would displace .cargo/config.toml and so drop SIMD.
  const common = ["-C", "target-feature=+simd128", ...(quick ? [] : remapFlags(packages))];
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: common.join("\x1f") };
  for (const [name, { feature, profile, flags, passes }] of Object.entries(WASMS)) {
    const library = ["--lib", "--no-default-features", `--features=${feature}`, `--target=${WASM_TARGET}`];
    // Only as a lone cdylib does the library get link-time optimization.
    const optimized = ["rustc", ...library, `--profile=${profile}`, "--crate-type=cdylib", "--", ...flags];
    run("cargo", quick ? ["build", ...library] : optimized, { env });
    const compiled = join(target_directory, WASM_TARGET, quick ? "debug" : profile, "pointgrade.wasm");
    run(bindgen, [compiled, "--target=web", "--omit-default-module-path", "--out-dir", FOLDER, "--out-name", name]);
    const wasm = wasmPath(name);
    if (!quick) run("npx", ["wasm-opt", ...passes, "--strip-debug", "--strip-producers", wasm, "-o", wasm]);
  }
}

/** Asks the wasm for the names and numbers that the scripts share with it. */
async function writeConstants() {
  const wasm = await import(pathToFileURL(resolve(FOLDER, "results.js")));
  wasm.initSync({ module: readFileSync(wasmPath("results")) });
  const constants = Object.entries(JSON.parse(wasm.constants()));
  const lines = (write) => constants.map(([name, value]) => write(name, JSON.stringify(value))).join("");
  writeFileSync(
    `${FOLDER}/constants.js`,
    lines((name, json) => `export const ${name} = ${json};\n`),
  );
  // JSON is also the spelling of its own literal type.
  writeFileSync(
    `${FOLDER}/constants.d.ts`,
    lines((name, json) => `export declare const ${name}: ${json};\n`),
  );
}
