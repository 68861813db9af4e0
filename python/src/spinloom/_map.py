"""Arrays with their place in the scanner."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike

from . import _java
from ._errors import InputError


def is_nibabel(value: object) -> bool:
    return hasattr(value, "dataobj") and hasattr(value, "affine")


@dataclass(frozen=True)
class Grid:
    """The voxels of arrays of a shape, which is (y, x) or (z, y, x)."""

    shape: tuple[int, ...]
    java: _java.Java

    @classmethod
    def of(cls, shape: tuple[int, ...], voxel: ArrayLike | None, affine: ArrayLike | None) -> Self:
        """Takes as many of the shape's last axes as there are sizes of a voxel, or up to three."""
        if (voxel is None) == (affine is None):
            raise InputError("an array needs its place: give either voxel, in metres, or affine")
        metres = _java.floats("voxel", 0 if voxel is None else voxel)
        axes = metres.size if metres.ndim else min(3, len(shape))
        if axes not in (2, 3) or len(shape) < axes:
            raise InputError(
                f"an array of the shape {shape} with {axes} sizes of a voxel is neither (y, x) nor (z, y, x)"
            )
        sizes = [*reversed(shape[-axes:]), 1][:3]
        with _java.calling():
            grids = _java.own("formats.MapGrid")
            if affine is None:
                if not np.all((metres > 0) & (metres < 0.5)):
                    raise InputError(f"voxel is in metres, and must be above 0 and below 0.5, but is {metres}")
                return cls(shape[-axes:], grids.centred(sizes, *[*np.broadcast_to(metres, axes), 0.0][:3]))
            matrix = _java.floats("affine", affine)
            if matrix.shape != (4, 4) or np.linalg.norm(matrix[:3, :2], axis=0).max() >= 0.5:
                raise InputError("affine must be 4 × 4, and in metres")
            return cls(shape[-axes:], grids.of(sizes, _java.doubles(matrix[:3].ravel())))

    @staticmethod
    def affine_of(image: Any) -> _java.Floats:
        """Returns a nibabel image's affine in metres."""
        if image.affine is None:
            raise InputError("a nibabel image needs an affine, which gives its place")
        unit = image.header.get_xyzt_units()[0] if hasattr(image.header, "get_xyzt_units") else "mm"
        metres = {"meter": 1.0, "micron": 1e-6}.get(unit, 1e-3)
        return np.diag([metres, metres, metres, 1]) @ np.asarray(image.affine, dtype=np.float64)


class Map(_java.Handle):
    """A coil, B1 or B0 map, for the options `coils`, `b1` and `b0_map`.

    `values` is indexed [y, x] or [z, y, x], as images are, after a first axis of coils if there are several. Its middle
    lies at the isocentre, with `voxel` as (dx, dy) or (dx, dy, dz) in metres, or as one number for all.
    Or `affine` takes (x index, y index, z index, 1) to metres. Where that leaves open whether the first of three axes
    is of coils or is z, `coil_axis` must say.
    """

    _ambiguous = False

    def __init__(
        self,
        values: ArrayLike,
        *,
        voxel: ArrayLike | None = None,
        affine: ArrayLike | None = None,
        coil_axis: bool | None = None,
    ) -> None:
        if is_nibabel(values):
            raise InputError("a nibabel image has its place already, so give it as it is, without Map")
        self._values = np.array(values)
        self._grid = Grid.of(self._values.shape[1 if coil_axis else 0 :], voxel, affine)
        self._ambiguous = coil_axis is None and self._values.ndim == 3 and (voxel is None or np.ndim(voxel) == 0)

    @classmethod
    def _on(cls, grid: Grid | None, option: str, values: ArrayLike) -> Self:
        """A bare array lies on the grid of a phantom that was made from maps."""
        given = cls.__new__(cls)
        given._values = np.asarray(values)
        if grid is None or given._values.shape[-len(grid.shape) :] != grid.shape:
            raise InputError(
                f"the array for {option} does not have the shape of a phantom's arrays, so its place is not known; "
                "give it as spinloom.Map(array, voxel=...)"
            )
        given._grid = grid
        return given

    def _coils(self) -> _java.Java:
        if self._ambiguous:
            raise InputError(
                f"the first axis of a map of the shape {self._values.shape} may be of coils or be z; "
                "give Map coil_axis=True or coil_axis=False"
            )
        if self._values.ndim > len(self._grid.shape) + 1:
            raise InputError(f"a map of the shape {self._values.shape} has more than one axis of coils")
        coils = self._values.reshape(-1, int(np.prod(self._grid.shape)))
        parts = _java.floats("a map", np.stack([coils.real, coils.imag], axis=1))
        with _java.calling():
            return self._grid.java.coilMaps(_java.doubles(parts.reshape(2 * len(coils), -1)))

    def _field(self) -> _java.Java:
        with _java.calling():
            return self._grid.java.fieldMap(_java.doubles(_java.floats("a B0 map", self._values).ravel()))

    def __repr__(self) -> str:
        return f"<Map of the shape {self._values.shape}>"
