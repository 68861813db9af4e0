"""Dictionaries of signals."""

from dataclasses import dataclass, field

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _java
from ._errors import InputError
from ._sequence import Sequence, SequenceLike


@dataclass(frozen=True, eq=False)
class Dictionary:
    """The signals of many single tissues."""

    values: NDArray[np.complex64] = field(repr=False)
    """Mx + i·My at the centre of each readout, indexed [b1, off_resonance, tissue, readout]."""
    estimated_error: float
    warnings: list[str]


def dictionary(
    sequence: SequenceLike,
    t1: ArrayLike,
    t2: ArrayLike,
    *,
    b1: ArrayLike = 1,
    off_resonance: ArrayLike = 0,
    through_slice: tuple[float, int] | None = None,
    ideal_pulses: bool = False,
    b0: float = 1.5,
    tolerance: float = 1e-4,
    threads: int | None = None,
    progress: bool = True,
) -> Dictionary:
    """Computes the signal of each tissue, for fingerprinting or for fitting.

    `t1` and `t2` give each tissue's times in seconds, and are broadcast against each other. `off_resonance` is in Hz.
    An entry is one spin at the isocentre. With `through_slice=(metres, positions)` it is the mean of spins along z,
    and with `ideal_pulses` it comes from an extended phase graph.
    """
    if ideal_pulses and through_slice is not None:
        raise InputError("ideal pulses have no slice, so give either ideal_pulses or through_slice")
    played = sequence if isinstance(sequence, Sequence) else Sequence(sequence, b0=b0)
    tissues = np.broadcast_arrays(_java.floats("t1", t1), _java.floats("t2", t2))
    with _java.calling():
        job = _java.own("core.SignalDictionary").of(
            played._sequence, *(_java.doubles(each.ravel()) for each in tissues)
        )
        job = job.withB1(_java.doubles(_java.floats("b1", b1).ravel()))
        job = job.withOffResonanceHz(_java.doubles(_java.floats("off_resonance", off_resonance).ravel()))
        job = job.withTesla(float(b0)).withTolerance(float(tolerance))
        job = job if threads is None else job.withThreads(int(threads))
        job = job if through_slice is None else job.throughSlice(float(through_slice[0]), int(through_slice[1]))
        job = job.withIdealPulses() if ideal_pulses else job
        (entries,) = _java.finish(_java.bridge().run(job), "Simulating", progress=progress)
        values = np.array(entries.values()).view(np.complex64).reshape(tuple(entries.shape())[:-1])
        return Dictionary(values, float(entries.estimatedError()), _java.strings(entries.warnings()))
