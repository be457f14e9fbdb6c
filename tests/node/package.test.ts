// What a full build leaves in pkg/, that package in someone's project, and `npm start`.
import assert from "node:assert/strict";
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { appendFileSync, cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { downloadSize } from "../../scripts/build/size.js";
import { isCurrent } from "../../scripts/build/sources.js";
import { folder, node, printed, write } from "./engine-support.ts";

const fullBuild = { skip: !isCurrent() && "pkg/ is not a full build of these sources" };

const project = join(folder, "project");
write("project/package.json", '{ "type": "module" }');
for (const name of ["package.json", "pkg"]) {
  cpSync(name, join(project, "node_modules/pointgrade", name), { recursive: true });
}

test("a PLY pair downloads at most 650 kB gzipped", fullBuild, () => {
  assert.ok(downloadSize().total <= 650_000, `${downloadSize().total} bytes`);
});

test("pkg/ names no folder of the machine that built it", fullBuild, () => {
  const paths = readdirSync("pkg", { recursive: true }).map((name) => join("pkg", name));
  for (const path of paths.filter((path) => statSync(path).isFile())) {
    const text = readFileSync(path, "latin1");
    for (const folder of [`${process.cwd()}/src`, "/.cargo/", "/.rustup/", "/registry/src/"]) {
      assert.ok(!text.includes(folder), `${folder} in ${path}`);
    }
  }
});

test("the wasm uses SIMD", fullBuild, async () => {
  const { default: binaryen } = await import("binaryen");
  const name = readdirSync("pkg").find((name) => /^engine-.*\.wasm$/.test(name));
  assert.ok(
    binaryen
      .readBinary(readFileSync(`pkg/${name}`))
      .emitText()
      .includes("f32x4.mul"),
  );
});

test("the types check in a strict project that has no other package", fullBuild, () => {
  cpSync("examples/embed/vite/main.ts", join(project, "main.ts"));
  write(
    "project/uses.ts",
    `import { PointGradeError, score } from "pointgrade";
    const result = await score("a.ply", "b.ply", { ignore: ["color"], align: true });
    export const codes: string[] = result.faults.map(({ code }) => code);
    export const feature: number = result.features["patch.forward.color.mean"];
    export const kindOf = (error: unknown) => error instanceof PointGradeError && error.kind;
    // @ts-expect-error
    score(1, 2);
    // @ts-expect-error
    score("a.ply", "b.ply", { ignore: ["taste"] });
    // @ts-expect-error
    export const text: string = result.score;
    // @ts-expect-error: the PSNR of no error is null.
    export const psnr: number = result.metrics.d1_psnr;
    // @ts-expect-error
    document.createElement("point-grade").layout = "upside-down";`,
  );
  for (const module of ["nodenext", "preserve"]) {
    const compilerOptions = { strict: true, noEmit: true, skipLibCheck: false, target: "es2022", module, types: [] };
    write("project/tsconfig.json", JSON.stringify({ compilerOptions }));
    const { status, stdout } = spawnSync(process.execPath, ["node_modules/typescript/bin/tsc", "--project", project]);
    assert.equal(status, 0, String(stdout));
  }
});

test("Node scores with no DOM, and then exits by itself", () => {
  const pair = ["reference", "distorted"].map((name) => join(process.cwd(), `examples/clouds/${name}.ply`));
  cpSync("examples/embed/node.js", join(project, "node.js"));
  const shown = Number(node(project, "node.js", ...pair).match(/\d\.\d+/)?.[0]);
  assert.ok(Math.abs(shown - printed(...pair).score) < 0.01);

  const failing = `const before = Object.keys(globalThis).length;
    const { score } = await import("pointgrade");
    await score(new Blob(["nothing"]), new Blob(["nothing"])).catch((error) => console.log(error.message));
    console.log("new globals: " + (Object.keys(globalThis).length - before));`;
  assert.match(node(project, "--input-type=module", "--eval", failing), /PLY.*\nnew globals: 0/s);
});

test("npm start needs no Rust and no install, until a source changes", fullBuild, async () => {
  const clone = join(folder, "clone");
  const tops = readdirSync(".").filter((name) => !["target", "node_modules", ".git", "fuzz"].includes(name));
  for (const name of tops) cpSync(name, join(clone, name), { recursive: true });
  const bare = { cwd: clone, env: { PATH: "", PORT: "0" }, encoding: "utf8" };

  const server = spawn(process.execPath, ["scripts/start.js"], { ...bare, stdio: ["ignore", "pipe", "inherit"] });
  try {
    const [address] = `${await once(server.stdout, "data")}`.match(/http:\S+/);
    assert.equal(await (await fetch(address)).text(), readFileSync("pkg/index.html", "utf8"));
    assert.equal((await fetch(`${address}..%2Fpackage.json`)).status, 404);
  } finally {
    server.kill();
  }

  appendFileSync(join(clone, "src/lib.rs"), "\n");
  const { stderr } = spawnSync(process.execPath, ["scripts/start.js"], { ...bare, timeout: 30_000 });
  assert.match(stderr, /does not match the sources/);
});
