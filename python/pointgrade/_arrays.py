"""Turns arrays of any number type and layout into the few kinds that the core reads."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray


def numbers(what: str, values: Any) -> NDArray[Any]:
    if hasattr(values, "detach"):
        # NumPy takes neither a tensor that tracks gradients nor one of bfloat16.
        values = values.detach()
        values = values.float() if "bfloat16" in str(values.dtype) else values
    array: NDArray[Any] = np.asarray(values)
    if array.dtype.kind not in "iuf":
        found = f"an array of {array.dtype}" if array.ndim else type(values).__name__
        raise TypeError(f"{what} must be an array of real numbers, not {found}")
    return array


def flat(array: NDArray[Any], dtype: DTypeLike) -> NDArray[Any]:
    return np.require(array, dtype, ["C_CONTIGUOUS", "ALIGNED"]).reshape(-1)


class Arrays:
    """A cloud's arrays, checked and flat. Those that are so already are not copied."""

    def __init__(
        self, name: str, positions: Any, colors: Any = None, normals: Any = None, reflectance: Any = None
    ) -> None:
        self.name = name
        positions = numbers(f"{name}: the positions", positions)
        if positions.ndim != 2 or positions.shape[1] not in (3, 6):
            raise ValueError(
                f"{name}: the shape must be (n, 3), or (n, 6) with colors, not {positions.shape}. "
                "Cloud() takes normals and reflectance by name"
            )
        if positions.shape[1] == 6:
            if colors is not None:
                raise ValueError(f"{name}: an array of shape (n, 6) has its colors already")
            positions, colors = positions[:, :3], positions[:, 3:]
        rows = len(positions)
        self.positions = flat(positions, np.float32 if np.can_cast(positions.dtype, np.float32) else np.float64)

        self.colors = self.normals = self.reflectance = None
        self.whole_colors = False
        if colors is not None:
            colors = self.attribute("colors", colors, (rows, 3))
            self.colors = flat(colors, np.uint8 if colors.dtype == np.uint8 else np.float32)
            self.whole_colors = colors.dtype.kind != "f"
        if normals is not None:
            self.normals = flat(self.attribute("normals", normals, (rows, 3)), np.float32)
        if reflectance is not None:
            self.reflectance = flat(self.attribute("reflectance", reflectance, (rows,), (rows, 1)), np.float32)

    def attribute(self, what: str, values: Any, *shapes: tuple[int, ...]) -> NDArray[Any]:
        array = numbers(f"{self.name}: the {what}", values)
        if array.shape not in shapes:
            raise ValueError(f"{self.name}: the {what} must have shape {shapes[0]}, not {array.shape}")
        return array
