"""Times each reader against the usual Python one: readers.py [POINTS].

It writes its own files. Both sides are calls in one running Python, which give positions and colors.
It needs `pip install . "laspy[lazrs]" pypcd4 DracoPy pye57`.
"""

import statistics
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path

import DracoPy
import laspy
import numpy as np
import pointgrade
import pye57
import pypcd4
from numpy.typing import NDArray

RUNS = 7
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


def milliseconds(read: Callable[[Path], object], path: Path) -> float:
    times = []
    for _ in range(RUNS):
        start = time.perf_counter()
        read(path)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times)


def main(count: int) -> None:
    xyz, rgb = terrain(count)
    print("\n| File | `pointgrade.read`, ms | Python's reader | Its call, ms |\n|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for name, write, peer, read in CASES:
            path = Path(folder, name)
            write(path, xyz, rgb)
            found = pointgrade.read(path).positions
            if len(found) != count or not np.allclose(found.max(axis=0), xyz.max(axis=0), atol=0.01):
                sys.exit(f"{name} was misread")
            ours, theirs = milliseconds(pointgrade.read, path), milliseconds(read, path)
            print(f"| {name} | {ours:.1f} | {peer} | {theirs:.1f} |", flush=True)


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 1_000_000)
