"""Motion from arrays."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from . import _java
from ._errors import InputError


def _rows(name: str, values: ArrayLike | None, times: _java.Floats) -> _java.Floats:
    rows = np.zeros((times.size, 3)) if values is None else _java.floats(name, values)
    if times.ndim != 1 or rows.shape != (times.size, 3):
        raise InputError(f"{name} needs three numbers for each of {times.size} times, but has the shape {rows.shape}")
    return rows


class Motion(_java.Handle):
    """A motion for the option `motion`. It is straight between its times, and holds beyond them.

    Times count in seconds from the sequence's start.
    """

    def __init__(self, motions: _java.Java, description: str) -> None:
        self._input = _java.bridge().motions(motions)
        self._description = description

    @classmethod
    def rigid(
        cls, times: ArrayLike, *, translation: ArrayLike | None = None, rotation: ArrayLike | None = None
    ) -> Self:
        """Takes for each time (x, y, z) in metres, and (pitch, roll, yaw) in degrees about the isocentre.

        The body turns about x, y and z in that order, and is then shifted.
        """
        seconds = _java.floats("times", times)
        poses = np.hstack(
            [np.radians(_rows("rotation", rotation, seconds)), _rows("translation", translation, seconds)]
        )
        with _java.calling():
            motions = _java.own("motion.Motion").rigid(_java.doubles(seconds), _java.doubles(poses.T))
            return cls(motions, f"rigid, through {seconds.size} poses")

    @classmethod
    def path(cls, times: ArrayLike, displacement: ArrayLike, *, fresh: ArrayLike | None = None) -> Self:
        """Takes each spin's own displacement in metres, indexed [time, spin, axis].

        For flow, `fresh[time, spin]` holds a spin at equilibrium from the time before up to that one.
        """
        seconds, metres = _java.floats("times", times), _java.floats("displacement", displacement)
        if seconds.ndim != 1 or metres.ndim != 3 or metres.shape[::2] != (seconds.size, 3) or metres.size == 0:
            raise InputError(f"displacement must have the shape ({seconds.size}, spins, 3), but has {metres.shape}")
        if fresh is not None and np.shape(fresh) != metres.shape[:2]:
            raise InputError(f"fresh must have the shape {metres.shape[:2]}, but has {np.shape(fresh)}")
        with _java.calling():
            motions = _java.own("motion.Motion")
            axes = [_java.doubles(metres[..., axis]) for axis in range(3)]
            action = motions.path(*axes) if fresh is None else motions.flowPath(*axes, _java.booleans(fresh))
            nodes = _java.doubles(np.linspace(0, 1, seconds.size))
            curve = _java.own("motion.TimeCurve").of(_java.doubles(seconds), nodes)
            return cls([action.during(curve)], f"paths of {metres.shape[1]} spins at {seconds.size} times")

    @classmethod
    def _of_table(cls, table: ArrayLike) -> Self:
        rows = _java.floats("motion", table)
        if rows.ndim != 2 or rows.shape[1] != 7:
            raise InputError(
                "an array of motion has rows of t (s), x, y, z (m), pitch, roll, yaw (degrees), "
                f"but this has the shape {rows.shape}; see spinloom.Motion for others"
            )
        return cls.rigid(rows[:, 0], translation=rows[:, 1:4], rotation=rows[:, 4:])

    def __repr__(self) -> str:
        return f"<Motion: {self._description}>"
