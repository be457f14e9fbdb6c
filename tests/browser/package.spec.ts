// What a full build leaves in pkg/, and `npm start`.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { downloadSize } from "../../scripts/build/size.js";
import { isCurrent } from "../../scripts/build/sources.js";
import { expect, test } from "./support/index.ts";

test.beforeEach(() => expect(isCurrent(), "pkg/ is a full build of these sources").toBe(true));

test("the whole download is at most 600 kB gzipped", () => {
  expect(downloadSize().total).toBeLessThanOrEqual(600_000);
});

test("pkg/ names no folder of the machine that built it", () => {
  const paths = readdirSync("pkg", { recursive: true }).map((name) => join("pkg", name));
  for (const path of paths.filter((path) => statSync(path).isFile())) {
    const text = readFileSync(path, "latin1");
    for (const folder of [`${process.cwd()}/src`, "/.cargo/", "/.rustup/", "/registry/src/"]) {
      expect(text.includes(folder), `${folder} in ${path}`).toBe(false);
    }
  }
});

test("the wasm uses SIMD", async () => {
  const { default: binaryen } = await import("binaryen");
  const module = binaryen.readBinary(readFileSync(`pkg/${readdirSync("pkg").find((name) => name.endsWith(".wasm"))}`));
  expect(module.emitText().includes("f32x4.mul")).toBe(true);
});

test("npm start needs no Rust and no install, until a source changes", async ({ folder }) => {
  const tops = readdirSync(".").filter((name) => !["target", "node_modules", ".git", "fuzz"].includes(name));
  for (const name of tops) cpSync(name, join(folder, name), { recursive: true });
  const bare = { cwd: folder, env: { PATH: "", PORT: "0" }, encoding: "utf8" };

  const server = spawn(process.execPath, ["scripts/start.js"], { ...bare, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [address] = `${await once(server.stdout, "data")}`.match(/http:\S+/);
    expect(await (await fetch(address)).text()).toBe(readFileSync("pkg/index.html", "utf8"));
    expect((await fetch(`${address}..%2Fpackage.json`)).status).toBe(404);
  } finally {
    server.kill();
  }

  appendFileSync(join(folder, "src/lib.rs"), "\n");
  const { stderr } = spawnSync(process.execPath, ["scripts/start.js"], { ...bare, timeout: 30_000 });
  expect(stderr).toContain("does not match the sources");
});
