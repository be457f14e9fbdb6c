// `score()`, its options and its errors.
import assert from "node:assert/strict";
import { readFileSync, truncateSync } from "node:fs";
import { availableParallelism } from "node:os";
import { test } from "node:test";
import { PointGradeError, score } from "../../pkg/pointgrade.js";
import { listen, node, noisy, ply, printed, sphere, write } from "./engine-support.ts";

const reference = write("reference.ply", ply(sphere()));
const distorted = write("distorted.ply", ply(noisy(sphere())));
const fileOf = (path: string) => new File([readFileSync(path)], path.split(/[\\/]/).at(-1));
const header = (points: number) =>
  `ply\nformat binary_little_endian 1.0\nelement vertex ${points}\nproperty float x\nproperty float y\nproperty float z\nend_header\n`;

/** Logarithms and cube roots come from each platform's own library, so the last digits may differ. */
function assertAlike(actual, expected, path = "result") {
  if (typeof expected === "number") {
    assert.ok(Math.abs(actual - expected) <= 1e-6 * Math.max(1, Math.abs(expected)), `${path}: ${actual}, ${expected}`);
  } else if (expected && typeof expected === "object") {
    assert.deepEqual(Object.keys(actual), Object.keys(expected), path);
    for (const key of Object.keys(expected)) assertAlike(actual[key], expected[key], `${path}.${key}`);
  } else {
    assert.equal(actual, expected, path);
  }
}

/** The command line names a cloud by its path. */
const unnamed = ({ reference, distorted, ...rest }) => ({ ...rest, points: [reference.points, distorted.points] });

test("each option gives what the command line's gives, and changes the result", async () => {
  const rows = sphere().map(([x, y, z]) => `${x} ${y} ${z} 1 0 0`);
  const normals = write("normals.xyz", ["x y z nx ny nz", ...rows].join("\n"));
  const moved = write("moved.ply", ply(sphere().map(([x, ...rest]) => [x + 2, ...rest])));
  const wide = (name, points) => write(name, String(ply(points)).replaceAll("uchar", "ushort"));
  const cases = [
    [{ ignore: ["color"] }, ["--ignore", "color"]],
    [{ threshold: 0.5 }, ["--threshold", "0.5"]],
    [{ peak: 1023 }, ["--peak", "1023"]],
    [{ model: "local" }, ["--model", "local"]],
    [{ screen: 40 }, ["--screen", "40"]],
    [{ normals }, ["--normals", normals]],
    [{ align: true }, ["--align"], [reference, moved]],
    [{ colorBits: 10 }, ["--color-bits", "10"], [wide("a.ply", sphere()), wide("b.ply", noisy(sphere()))]],
  ];
  for (const [options, flags, pair = [reference, distorted]] of cases) {
    // One File throughout, so that a reference that was prepared under other options would show.
    const file = fileOf(pair[0]);
    const plain = await score(file, pair[1]);
    const result = await score(file, pair[1], options);
    assertAlike(unnamed(result), unnamed(printed(...pair, ...flags)), flags[0]);
    assert.notDeepEqual(result, plain, flags[0]);
  }
});

test("another format is scored against PLY, at survey coordinates too", async () => {
  const points = sphere().map(([x, y, z, ...color]) => [637_000 + x / 8, 4_850_000 + y / 8, z / 8, ...color]);
  const rows = points.map((point) => point.map((value, i) => (i < 3 ? value : Math.round(value))).join(" ")).join("\n");
  const [head] = String(ply(points)).replaceAll("float", "double").split("end_header");
  const result = await score(write("survey.ply", `${head}end_header\n${rows}\n`), write("survey.xyz", rows));
  assert.deepEqual([result.score, result.metrics.d1_mse, result.metrics.y_mse], [5, 0, 0]);
});

test("a file of another format is read although its name ends in .ply", async () => {
  const rows = sphere().map(([x, y, z]) => `${x} ${y} ${z}`);
  const counts = `WIDTH ${rows.length}\nHEIGHT 1\nPOINTS ${rows.length}`;
  const pcd = `VERSION 0.7\nFIELDS x y z\nSIZE 4 4 4\nTYPE F F F\nCOUNT 1 1 1\n${counts}\nDATA ascii\n${rows.join("\n")}\n`;
  const result = await score(new File([pcd], "misnamed.ply"), new File([pcd], "cloud.pcd"));
  assert.deepEqual([result.score, result.reference.points], [5, rows.length]);
});

test("large clouds of other sizes, sent in each other's arrays, keep their results", async () => {
  const clouds = [100_000, 130_000, 110_000].map((count) => write(`${count}.ply`, ply(noisy(sphere(count)))));
  for (const [index, cloud] of clouds.entries()) {
    const pair = [cloud, clouds[(index + 1) % clouds.length]];
    assertAlike((await score(...pair)).metrics, printed(...pair).metrics);
  }
});

test("calls made together keep their own references, and a bad file spoils only its own", async () => {
  const references = [6000, 9000].map((count) => write(`${count}.ply`, ply(sphere(count))));
  const decodes = [0.5, 1, 2].map((position) => write(`${position}.ply`, ply(noisy(sphere(), { position }))));
  const bad = write("bad.ply", "not a cloud");
  const jobs = [0, 0, 1, 0, 1, 1, 0, 0, 1, 0].map((which, i) => ({ which, decode: i % 4 ? decodes[i % 3] : bad }));
  const files = references.map(fileOf);
  const settled = await Promise.allSettled(jobs.map(({ which, decode }) => score(files[which], decode)));
  for (const [i, { which, decode }] of jobs.entries()) {
    if (decode === bad) assert.equal(settled[i].reason.file, "bad.ply");
    else assertAlike(settled[i].value.score, printed(references[which], decode).score);
  }
});

test("maps follow the file's finite points, duplicates included", async () => {
  const points = noisy(sphere(20_000), { where: ([x]) => x > 60 });
  const pair = [write("a.ply", ply(sphere(20_000))), write("b.ply", ply([[NaN, 0, 0, 0, 0, 0], ...points, points[7]]))];
  const { maps, pointMaps } = await score(...pair, { maps: true, pointMaps: true });
  const { patch } = maps.backward;
  const overall = Array.from(patch, (index) => maps.backward.overall[index]);
  assert.equal(patch.length, 20_001);
  assert.equal(patch.at(-1), patch[7]);
  const [damaged, intact] = [(_, i) => points[i]?.[0] > 85, (_, i) => points[i]?.[0] < -60];
  assert.ok(Math.min(...overall.filter(damaged)) > 0.05);
  assert.ok(Math.max(...overall.filter(intact)) < 0.005);
  const { quality } = pointMaps.backward;
  assert.equal(quality.length, 20_001);
  assert.ok(Math.max(...quality.filter(damaged)) < Math.min(...quality.filter(intact)));
});

test("clouds that would choose different origins are measured from the reference's", async () => {
  const moved = (by) => ply(sphere().map(([x, ...rest]) => [x + by, ...rest]));
  const { metrics } = await score(moved(1e6), moved(1e6 + 9000));
  assert.ok(Math.abs(metrics.hausdorff - 9000) < 5);
});

test("an abort rejects with its reason, progress only rises, and the next call works", async () => {
  const [controller, fractions] = [new AbortController(), []];
  const onProgress = ({ stage }) => stage === "comparing" && controller.abort("enough");
  assert.equal(await score(reference, distorted, { signal: controller.signal, onProgress }).catch((e) => e), "enough");
  await score(reference, distorted, { onProgress: ({ fraction }) => fractions.push(fraction) });
  const sorted = fractions.toSorted((a, b) => a - b);
  assert.deepEqual(fractions, sorted);
  assert.deepEqual([fractions[0], fractions.at(-1)], [0, 1]);
});

test("an error has its kind, and says which input is at fault even if both have one name", async () => {
  const [good, bad] = [new File([ply(sphere())], "a.ply"), new File(["ply\nformat"], "a.ply")];
  const cases = [
    [[bad, good], { kind: "file", file: "a.ply", input: "reference" }],
    [[good, bad], { kind: "file", file: "a.ply", input: "distorted" }],
    [[good, good, { normals: bad }], { kind: "file", file: "a.ply", input: "normals" }],
    [[good, "missing.ply"], { kind: "unreadable", file: "missing.ply", input: "distorted" }],
    [[good, good, { model: new File(["{}"], "m.json") }], { kind: "model", file: "m.json", input: "model" }],
    [[good, good, { model: "nonsense" }], { kind: "option", message: /nonsense/ }],
    [[good, good, { peak: -1 }], { kind: "option", message: /peak/ }],
    [[good, good, { colorBits: 99 }], { kind: "option", message: /color bits/ }],
    [[good, good, { ignore: ["taste"] }], { kind: "option", message: /taste/ }],
    [[good, 7], { kind: "option", message: /distorted.*Number/ }],
  ];
  for (const [args, expected] of cases) {
    await assert.rejects(score(...args), expected);
    await assert.rejects(score(...args), PointGradeError);
  }
});

test("a panic is reported with its cause", async () => {
  const wasm = await import("#engine");
  wasm.initSync({ module: readFileSync("target/wasm/engine_bg.wasm") });
  assert.throws(() => new wasm.Store().points(1), { kind: "internal", message: /scoring\.rs.*this worker holds/s });
});

test("a queued call opens nothing until its turn", async (t) => {
  const bytes = ply(sphere(1500));
  let [asked, done, mostAhead] = [0, 0, 0];
  const origin = await listen(t, (_, response) => {
    mostAhead = Math.max(mostAhead, ++asked - done);
    response.end(bytes);
  });
  await Promise.all(Array.from({ length: 80 }, () => score(bytes, `${origin}/b.ply`).then(() => done++)));
  assert.equal(asked, 80);
  assert.ok(mostAhead <= Math.min(availableParallelism(), 8), `${mostAhead} files were open at once`);
});

test("a path past a limit is refused from its start", async () => {
  // Sparse files, which take no room. Node could not even read the second whole.
  for (const [points, size, message] of [
    [20_000_000, 240e6, /20000000 points, over the limit/],
    [1000, 5e9, /5000000000 bytes, over the limit/],
  ]) {
    const path = write("huge.ply", header(points));
    truncateSync(path, size);
    await assert.rejects(score(reference, path), { file: "huge.ply", message });
  }
});

test("a URL past a limit is refused before it ends", async (t) => {
  // Each answer stalls after its start, so only a refusal can end the call.
  const origin = await listen(t, ({ url }, response) => {
    if (url === "/long.ply") response.setHeader("content-length", 5e9);
    response.write(header(url === "/long.ply" ? 1000 : 20_000_000));
    response.write(Buffer.alloc(2 ** 20));
  });
  await assert.rejects(score(reference, `${origin}/long.ply`), { message: /long\.ply.*bytes, over the limit/ });
  await assert.rejects(score(reference, `${origin}/many.ply`), { message: /many\.ply.*points, over the limit/ });
});

test("a large file that comes in pieces, with no stated length, is not taken for a truncated one", async (t) => {
  const bytes = ply(sphere(40_000));
  assert.ok(bytes.length > 2 * 2 ** 20);
  const origin = await listen(t, (_, response) => {
    response.write(bytes);
    response.end();
  });
  assert.equal((await score(bytes, `${origin}/a.ply`)).score, 5);
});

test("a global Worker does not make Node a browser, and a Node that is too old is told so", () => {
  const script = (prelude) => `${prelude};
    const { score } = await import("./pkg/pointgrade.js");
    const path = ${JSON.stringify(reference)};
    console.log(await score(path, path).then(({ score }) => score, (error) => error.kind + " " + error.message));`;
  const run = (prelude) => node(".", "--input-type=module", "--eval", script(prelude));
  assert.equal(run("globalThis.Worker = class {}").trim(), "5");
  assert.match(run("delete process.getBuiltinModule"), /^platform .*22\.3/);
});
