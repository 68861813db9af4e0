"""What Spinloom raises and warns with."""

import inspect
import warnings
from collections.abc import Iterable


class SpinloomError(Exception):
    """The base of Spinloom's errors. Its text is what the command line would print."""


class InputError(SpinloomError, ValueError):
    """A value that is impossible, or inputs that cannot be simulated."""


class FileError(InputError, OSError):
    """A file that is missing, is not valid or cannot be written."""


class BackendError(SpinloomError, RuntimeError):
    """Java, a back end or a cluster is missing or failed."""


class VerificationError(SpinloomError, RuntimeError):
    """A run with `verify` did not repeat its bits, or disagreed with the back end `reference`."""


class SpinloomWarning(UserWarning):
    """A reason why a result may mislead."""


def warn(messages: Iterable[str]) -> None:
    """Warns at the first line outside this package."""
    level, frame = 1, inspect.currentframe()
    while frame is not None and frame.f_globals.get("__package__") == __package__:
        level, frame = level + 1, frame.f_back
    for message in messages:
        warnings.warn(message, SpinloomWarning, stacklevel=level)
