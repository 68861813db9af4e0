"""CEST Z-spectra."""

from collections.abc import Mapping
from typing import Unpack, overload

import numpy as np
from numpy.typing import ArrayLike

from . import _java, _sequence
from ._arguments import Arguments, require_known
from ._java import Floats, Java
from ._options import File, SpectrumOptions
from ._sequence import SequenceLike
from ._simulate import swept


class Spectrum(_java.Handle):
    """A Z-spectrum, with one value for each ADC in the order of the sequence, references included."""

    def __init__(self, run: Java) -> None:
        self._spectrum = run.spectrum()
        self.offsets_ppm: Floats = np.array(self._spectrum.offsetsPpm())
        self.mz: Floats = np.array(self._spectrum.mz())
        """The water's Mz, which is 1 at equilibrium."""
        self.z: Floats = np.array(self._spectrum.z())
        """Mz over the mean of the references."""
        self.setting = _java.numbers(run.setting())
        """The values that a sweep gave this spectrum."""
        self.warnings = _java.strings(self._spectrum.warnings())

    def asymmetry(self, ppm: float) -> float:
        """Returns Z(−ppm) − Z(ppm), which is NaN beyond the spectrum."""
        with _java.calling():
            return float(self._spectrum.asymmetryAt(float(ppm)))

    def _repr_png_(self) -> bytes:
        return _java.png(lambda: _java.own("plots.Plots").zSpectrum(self._spectrum))

    def __repr__(self) -> str:
        return f"<Spectrum: {self.z.size} values>"


@overload
def zspectrum(
    sequence: "SequenceLike | None" = ..., *, pools: File, sweep: None = None, **options: Unpack[SpectrumOptions]
) -> Spectrum: ...
@overload
def zspectrum(
    sequence: "SequenceLike | None" = ...,
    *,
    pools: File,
    sweep: Mapping[str, ArrayLike],
    **options: Unpack[SpectrumOptions],
) -> list[Spectrum]: ...
def zspectrum(
    sequence: "SequenceLike | None" = None,
    *,
    pools: File,
    sweep: Mapping[str, ArrayLike] | None = None,
    **options: Unpack[SpectrumOptions],
) -> Spectrum | list[Spectrum]:
    """Computes the Z-spectrum of one spin with the pools of a file of pulseq-cest, as `spinloom zspectrum` does.

    Without a sequence, `saturate` gives the offsets in ppm. `set` and `sweep` change the pools, as in {"amide.k": 50}.
    """
    require_known(options, SpectrumOptions)
    with Arguments("zspectrum") as arguments:
        if sequence is not None:
            arguments.words.append(f"--sequence={_sequence.name_of(sequence, arguments)}")
        arguments.add({**options, "pools": pools, "sweep": swept(sweep)})
        runs, _ = arguments.run("Simulating")
    with _java.calling():
        spectra = [Spectrum(run) for run in runs]
    return spectra[0] if sweep is None else spectra
