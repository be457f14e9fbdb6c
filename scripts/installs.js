// Installs pointgrade in each documented way, outside the checkout, and scores a pair with each.
// It takes the files as they stand, committed or not. With --debug, Cargo builds without optimization.
import { cpSync, existsSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { isCurrent } from "./build/sources.js";
import { fail, output, run } from "./setup.js";

if (!isCurrent()) run(process.execPath, ["scripts/build.js"]);

const debug = process.argv.includes("--debug");
const { name, version } = JSON.parse(readFileSync("package.json"));
const scratch = mkdtempSync(join(tmpdir(), "pointgrade-installs-"));
process.on("exit", () => rmSync(scratch, { recursive: true, force: true }));
// One folder for all the builds, so that the dependencies compile once.
const target = resolve("target/installs");
process.env.CARGO_TARGET_DIR = target;

const clone = join(scratch, "clone");
const files = output("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split("\0");
for (const path of [...files.filter(existsSync), "pkg"]) cpSync(path, join(clone, path), { recursive: true });
process.chdir(clone);
run("git", ["init", "--quiet"]);
run("git", ["add", "--all"]);
run("git", ["-c", "user.name=test", "-c", "user.email=test@example.com", "commit", "--quiet", "--message=Test"]);

const pair = ["reference.ply", "distorted.ply"].map((file) => join(clone, "examples/clouds", file));
let first;

/** Runs `install` in an empty folder. It returns a score, which must be that of the first install. */
function check(way, install) {
  console.log(`\n> ${way}`);
  process.chdir(mkdtempSync(join(scratch, "user-")));
  const score = install();
  first ??= score;
  if (!(score >= 1 && score <= 5 && Math.abs(score - first) < 0.01)) fail(`${way} scored ${score}, not ${first}`);
  console.log(`${way}: ${score.toFixed(2)}`);
}

function cargoInstall(...source) {
  run("cargo", ["install", "--quiet", "--root", ".", ...source, ...(debug ? ["--debug"] : [])]);
  return JSON.parse(output(resolve("bin", name), ["score", ...pair, "--json"])).score;
}

function npmInstall(source) {
  // npm's users need no Rust, so each of its programs fails here.
  mkdirSync("no-rust");
  for (const program of ["cargo", "rustc", "rustup"]) writeFileSync(`no-rust/${program}`, "exit 1", { mode: 0o755 });
  writeFileSync("package.json", '{"type": "module"}');
  run("npm", ["install", source], { env: { ...process.env, PATH: resolve("no-rust") + delimiter + process.env.PATH } });
  cpSync(join(clone, "examples/embed/node.js"), "node.js");
  return Number(output(process.execPath, ["node.js", ...pair]));
}

/** `source` gives what to install, and may run pip to make it. The package's command must give the same score. */
function pipInstall(source) {
  const onWindows = process.platform === "win32";
  run(onWindows ? "python" : "python3", ["-m", "venv", "venv"]);
  const program = (command) => resolve("venv", onWindows ? "Scripts" : "bin", command);
  const env = { ...process.env, ...(debug && { MATURIN_PEP517_ARGS: "--profile dev" }) };
  const pip = (...args) => run(program("python"), ["-m", "pip", "--quiet", ...args], { env });
  pip("install", source(pip));

  const script = "import sys, pointgrade; print(pointgrade.score(*sys.argv[1:]).score)";
  const score = Number(output(program("python"), ["-c", script, ...pair]));
  const command = JSON.parse(output(program(name), ["score", ...pair, "--json"])).score;
  if (command !== score) fail(`The package's command scored ${command}, and its function ${score}`);
  return score;
}

/** The first example of the crate's documentation, as a program. */
function documentedExample() {
  const documentation = readFileSync(join(clone, "src/lib.rs"), "utf8").replace(/^\/\/! ?/gm, "");
  const code = documentation.match(/^```.*\n([^`]+)^```/m)[1].replace(/^# ?/gm, "");
  return code.includes("fn main") ? code : `fn main() -> Result<(), Box<dyn std::error::Error>> {\n${code}}`;
}

check("npm install of the packed tarball", () => {
  run("npm", ["pack", "--silent", clone]);
  return npmInstall(`./${name}-${version}.tgz`);
});
check("npm install from git", () => npmInstall(`git+${pathToFileURL(clone)}`));
check("cargo install from the path", () => cargoInstall("--path", clone));
check("cargo install from git", () => cargoInstall("--git", `${pathToFileURL(clone)}`, name));
check("cargo install of the packed crate", () => {
  run("cargo", ["package", "--quiet", "--no-verify"], { cwd: clone });
  run("tar", ["-xzmf", join(target, "package", `${name}-${version}.crate`)]);
  return cargoInstall("--path", `${name}-${version}`);
});
check("the crate as a library", () => {
  run("cargo", ["init", "--quiet", "--name", "example", "--vcs", "none"]);
  run("cargo", ["add", "--quiet", "--path", clone, name]);
  writeFileSync("src/main.rs", documentedExample());
  cpSync(join(clone, "examples/clouds"), ".", { recursive: true });
  return Number(output("cargo", ["run", "--quiet"]).match(/\d\.\d+/));
});
check("pip install of the clone", () => pipInstall(() => clone));
check("pip install from git", () => pipInstall(() => `git+${pathToFileURL(clone)}`));
check("pip install of a wheel", () =>
  pipInstall((pip) => {
    pip("wheel", "--no-deps", "--wheel-dir", "wheels", clone);
    return join("wheels", readdirSync("wheels")[0]);
  }),
);
