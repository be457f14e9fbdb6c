"""Times each reader against the usual Python one: readers.py POINTGRADE [POINTS].

It writes its own files. Ours is the whole of `pointgrade info`, which also starts a process, finds duplicates and
measures the cloud. Theirs is the call that gives positions and colors, in a Python that is already running; the last
column has what starting Python and importing the reader add.
It needs `pip install "laspy[lazrs]" pypcd4 DracoPy pye57`.
"""

import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import cache, partial
from pathlib import Path

import DracoPy
import laspy
import numpy as np
import pye57
import pypcd4
from numpy.typing import NDArray

RUNS = 3
Floats = NDArray[np.float64]
Bytes = NDArray[np.uint8]


def terrain(count: int) -> tuple[Floats, Bytes]:
    """Hills in scan order, in millimeter steps."""
    random = np.random.default_rng(1)
    x, y = np.divmod(np.arange(count), 1000) + random.normal(0, 0.2, (2, count))
    z = 30 * np.sin(x / 70) * np.cos(y / 90) + random.normal(0, 0.1, count)
    shade = 128 + 3 * z[:, None] * [1, 0.5, -1] + random.normal(0, 4, (count, 3))
    return (np.column_stack([x, y, z]) / 10).round(3), shade.clip(0, 255).astype(np.uint8)


def write_las(path: Path, xyz: Floats, rgb: Bytes, point_format: int) -> None:
    las = laspy.create(point_format=point_format)
    las.header.scales = np.full(3, 0.001)
    las.x, las.y, las.z = xyz.T
    las.red, las.green, las.blue = rgb.T.astype(np.uint16) * 257
    las.write(path)


def write_pcd(path: Path, xyz: Floats, rgb: Bytes, encoding: str) -> None:
    rows = np.column_stack([xyz.astype(np.float32), pypcd4.PointCloud.encode_rgb(rgb)])
    cloud = pypcd4.PointCloud.from_xyzrgb_points(rows)
    cloud.save(path, pypcd4.Encoding(encoding))


def write_draco(path: Path, xyz: Floats, rgb: Bytes) -> None:
    path.write_bytes(DracoPy.encode(xyz, colors=rgb, quantization_bits=14, compression_level=7))


def write_e57(path: Path, xyz: Floats, rgb: Bytes) -> None:
    names = ["cartesianX", "cartesianY", "cartesianZ", "colorRed", "colorGreen", "colorBlue"]
    with pye57.E57(str(path), mode="w") as file:
        file.write_scan_raw({name: column.copy() for name, column in zip(names, [*xyz.T, *rgb.T], strict=True)})


def write_text(path: Path, xyz: Floats, rgb: Bytes) -> None:
    np.savetxt(path, np.column_stack([xyz, rgb]), "%.3f %.3f %.3f %d %d %d")


def write_npy(path: Path, xyz: Floats, rgb: Bytes) -> None:
    np.save(path, np.column_stack([xyz, rgb]).astype(np.float32))


def write_sweep(path: Path, xyz: Floats, rgb: Bytes) -> None:
    np.column_stack([xyz, rgb[:, 0] / 255]).astype(np.float32).tofile(path)


def read_las(path: Path) -> object:
    las = laspy.read(path)
    return las.xyz, np.column_stack([las.red, las.green, las.blue])


def read_pcd(path: Path) -> object:
    cloud = pypcd4.PointCloud.from_path(path)
    return cloud.numpy(("x", "y", "z")), cloud.decode_rgb(cloud.pc_data["rgb"].copy())


def read_draco(path: Path) -> object:
    cloud = DracoPy.decode(path.read_bytes())
    return cloud.points, cloud.colors


def read_e57(path: Path) -> object:
    with pye57.E57(str(path)) as file:
        return file.read_scan(0, colors=True, ignore_missing_fields=True)


CASES: list[tuple[str, Callable[[Path, Floats, Bytes], None], str, Callable[[Path], object]]] = [
    ("format-3.las", partial(write_las, point_format=3), "laspy", read_las),
    ("format-3.laz", partial(write_las, point_format=3), "laspy", read_las),
    ("format-7.laz", partial(write_las, point_format=7), "laspy", read_las),
    ("ascii.pcd", partial(write_pcd, encoding="ascii"), "pypcd4", read_pcd),
    ("binary.pcd", partial(write_pcd, encoding="binary"), "pypcd4", read_pcd),
    ("compressed.pcd", partial(write_pcd, encoding="binary_compressed"), "pypcd4", read_pcd),
    ("kd-tree.drc", write_draco, "DracoPy", read_draco),
    ("scan.e57", write_e57, "pye57", read_e57),
    ("text.xyz", write_text, "numpy.loadtxt", np.loadtxt),
    ("array.npy", write_npy, "numpy.load", np.load),
    ("sweep.bin", write_sweep, "numpy.fromfile", partial(np.fromfile, dtype=np.float32)),
]


def cpu_seconds() -> float:
    usages = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    return sum(usage.ru_utime + usage.ru_stime for usage in usages)


def timed(work: Callable[[], object]) -> str:
    """The least wall and processor times of a few runs, in milliseconds."""
    walls, cpus = [], []
    for _ in range(RUNS):
        wall, cpu = time.perf_counter(), cpu_seconds()
        work()
        walls.append(time.perf_counter() - wall)
        cpus.append(cpu_seconds() - cpu)
    return f"{1000 * min(walls):.0f} ({1000 * min(cpus):.0f})"


@cache
def start_time(module: str) -> str:
    return timed(partial(subprocess.check_call, [sys.executable, "-c", f"import {module}"]))


def main(program: str, count: int) -> None:
    xyz, rgb = terrain(count)
    print("| File | pointgrade info, ms (CPU) | Python's reader | ms (CPU) | Its start |\n|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, write, peer, read in CASES:
            path = Path(folder, name)
            write(path, xyz, rgb)
            info = partial(subprocess.check_output, [program, "info", path, "--json"])
            found = json.loads(info())
            if found["points"] != count or not np.allclose(found["max"], xyz.max(axis=0), atol=0.01):
                sys.exit(f"{name} was misread: {found}")
            start = start_time(peer.partition(".")[0])
            print(f"| {name} | {timed(info)} | {peer} | {timed(partial(read, path))} | {start} |", flush=True)


if __name__ == "__main__":
    main(sys.argv[1], int(sys.argv[2]) if len(sys.argv) > 2 else 1_000_000)
