// Times whole processes: ours and the peers'.
import { spawnSync } from "node:child_process";

const PYKDTREE = `
import sys, numpy
from pykdtree.kdtree import KDTree
row = [("xyz", "<f4", 3), ("rgb", "u1", 3)]
a, b = (numpy.frombuffer(open(p, "rb").read().split(b"end_header\\n", 1)[1], row)["xyz"].copy() for p in sys.argv[1:])
KDTree(a).query(b), KDTree(b).query(a)`;

export const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

/** The median wall time in ms and the peak memory in MiB, through GNU time. */
function measure(runs, ...command) {
  const results = Array.from({ length: runs }, () => {
    const start = performance.now();
    const { status, stdout, stderr, error } = spawnSync("/usr/bin/time", ["-f", "%M", ...command], {
      encoding: "utf8",
      env: { ...process.env, QT_QPA_PLATFORM: "offscreen" },
    });
    if (status !== 0) throw new Error(`${command[0]} failed: ${error ?? stderr}`);
    return { ms: performance.now() - start, mib: Number(stderr.trim().split("\n").at(-1)) / 1024, stdout };
  });
  return { ...results[0], ms: median(results.map(({ ms }) => ms)), mib: Math.max(...results.map(({ mib }) => mib)) };
}

const PROGRAM = "target/release/pointgrade";

export function commandLine(runs, ...args) {
  const { stdout, ...cost } = measure(runs, PROGRAM, "score", "--json", ...args);
  const { reference, distorted, score } = JSON.parse(stdout.split("\n")[0]);
  return { ...cost, points: reference.points + distorted.points, score };
}

/** MPEG's metrics with color and Hausdorff, at the benchmark pair's peak. */
export const pcError = (runs, [reference, distorted]) =>
  measure(runs, PROGRAM, "pc-error", "-a", reference, "-b", distorted, "-c", "1", "-d", "1", "-r", "1023");

/** Curvature, roughness and distances one way, at CloudCompare's own automatic radius for the benchmark pair. */
export function cloudCompare(runs, [reference, distorted]) {
  const work = ["-CURV", "MEAN", "1.9777", "-ROUGH", "1.9777", "-C2C_DIST"];
  return measure(runs, "CloudCompare", "-SILENT", "-AUTO_SAVE", "OFF", "-O", reference, "-O", distorted, ...work);
}

/** Matches both ways, and nothing else. */
export const pykdtree = (runs, pair) => measure(runs, "python3", "-c", PYKDTREE, ...pair);
export const kiddo = (runs, pair) => measure(runs, "target/release/examples/kiddo", ...pair);
