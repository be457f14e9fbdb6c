// Installs what the build and the tests need. Only Node's own modules are imported: this runs before `npm install`.
import { spawnSync } from "node:child_process";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const WASM_TARGET = "wasm32-unknown-unknown";

process.chdir(fileURLToPath(new URL("..", import.meta.url)));

export function fail(message) {
  console.error(message);
  process.exit(1);
}

/** Runs a program, and ends the script if it fails. */
export function run(program, args, options = {}) {
  // On Windows npm and npx are batch files, which only a shell starts.
  const shell = process.platform === "win32" && ["npm", "npx"].includes(program);
  const { error, status, stdout } = spawnSync(program, args, { stdio: "inherit", shell, ...options });
  if (error?.code === "ENOENT" && ["cargo", "rustc", "rustup"].includes(program)) {
    fail(`${program} was not found. Building needs Rust: install it from https://rustup.rs`);
  }
  if (status !== 0) fail(`Failed: ${program} ${args.join(" ")}${error ? `\n${error.message}` : ""}`);
  return stdout;
}

/** Runs a program, and returns what it printed. */
export function output(program, args) {
  return run(program, args, { stdio: ["ignore", "pipe", "inherit"], encoding: "utf8", maxBuffer: 2 ** 28 }).trim();
}

export function installPackages() {
  const lock = readFileSync("package-lock.json");
  const installed = "node_modules/.installed-lock.json";
  if (existsSync(installed) && lock.equals(readFileSync(installed))) return;
  run("npm", ["install", "--include=dev", "--no-save"]);
  writeFileSync(installed, lock);
}

export function installWasmTarget() {
  if (!existsSync(output("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]))) {
    run("rustup", ["target", "add", WASM_TARGET]);
  }
}

/** Returns the path of a wasm-bindgen of exactly this version, as the crate requires. */
export function installWasmBindgen(version) {
  const own = join("target", "tools", "bin", "wasm-bindgen");
  const matches = (program) => `${spawnSync(program, ["--version"]).stdout}`.trim().split(" ")[1] === version;
  const found = ["wasm-bindgen", own].find(matches);
  if (found) return found;
  const crate = `wasm-bindgen-cli@${version}`;
  run("cargo", ["install", crate, "--bin", "wasm-bindgen", "--locked", "--debug", "--root", "target/tools"]);
  return own;
}
