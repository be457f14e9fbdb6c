"""Clouds from files and arrays."""

from __future__ import annotations

import os
from typing import TYPE_CHECKING, Any, TypeAlias

from . import _core

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray

CloudLike: TypeAlias = "Cloud | str | os.PathLike[str] | ArrayLike"
"""A `Cloud`, a path, or an array of shape (n, 3) or (n, 6)."""


class Cloud:
    """Points, with colors, normals or reflectance. It copies its arrays, and never changes.

    Args:
        positions: Shape (n, 3), or (n, 6) with red, green and blue. Rows that are not finite are not scored.
        colors: Shape (n, 3). As in files, the range is found from the values: 0 to 1, 0 to 255, or more bits.
        normals: Shape (n, 3). A reference's are used for D2.
        reflectance: Shape (n,).
        name: What to call the cloud in results and messages.
    """

    __module__ = "pointgrade"

    def __init__(
        self,
        positions: ArrayLike,
        colors: ArrayLike | None = None,
        normals: ArrayLike | None = None,
        reflectance: ArrayLike | None = None,
        *,
        name: str = "cloud",
    ) -> None:
        from ._arrays import Arrays

        self._native = _core.Cloud(Arrays(name, positions, colors, normals, reflectance))

    @property
    def name(self) -> str:
        """Its path, or the name that it was given."""
        return self._native.name()

    @property
    def notes(self) -> list[str]:
        """What was assumed in reading it."""
        return self._native.notes()

    @property
    def positions(self) -> NDArray[np.float64]:
        """A copy, of shape (n, 3). A row that was not finite is NaN."""
        return self._native.positions().reshape(-1, 3)

    @property
    def colors(self) -> NDArray[np.uint8] | None:
        """A copy, of shape (n, 3), from 0 to 255."""
        colors = self._native.colors()
        return None if colors is None else colors.reshape(-1, 3)

    @property
    def normals(self) -> NDArray[np.float32] | None:
        """A copy, of shape (n, 3)."""
        normals = self._native.normals()
        return None if normals is None else normals.reshape(-1, 3)

    @property
    def reflectance(self) -> NDArray[np.float32] | None:
        """A copy, of shape (n,), in the input's own range."""
        return self._native.reflectance()

    def __len__(self) -> int:
        return self._native.rows()

    def __repr__(self) -> str:
        return f"<Cloud {self.name!r}: {', '.join([f'{len(self)} points', *self._native.attributes()])}>"

    def __getstate__(self) -> Any:
        return self._native.state()

    def __setstate__(self, state: Any) -> None:
        self._native = _core.Cloud.from_state(state)


def read(path: str | os.PathLike[str]) -> Cloud:
    """Reads a cloud in any format that the command line reads.

    Raises:
        OSError: The file cannot be opened.
        CloudError: It is damaged, or is no cloud.
    """
    return load(os.fsdecode(path), "cloud")


def load(cloud: CloudLike, name: str) -> Cloud:
    if isinstance(cloud, Cloud):
        return cloud
    loaded = Cloud.__new__(Cloud)
    loaded._native = _core.Cloud(source(cloud, name))
    return loaded


def source(cloud: CloudLike, name: str) -> _core.Source:
    """What the core takes for a cloud. `name` is for arrays, which have none of their own."""
    if isinstance(cloud, Cloud):
        return cloud._native
    if isinstance(cloud, str | os.PathLike):
        return os.fsdecode(cloud)
    from ._arrays import Arrays

    return Arrays(name, cloud)
