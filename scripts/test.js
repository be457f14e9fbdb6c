// All set-up, a build, then lints, type checks and every test. With --quick, only what takes seconds.
import { spawnSync } from "node:child_process";
import { existsSync, readdirSync } from "node:fs";
import { findChromium, findFirefox, findWebKitDriver } from "./browsers.js";
import { isCurrent } from "./build/sources.js";
import { fail, installPackages, run, WASM_TARGET } from "./setup.js";

const { POINTGRADE_DATA, POINTGRADE_SHARED } = process.env;
const hasData = Boolean(POINTGRADE_DATA && POINTGRADE_SHARED);
const hasProgram = (...command) => spawnSync(command[0], command.slice(1)).status === 0;

function step(command, variables = {}) {
  console.log(`\n> ${command}`);
  const [program, ...args] = command.split(" ");
  run(program, args, { env: { ...process.env, ...variables } });
}

function checkFormat() {
  if (!hasProgram("cargo", "fmt", "--version")) step("rustup component add rustfmt");
  step("cargo fmt --check");
  step("npx biome check --error-on-warnings");
}

function testInNode() {
  // Node 20 expands no wildcard itself.
  const files = readdirSync("tests/node").filter((name) => name.endsWith(".test.ts"));
  step(`node --import tsx --test --test-reporter=spec ${files.map((name) => `tests/node/${name}`).join(" ")}`);
}

function quickTests() {
  delete process.env.POINTGRADE_DATA;
  delete process.env.POINTGRADE_SHARED;
  checkFormat();
  step("cargo test --tests --quiet");
  // `tsc` needs the wasm's types, which a clone lacks.
  if (!isCurrent() || !existsSync("target/wasm")) step("node scripts/build.js --quick");
  step("npx tsc");
  testInNode();
}

function allTests() {
  if (!findChromium()) {
    fail("No browser to test in: install Chromium (apt install chromium), or set CHROMIUM to its path.");
  }
  checkFormat();
  step("node scripts/build.js");
  step("npx tsc");

  if (!hasProgram("cargo", "clippy", "--version")) step("rustup component add clippy");
  step("cargo clippy --all-targets --features python -- -D warnings");
  for (const features of ["web-engine,web-view,web-results", "formats"]) {
    step(`cargo clippy --lib --no-default-features --features ${features} --target ${WASM_TARGET} -- -D warnings`);
  }
  step("cargo doc --no-deps --lib", { RUSTDOCFLAGS: "-D warnings" });
  step("cargo test --doc");
  step(hasData ? "cargo test --tests -- --include-ignored" : "cargo test --tests");

  step("node scripts/python.js");
  testInNode();
  step("npx playwright test");

  const needs = [
    [hasData, "tests that need outside data or programs, because POINTGRADE_DATA or POINTGRADE_SHARED is not set"],
    [findFirefox(), "tests in Firefox, which is not installed"],
    [findWebKitDriver(), "tests in WebKit, which is not installed"],
  ];
  for (const [present, tests] of needs) if (!present) console.log(`Skipped the ${tests}. See docs/development.md.`);
}

installPackages();
if (process.argv.includes("--quick")) quickTests();
else allTests();
