"""Pulse sequences."""

import json
import os
from collections.abc import Mapping
from functools import cached_property
from typing import Any, TypeAlias, Unpack

import numpy as np

from . import _java
from ._arguments import Arguments, absolute, require_known
from ._errors import warn
from ._options import File, PyPulseqSequence, ScannerOptions, SequenceOptions

SequenceLike: TypeAlias = "Sequence | File | PyPulseqSequence"


def name_of(sequence: SequenceLike, arguments: Arguments) -> str:
    """Returns what a command calls a sequence."""
    if isinstance(sequence, Sequence):
        return arguments.give("sequence", sequence._file)
    if isinstance(sequence, str | os.PathLike):
        return arguments.texts("sequence", sequence)[0]
    if not (hasattr(sequence, "block_events") and hasattr(sequence, "write")):
        raise TypeError(f"a sequence is a PyPulseq object, a path or a name, not a {type(sequence).__name__}")
    file = str(arguments.scratch("PyPulseq.seq"))
    sequence.write(file)
    return file


class Sequence(_java.Handle):
    """A sequence that has been read or built once, for many runs.

    It comes from a PyPulseq object, a Pulseq file or a built-in name, with the options of `spinloom info`. Those of the
    scanner serve only to build and describe it.
    """

    def __init__(self, source: SequenceLike, **options: Unpack[SequenceOptions]) -> None:
        require_known(options, SequenceOptions)
        with Arguments() as arguments, _java.calling():
            name = name_of(source, arguments)
            arguments.add(options)
            task = _java.bridge().readSequence(name, arguments.words, arguments.inputs)
            self._file, self._scanner, self._facts = _java.finish(task, "Reading")
            self._sequence = self._file.sequence()
        self._scanner_options = {name for name in ScannerOptions.__optional_keys__ if options.get(name) is not None}

    def _warn_of_options_lost(self, options: Mapping[str, Any]) -> None:
        lost = sorted(name for name in self._scanner_options if options.get(name) is None)
        warn([f"{name} served only to build the sequence; give it to the run too" for name in lost])

    @cached_property
    def facts(self) -> dict[str, Any]:
        """What `spinloom info --json` says, such as "te_s", "tr_s", "flip_angles_deg" and "violations"."""
        with _java.calling():
            return dict(json.loads(str(self._facts.get())))

    @property
    def duration(self) -> float:
        """The duration in seconds."""
        with _java.calling():
            return float(self._sequence.durationSeconds())

    def _space(self) -> _java.Java:
        return _java.own("sequences.KSpace").of(self._sequence, self._scanner.larmorHz())

    @cached_property
    def times(self) -> _java.Floats:
        """The time of each ADC sample, in seconds."""
        with _java.calling():
            return np.array(self._space().seconds())

    @cached_property
    def kspace(self) -> _java.Floats:
        """The k of each ADC sample in cycles per metre, as samples × 3."""
        with _java.calling():
            return _java.trajectory(self._space())

    def save(self, file: File) -> None:
        """Writes a Pulseq file."""
        with Arguments("convert") as arguments:
            arguments.words += [name_of(self, arguments), absolute(file)]
            arguments.run("Writing")

    def _repr_png_(self) -> bytes:
        """Draws a scan of many repetitions only as far as the last sample of the first."""
        repetition = self.facts["tr_s"] or self.duration
        first = self.times[self.times < repetition]
        end = self.duration if self.duration < 4 * repetition else 1.1 * first[-1] if first.size else repetition
        with _java.calling():
            plot = _java.own("plots.Plots").sequence(self._sequence, self._scanner)
            return _java.png(lambda: plot.between(0.0, float(end)) if end < self.duration else plot)

    def __repr__(self) -> str:
        with _java.calling():
            blocks, samples = self._sequence.blocks().size(), self._sequence.adcSamples()
        return f"<Sequence: {blocks} blocks, {samples} samples, {self.duration:.6g} s>"
