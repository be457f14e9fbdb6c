import sysconfig
from pathlib import Path

import numpy as np
import pytest


def hills(seed, count=3000, noise=0.0):
    """Distinct points of a colored, hilly sheet, as an array of shape (n, 6)."""
    random = np.random.default_rng(seed)
    x, y = random.uniform(0, 60, (2, count))
    z = 9 + 6 * np.sin(x / 9) * np.cos(y / 7) + random.normal(0, noise, count)
    colors = np.column_stack([x * 4, y * 4, random.uniform(90, 130, count)]).round()
    return np.column_stack([x, y, z, colors]).astype(np.float32)


def write_ply(path, rows, extra=("red", "green", "blue")):
    kind = "uchar" if "red" in extra else "float"
    header = ["ply", "format ascii 1.0", f"element vertex {len(rows)}"]
    header += [f"property float {axis}" for axis in "xyz"] + [f"property {kind} {name}" for name in extra]
    np.savetxt(path, rows, fmt="%.9g", header="\n".join([*header, "end_header"]), comments="")
    return path


def command(name):
    return str(Path(sysconfig.get_path("scripts"), name))


@pytest.fixture
def pair():
    return hills(1), hills(2, 2500, noise=0.3)


@pytest.fixture
def files(tmp_path, pair):
    return write_ply(tmp_path / "a.ply", pair[0]), write_ply(tmp_path / "b.ply", pair[1])
