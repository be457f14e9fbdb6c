"""Writes the benchmark's awkward clouds: shapes.py DATA DEST. Prints each case's name and two paths as JSON."""

import json
import sys
from collections.abc import Callable
from pathlib import Path

import numpy as np

ROW = np.dtype([("xyz", "<f4", 3), ("rgb", "u1", 3)])
END = b"end_header\n"
ROUND = 500_000  # Points in a sphere, a ball or a cylinder.

Pair = tuple[np.ndarray | Path, np.ndarray | Path]


def read(path: Path) -> np.ndarray:
    return np.frombuffer(path.read_bytes().split(END, 1)[1], ROW)


def write(path: Path, rows: np.ndarray) -> None:
    lines = ["ply", "format binary_little_endian 1.0", f"element vertex {len(rows)}"]
    lines += [f"property float {axis}" for axis in "xyz"]
    lines += [f"property uchar {channel}" for channel in ("red", "green", "blue")]
    path.write_bytes("\n".join(lines).encode() + b"\n" + END + rows.tobytes())


def placed(rows: np.ndarray, xyz: np.ndarray) -> np.ndarray:
    rows = rows.copy()
    rows["xyz"] = xyz
    return rows


def main(data: Path, dest: Path) -> None:
    random = np.random.default_rng(1)
    original, decoded = data / "bench/reference.ply", data / "bench/distorted.ply"
    a, b = read(original), read(decoded)

    def jittered(rows: np.ndarray, sigma: float) -> np.ndarray:
        return placed(rows, rows["xyz"] + random.normal(0, sigma, (len(rows), 3)))

    def scan(name: str) -> Pair:
        rows = read(data / f"clouds/{name}.ply")
        return rows, jittered(rows, np.ptp(rows["xyz"], axis=0).max() / 2000)

    def flat(rows: np.ndarray) -> np.ndarray:
        return placed(rows, random.random((len(rows), 3)) * [900, 900, 0])

    def uneven(rows: np.ndarray) -> np.ndarray:
        """Half of the points are drawn into a knot a hundredth of the size."""
        knot = (np.arange(len(rows)) % 2 == 0)[:, None]
        return placed(rows, np.where(knot, rows["xyz"] / 100 + a["xyz"][len(a) // 2], rows["xyz"]))

    def top(rows: np.ndarray) -> np.ndarray:
        return rows[rows["xyz"][:, 1] >= np.sort(a["xyz"][:, 1])[-30_000]]

    def tenfold(rows: np.ndarray) -> np.ndarray:
        return np.concatenate([placed(rows, rows["xyz"] + [i % 4 * 512, 0, i // 4 * 512]) for i in range(10)])

    def dressed(xyz: np.ndarray) -> np.ndarray:
        return placed(a[: len(xyz)], xyz)

    def scaled(rows: np.ndarray, factor: float) -> np.ndarray:
        return placed(rows, rows["xyz"] * factor)

    def around_a_line() -> Pair:
        angle, height = random.random((2, ROUND)) * [[2 * np.pi], [400]]
        cylinder = np.c_[100 * np.cos(angle), 100 * np.sin(angle), height]
        return dressed(cylinder), dressed(np.c_[random.normal(0, 0.01, (ROUND, 2)), height])

    normal = random.normal(size=(ROUND, 3))
    sphere = dressed(100 * normal / np.linalg.norm(normal, axis=1, keepdims=True))
    ball = dressed(100 * normal * random.random((ROUND, 1)) ** 4)

    cases: dict[str, Callable[[], Pair]] = {
        "benchmark pair": lambda: (original, decoded),
        "ASCII reference": lambda: (data / "bench/reference_ascii.ply", decoded),
        "30,000 points": lambda: (top(a), top(b)),
        "ten times the points": lambda: (tenfold(a), tenfold(b)),
        "statue": lambda: scan("statue"),
        "room": lambda: scan("room"),
        "aerial": lambda: scan("aerial"),
        "heavy noise": lambda: (original, data / "rated/loot/SJTU_GN_6.ply"),
        "2% of the points": lambda: (original, data / "rated/loot/ICIP20_GPCC_OCT_PRED_r01.ply"),
        "shuffled rows": lambda: (random.permutation(a), random.permutation(b)),
        "flat": lambda: (flat(a), flat(b)),
        "one far outlier": lambda: (original, np.concatenate([b, placed(b[:1], [1e9, 1e9, 1e9])])),
        "half missing": lambda: (original, b[b["xyz"][:, 1] < np.median(b["xyz"][:, 1])]),
        "a million copies": lambda: (original, np.concatenate([b, np.repeat(b[:1], 1_000_000)])),
        "very uneven": lambda: (uneven(a), uneven(b)),
        "far apart": lambda: (original, placed(b, b["xyz"] + [3000, 2000, 5000])),
        "a ball, densest at its center": lambda: (ball, jittered(ball, 0.001)),
        "a sphere, at 0.001 of its scale": lambda: (sphere, scaled(sphere, 0.001)),
        "a sphere, at 1,000 times its scale": lambda: (sphere, scaled(sphere, 1000)),
        "a cloud at a sphere's center": lambda: (sphere, dressed(normal / 10)),
        "a line in a cylinder": around_a_line,
    }
    dest.mkdir(parents=True, exist_ok=True)
    paths: dict[str, list[str]] = {}
    for number, (name, make) in enumerate(cases.items()):
        paths[name] = []
        for side, cloud in zip("ab", make(), strict=True):
            path = cloud if isinstance(cloud, Path) else dest / f"{number}{side}.ply"
            if not isinstance(cloud, Path):
                write(path, cloud)
            paths[name].append(str(path))
    print(json.dumps(paths))


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
