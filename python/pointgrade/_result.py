"""A result, and the types of its dictionaries. Their keys are those of `pointgrade score --json`."""

from __future__ import annotations

import copy
from typing import TYPE_CHECKING, Any, Literal, TypedDict

if TYPE_CHECKING:
    from numpy.typing import NDArray

Direction = Literal["forward", "backward"]


class Errors(TypedDict, total=False):
    """A PSNR of no error is `math.inf`. Color and reflectance are absent unless both clouds have them."""

    d1_mse: float
    d1_psnr: float
    d2_mse: float
    d2_psnr: float
    hausdorff: float
    y_mse: float
    y_psnr: float
    cb_mse: float
    cb_psnr: float
    cr_mse: float
    cr_psnr: float
    yuv_psnr: float
    reflectance_mse: float
    reflectance_psnr: float


class OneWay(Errors):
    """One direction's errors, and the distances from its points to their matches."""

    mean: float
    rms: float
    p95: float
    max: float


class Metrics(Errors):
    """MPEG's metrics, each in its worse direction, and the other figures that papers print."""

    peak: float
    chamfer: float
    threshold: float
    precision: float
    recall: float
    f_score: float
    forward: OneWay
    backward: OneWay


class Fault(TypedDict):
    """Something wrong with the distorted cloud: a code for programs, and a sentence for people."""

    code: str
    message: str


class Region(TypedDict):
    """A ball in which quality is low. `value` is its local score."""

    direction: Direction
    center: tuple[float, float, float]
    radius: float
    value: float
    cause: str


class Summary(TypedDict):
    """Which cloud was scored, and how many finite points it has."""

    name: str
    points: int


class Result:
    """The verdict on one pair.

    Attributes:
        score: The predicted opinion score, from 1 (bad) to 5 (excellent).
        interval: Where 90% of mean ratings would fall.
        metrics: MPEG's metrics and the other figures, by name.
        faults: What was found to be wrong.
        notes: What was assumed or found, as sentences.
        models: Each model's own prediction.
        features: What the models read.
        radius: The reference's radius, in the cloud's units.
        alignment: With `align`, the 4 x 4 matrix, by rows, that was applied to the distorted cloud.
        maps: With `maps`, arrays by direction and name, with a value for each row of the input.
            "forward" runs over the reference's rows, and "backward" over the distorted cloud's.
        point_maps: With `point_maps`, the same with each point's own distances, and the row of its match in "nearest".
        regions: With either kind of map, the worst places, worst first.
    """

    __module__ = "pointgrade"

    schema: int
    version: str
    reference: Summary
    distorted: Summary
    score: float
    interval: tuple[float, float]
    metrics: Metrics
    faults: list[Fault]
    notes: list[str]
    models: dict[str, float]
    features: dict[str, float]
    radius: float
    settings: dict[str, Any]
    alignment: tuple[tuple[float, float, float, float], ...] | None = None

    def __init__(
        self,
        report: dict[str, Any],
        maps: dict[Direction, dict[str, NDArray[Any]]] | None = None,
        point_maps: dict[Direction, dict[str, NDArray[Any]]] | None = None,
        regions: list[Region] | None = None,
    ) -> None:
        vars(self).update(report)
        self._report = report
        self.maps = maps
        self.point_maps = point_maps
        self.regions = regions

    def to_dict(self) -> dict[str, Any]:
        """The fields of `pointgrade score --json`, but with `math.inf` for an infinite PSNR."""
        return copy.deepcopy(self._report)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Result) and self._report == other._report

    def __repr__(self) -> str:
        low, high = self.interval
        parts = [f"score {self.score:.2f} ({low:.2f} to {high:.2f})", f"D1 {self.metrics['d1_psnr']:.2f} dB"]
        if "y_psnr" in self.metrics:
            parts.append(f"Y {self.metrics['y_psnr']:.2f} dB")
        parts += [fault["code"] for fault in self.faults]
        return f"<Result {self.distorted['name']!r}: {', '.join(parts)}>"
