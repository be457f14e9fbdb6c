// Builds the Python package into a virtual environment under target/, then runs Ruff, mypy and pytest.
// Further arguments go to pytest.
import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { run } from "./setup.js";

const onWindows = process.platform === "win32";
const venv = resolve("target", "venv");
const wheels = join("target", "test-wheel");
const tool = (name, ...args) => run(join(venv, onWindows ? "Scripts" : "bin", name), args);
const pip = (...args) => tool("python", "-m", "pip", "--quiet", "--disable-pip-version-check", ...args);

const wanted = readFileSync("pyproject.toml");
const installed = join(venv, "installed.toml");
if (!existsSync(installed) || !wanted.equals(readFileSync(installed))) {
  run(onWindows ? "python" : "python3", ["-m", "venv", venv]);
  // Dependency groups came with this version.
  pip("install", "pip>=25.1");
  pip("install", "--group", "test");
  writeFileSync(installed, wanted);
}

tool("ruff", "format", "--check");
tool("ruff", "check");
tool("mypy");

// The tests run on an installed wheel, so they also find what it lacks.
rmSync(wheels, { recursive: true, force: true });
tool("maturin", "build", "--quiet", "--profile", "dev", "--out", wheels);
pip("install", "--force-reinstall", "--no-deps", join(wheels, readdirSync(wheels)[0]));
tool("pytest", "--quiet", "-rs", ...process.argv.slice(2));
