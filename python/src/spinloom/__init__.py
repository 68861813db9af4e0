"""Spinloom, an MRI physics simulator.

>>> import spinloom
>>> result = spinloom.simulate("epi", "brain2d", set={"matrix": 64}, noise=0.5)
>>> result.signal.shape, result.image().shape
((4096, 1), (64, 64))

The work is done by one Java runtime, which starts at the first call and lives as long as the interpreter.
"""

from ._devices import CheckReport, Device, check, devices
from ._dictionary import Dictionary, dictionary
from ._errors import BackendError, FileError, InputError, SpinloomError, SpinloomWarning, VerificationError
from ._map import Map
from ._motion import Motion
from ._phantom import Phantom
from ._result import Result
from ._runtime import start
from ._sequence import Sequence
from ._simulate import pairs, simulate, sweep
from ._truth import Truth
from ._zspectrum import Spectrum, zspectrum

__all__ = [
    "BackendError",
    "CheckReport",
    "Device",
    "Dictionary",
    "FileError",
    "InputError",
    "Map",
    "Motion",
    "Phantom",
    "Result",
    "Sequence",
    "Spectrum",
    "SpinloomError",
    "SpinloomWarning",
    "Truth",
    "VerificationError",
    "check",
    "devices",
    "dictionary",
    "pairs",
    "simulate",
    "start",
    "sweep",
    "zspectrum",
]
