// All set-up, a build, then lints, type checks and every test.
import { spawnSync } from "node:child_process";
import { findChromium, findFirefox } from "./browsers.js";
import { fail, run, WASM_TARGET } from "./setup.js";

function step(command) {
  console.log(`\n> ${command}`);
  const [program, ...args] = command.split(" ");
  run(program, args);
}

step("node scripts/build.js");
for (const [command, component] of Object.entries({ fmt: "rustfmt", clippy: "clippy" })) {
  if (spawnSync("cargo", [command, "--version"]).status !== 0) step(`rustup component add ${component}`);
}

step("cargo fmt --check");
step("cargo clippy --all-targets -- -D warnings");
step(`cargo clippy --lib --no-default-features --target ${WASM_TARGET} -- -D warnings`);
step("npx biome check --error-on-warnings");
step("npx tsc");
step("cargo test");

if (!findChromium())
  fail("No browser to test in: install Chromium (apt install chromium), or set CHROMIUM to its path.");
step("npx playwright test");

const needs = [
  [process.env.POINTGRADE_DATA, "tests on real clouds, because POINTGRADE_DATA is not set"],
  [process.env.POINTGRADE_SHARED, "tests on outside files and tables, because POINTGRADE_SHARED is not set"],
  [findFirefox(), "test in Firefox, which is not installed"],
];
for (const [present, tests] of needs) if (!present) console.log(`Skipped the ${tests}. See docs/development.md.`);
