"""Judges a point cloud against its original: a predicted opinion score, MPEG's metrics, and heat maps.

import pointgrade

result = pointgrade.score("original.ply", "decoded.drc")
print(result.score, result.metrics["d1_psnr"])
"""

# NumPy is imported only where an array is met, so that the commands start quickly.

from ._cloud import Cloud, CloudLike, read
from ._core import VERSION
from ._errors import CloudError, ModelError
from ._result import Fault, Metrics, OneWay, Region, Result
from ._scoring import Reference, bd_rate, metrics, score, set_threads

__version__ = VERSION

__all__ = [
    "Cloud",
    "CloudError",
    "CloudLike",
    "Fault",
    "Metrics",
    "ModelError",
    "OneWay",
    "Reference",
    "Region",
    "Result",
    "bd_rate",
    "metrics",
    "read",
    "score",
    "set_threads",
]
