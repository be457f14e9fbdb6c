// Compiles the crate to target/wasm/, where the scripts import it as "#wasm", "#readers" and "#constants".
import { existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { installWasmBindgen, installWasmTarget, output, run, WASM_TARGET } from "../setup.js";
import { RUST_SOURCES, sourcesHash } from "./sources.js";

const FOLDER = "target/wasm";
const STAMP = `${FOLDER}/built-from`;
/** The readers of the formats other than PLY are a wasm of their own, since few pairs need them. */
const WASMS = {
  pointgrade: { features: [], passes: ["-Oz", "--reorder-functions-by-name"] },
  readers: { features: ["--features=formats"], passes: ["-O3"] },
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
  // Cargo keeps one set of features at a time, so it would build both again even if nothing has changed.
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
  const flags = ["-C", "target-feature=+simd128", ...(quick ? [] : remapFlags(packages))];
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  for (const [name, { features, passes }] of Object.entries(WASMS)) {
    // Only as a lone cdylib does the library get link-time optimization.
    const command = quick ? ["build"] : ["rustc", "--release", "--crate-type=cdylib"];
    const compiled = join(target_directory, WASM_TARGET, quick ? "debug" : "release", "pointgrade.wasm");
    run("cargo", [...command, "--lib", "--no-default-features", ...features, "--target", WASM_TARGET], { env });
    run(bindgen, [compiled, "--target=web", "--omit-default-module-path", "--out-dir", FOLDER, "--out-name", name]);
    const wasm = wasmPath(name);
    if (!quick) run("npx", ["wasm-opt", ...passes, "--strip-debug", "--strip-producers", wasm, "-o", wasm]);
  }
}

/** Asks the wasm for the names and numbers that the scripts share with it. */
async function writeConstants() {
  const wasm = await import(pathToFileURL(resolve(FOLDER, "pointgrade.js")));
  wasm.initSync({ module: readFileSync(wasmPath("pointgrade")) });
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
