"""Times the Python package beside pykdtree and SciPy: python benches/python.py REFERENCE DISTORTED

It needs an optimized build (`pip install . pykdtree scipy`), and prints a table for docs/speed.md.
"""

import statistics
import sys
import time

import numpy as np
import pointgrade
import pykdtree.kdtree
import scipy.spatial


def milliseconds(runs, work, *arguments):
    times = []
    for _ in range(runs + 1):
        start = time.perf_counter()
        work(*arguments)
        times.append(time.perf_counter() - start)
    return 1000 * statistics.median(times[1:])


def with_pykdtree(a, b):
    return pykdtree.kdtree.KDTree(b).query(a), pykdtree.kdtree.KDTree(a).query(b)


def with_scipy(a, b):
    return scipy.spatial.KDTree(b).query(a), scipy.spatial.KDTree(a).query(b)


def main(reference, distorted):
    large = [pointgrade.read(path).positions.astype(np.float32) for path in (reference, distorted)]
    random = np.random.default_rng(1)
    small = [cloud[random.choice(len(cloud), 2048, replace=False)] for cloud in large]
    print("| From arrays of positions | The pair, ms | 2,048 of its points, ms |\n|---|---|---|")
    for name, work in [
        ("`pointgrade.metrics`", pointgrade.metrics),
        ("pykdtree, matches alone", with_pykdtree),
        ("SciPy, matches alone", with_scipy),
    ]:
        print(f"| {name} | {milliseconds(5, work, *large):.0f} | {milliseconds(200, work, *small):.2f} |")
    print(f"\n`pointgrade.score` on the files: {milliseconds(5, pointgrade.score, reference, distorted):.0f} ms")


if __name__ == "__main__":
    main(*sys.argv[1:])
