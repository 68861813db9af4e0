"""The ground truth of an image."""

from typing import Self

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _java
from ._arguments import absolute
from ._java import Floats, Java
from ._options import File
from ._phantom import PROPERTIES, spin_property


def _real(image: Java) -> NDArray[np.float32]:
    return np.array(_java.voxels(image).real)


class Truth(_java.Handle):
    """What an image is a picture of, on its grid. Maps are indexed [y, x] or [z, y, x], as the image is.

    They show the phantom at rest. A property is the mean by density in each voxel, and 0 where there is no tissue.
    Units are metres, seconds, Hz and m²/s.
    """

    def __init__(self, java: Java, affine: Floats) -> None:
        self._truth = java
        self.affine = affine
        """What takes a voxel's (x index, y index, z index, 1) to metres."""

    def at(self, time: float) -> Self:
        """Returns the truth with the tissue as it has moved and changed by a time.

        `coils`, `b1` and `b0_map` stay as they are at rest, even where they are fixed to the tissue.
        """
        with _java.calling():
            return type(self)(self._truth.at(float(time)), self.affine)

    def _values(self, name: str) -> NDArray[np.float32]:
        java_name, factor = PROPERTIES[name]
        with _java.calling():
            return np.asarray(_real(self._truth.map(spin_property(java_name)))[0] / factor, dtype=np.float32)

    @property
    def density(self) -> NDArray[np.float32]:
        """The sum in each voxel, which is the unit of the image's values."""
        return self._values("density")

    @property
    def t1(self) -> NDArray[np.float32]:
        """T1, from the mean rate."""
        return self._values("t1")

    @property
    def t2(self) -> NDArray[np.float32]:
        """T2, from the mean rate."""
        return self._values("t2")

    @property
    def t2star(self) -> NDArray[np.float32]:
        """T2*, from the mean rate."""
        return self._values("t2star")

    @property
    def off_resonance(self) -> NDArray[np.float32]:
        """The tissue's offset from the Larmor frequency."""
        return self._values("off_resonance")

    @property
    def diffusion(self) -> NDArray[np.float32]:
        """The diffusion coefficient."""
        return self._values("diffusion")

    @property
    def tissues(self) -> dict[int, str]:
        """The name of each label, which may be empty."""
        with _java.calling():
            return {int(entry.getKey()): str(entry.getValue()) for entry in self._truth.tissues().entrySet()}

    @property
    def labels(self) -> NDArray[np.int32]:
        """The tissue that fills most of each voxel, or 0 where tissue fills less than half."""
        with _java.calling():
            return np.asarray(_real(self._truth.labels())[0], dtype=np.int32)

    @property
    def fractions(self) -> dict[int, NDArray[np.float32]]:
        """For each label, the share of each voxel that its tissue fills."""
        with _java.calling():
            return {label: _real(self._truth.fraction(label))[0] for label in self.tissues}

    @property
    def coils(self) -> NDArray[np.complex64]:
        """The receive maps, with the coil as the first axis."""
        with _java.calling():
            return _java.voxels(self._truth.receiveMaps())

    @property
    def b1(self) -> NDArray[np.complex64]:
        """The transmit maps, with the channel as the first axis."""
        with _java.calling():
            return _java.voxels(self._truth.transmitMaps())

    @property
    def b0_map(self) -> NDArray[np.float32]:
        """The scanner's B0 map. Chemical shift and susceptibility are in `off_resonance`."""
        with _java.calling():
            return np.asarray(_real(self._truth.b0MapHz())[0])

    def displacement(self, time: float) -> NDArray[np.float32]:
        """Returns how far the tissue that rests in each voxel has moved, with (x, y, z) as the last axis.

        The still image at r is the moved one at r + displacement(r).
        """
        with _java.calling():
            return np.moveaxis(_real(self._truth.displacement(float(time))), 0, -1)

    def positions_at(self, time: float) -> Floats:
        """Returns where the spins are, as spins × 3."""
        with _java.calling():
            return np.array(self._truth.phantom().positionsAt(float(time))).reshape(-1, 3)

    def save(self, file: File, times: ArrayLike = ()) -> None:
        """Writes NIfTI maps: for truth.nii.gz, truth_t1.nii.gz and so on, with the motion at any given times."""
        with _java.calling():
            seconds = _java.doubles(_java.floats("times", times).ravel())
            _java.own("formats.TruthFiles").write(self._truth, _java.path(absolute(file)), seconds)

    def __repr__(self) -> str:
        with _java.calling():
            return f"<{self._truth}>"
