// Compiles the crate to target/wasm/, where the scripts import it as "#wasm".
import { readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { installWasmBindgen, installWasmTarget, output, run, WASM_TARGET } from "../setup.js";

const WASM = "target/wasm/pointgrade_bg.wasm";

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

/** Returns the wasm's bytes. */
export function buildWasm(quick) {
  installWasmTarget();
  const metadata = output("cargo", ["metadata", "--format-version=1", "--filter-platform", WASM_TARGET]);
  const { packages, target_directory } = JSON.parse(metadata);
  const bindgen = installWasmBindgen(packages.find(({ name }) => name === "wasm-bindgen").version);

  // This variable outranks a user's RUSTFLAGS, which would displace .cargo/config.toml and so drop SIMD.
  const flags = ["-C", "target-feature=+simd128", ...(quick ? [] : remapFlags(packages))];
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  // Only as a lone cdylib does the library get link-time optimization.
  const command = quick ? ["build"] : ["rustc", "--release", "--crate-type=cdylib"];
  run("cargo", [...command, "--lib", "--no-default-features", "--target", WASM_TARGET], { env });

  const compiled = join(target_directory, WASM_TARGET, quick ? "debug" : "release", "pointgrade.wasm");
  run(bindgen, [compiled, "--target=web", "--omit-default-module-path", "--out-dir", dirname(WASM)]);
  if (!quick) run("npx", ["wasm-opt", "-O3", "--strip-debug", "--strip-producers", WASM, "-o", WASM]);
  return readFileSync(WASM);
}
