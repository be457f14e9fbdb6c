"""Scores, metrics and BD-rates."""

from __future__ import annotations

import os
import warnings
from collections.abc import Iterable
from typing import Any, NamedTuple, SupportsFloat

from . import _core
from ._cloud import Cloud, CloudLike, load, source
from ._result import Metrics, Result


class Original(NamedTuple):
    """A reference, and what acts on it before it is prepared."""

    cloud: _core.Source
    normals: _core.Source | None
    color_bits: int | None


class Request(NamedTuple):
    """The other options."""

    model: str
    peak: float | None
    threshold: float | None
    ignore: list[str]
    align: bool
    screen: float | None
    maps: bool
    point_maps: bool


def original(cloud: CloudLike, normals: CloudLike | None, color_bits: int | None) -> Original:
    if color_bits is not None and color_bits not in range(1, 33):
        raise ValueError(f"color_bits must be from 1 to 32, not {color_bits!r}")
    if normals is not None and not isinstance(normals, Cloud | str | os.PathLike):
        cloud = load(cloud, "reference")
        normals = load_normals(cloud, normals)
    return Original(
        source(cloud, "reference"),
        None if normals is None else source(normals, "normals"),
        None if color_bits is None else int(color_bits),
    )


def load_normals(reference: Cloud, normals: CloudLike) -> Cloud:
    if isinstance(normals, Cloud | str | os.PathLike):
        return load(normals, "normals")
    return Cloud(reference.positions, normals=normals, name="normals")


def names(ignore: str | Iterable[str] | None) -> list[str]:
    if isinstance(ignore, str):
        return ignore.replace(",", " ").split()
    return [] if ignore is None else list(ignore)


def check_numbers(**options: object) -> None:
    for name, value in options.items():
        if value is not None and not hasattr(value, "__float__"):
            raise TypeError(f"{name} must be a number, not {value!r}")


def score(
    reference: CloudLike,
    distorted: CloudLike,
    *,
    model: str | os.PathLike[str] = "default",
    ignore: str | Iterable[str] | None = None,
    align: bool = False,
    screen: float | None = None,
    color_bits: int | None = None,
    normals: CloudLike | None = None,
    peak: float | None = None,
    threshold: float | None = None,
    maps: bool = False,
    point_maps: bool = False,
) -> Result:
    """Predicts how people would rate a cloud against its original, from 1 (bad) to 5 (excellent).

    Args:
        reference: The original: a path, a `Cloud`, or an array of shape (n, 3) or (n, 6).
        distorted: The cloud to judge, in any of those forms.
        model: "default", "patch", "local", "cells", "geometry", or a file that `pointgrade train` wrote.
        ignore: Any of "color", "reflectance" and "splats", to leave out of the score.
        align: Remove a small shift, turn or scale from the distorted cloud first.
        screen: Score for a viewer who sees the whole cloud this many pixels across.
        color_bits: How many bits the colors have. By default that is guessed, and a note says so.
        normals: For D2: a path or `Cloud` with the reference's points and normals, or an array with one for each row.
        peak: The peak of geometry PSNR. By default 2^bits - 1 for a voxelized reference, else its longest side.
        threshold: The distance within which a point counts for precision and recall. By default the radius.
        maps: Fill `Result.maps` with the heat maps.
        point_maps: Fill `Result.point_maps` with each point's own distances.

    Raises:
        OSError: A file cannot be opened.
        CloudError: A cloud cannot be read or scored.
        ModelError: The model cannot be read or applied.
        ValueError: An array has the wrong shape, or an option is out of range.
        TypeError: An array does not hold real numbers.
    """
    check_numbers(peak=peak, threshold=threshold, screen=screen)
    request = Request(
        os.fsdecode(model), peak, threshold, names(ignore), bool(align), screen, bool(maps), bool(point_maps)
    )
    return Result(**_core.score(original(reference, normals, color_bits), source(distorted, "distorted"), request))


def metrics(
    reference: CloudLike,
    distorted: CloudLike,
    *,
    align: bool = False,
    color_bits: int | None = None,
    normals: CloudLike | None = None,
    peak: float | None = None,
    threshold: float | None = None,
) -> Metrics:
    """MPEG's metrics alone: `score(...).metrics`, without the work that a score takes. The arguments are `score`'s."""
    check_numbers(peak=peak, threshold=threshold)
    clouds = original(reference, normals, color_bits), source(distorted, "distorted")
    return _core.metrics(*clouds, peak, threshold, bool(align))


class Reference:
    """An original that is prepared once, for scoring many clouds. Threads can share it.

    The arguments are those of `pointgrade.score`. It pickles as its cloud, and is prepared again on arrival.
    """

    __module__ = "pointgrade"

    def __init__(self, cloud: CloudLike, *, color_bits: int | None = None, normals: CloudLike | None = None) -> None:
        self._cloud = load(cloud, "reference")
        self._color_bits = color_bits
        self._normals = None if normals is None else load_normals(self._cloud, normals)
        self._native = _core.Reference(original(self._cloud, self._normals, color_bits))

    def score(
        self,
        distorted: CloudLike,
        *,
        model: str | os.PathLike[str] = "default",
        ignore: str | Iterable[str] | None = None,
        align: bool = False,
        screen: float | None = None,
        peak: float | None = None,
        threshold: float | None = None,
        maps: bool = False,
        point_maps: bool = False,
    ) -> Result:
        """Scores a cloud against this original. The arguments are those of `pointgrade.score`."""
        check_numbers(peak=peak, threshold=threshold, screen=screen)
        request = Request(
            os.fsdecode(model), peak, threshold, names(ignore), bool(align), screen, bool(maps), bool(point_maps)
        )
        return Result(**self._native.score(source(distorted, "distorted"), request))

    def __repr__(self) -> str:
        return f"<Reference {self._cloud.name!r}: {len(self._cloud)} points>"

    def __getstate__(self) -> Any:
        return self._cloud, self._normals, self._color_bits

    def __setstate__(self, state: Any) -> None:
        self._cloud, self._normals, self._color_bits = state
        self._native = _core.Reference(original(*state))


def bd_rate(
    anchor_rates: Iterable[SupportsFloat],
    anchor_qualities: Iterable[SupportsFloat],
    rates: Iterable[SupportsFloat],
    qualities: Iterable[SupportsFloat],
) -> float:
    """How many more bits a codec spends than an anchor for the same quality, in percent. Negative saves bits.

    Rates may be in any unit that both curves share, and points in any order. Higher quality is better.
    It warns if a point is left out, or if the curves share little of their range of quality.

    Raises:
        ValueError: The curves cannot be compared. The message says why.
    """
    percent, cautions = _core.bd_rate(curve(anchor_rates, anchor_qualities), curve(rates, qualities))
    for caution in cautions:
        warnings.warn(caution, stacklevel=2)
    return percent


def curve(rates: Iterable[SupportsFloat], qualities: Iterable[SupportsFloat]) -> list[tuple[float, float]]:
    rates, qualities = list(rates), list(qualities)
    if len(rates) != len(qualities):
        raise ValueError(f"a curve has {len(rates)} rates but {len(qualities)} qualities")
    return [(float(rate), float(quality)) for rate, quality in zip(rates, qualities, strict=True)]


def set_threads(count: int | None) -> None:
    """Sets how many threads this process scores on. `None` is one for each core. No result depends on it."""
    if count is not None and count not in range(1, 1025):
        raise ValueError(f"the number of threads must be from 1 to 1024, not {count!r}")
    _core.set_threads(count or 0)
