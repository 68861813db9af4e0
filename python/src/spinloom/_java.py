"""Calls into Java, so that none of its types or errors reach the user."""

import functools
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any, NoReturn, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ._errors import BackendError, FileError, InputError, VerificationError, warn
from ._runtime import jpype

Java: TypeAlias = Any
Floats: TypeAlias = NDArray[np.float64]

_ERRORS = {"file": FileError, "input": InputError, "verification": VerificationError, "backend": BackendError}
_POLL_MILLISECONDS = 50
_QUIET_SECONDS = 1.5


class Handle:
    """The base of values that live in Java."""

    def __reduce__(self) -> NoReturn:
        raise TypeError(f"a {type(self).__name__} lives in this process's Java; pass on its arrays or a saved file")


@functools.cache
def _class(name: str) -> Java:
    return jpype().JClass("org.spinloom." + name)


def own(name: str) -> Java:
    """Returns one of Spinloom's classes."""
    jpype()
    return _class(name)


def bridge() -> Java:
    return own("cli.PythonBridge")


def _error(thrown: Java) -> Exception:
    kind, message = map(str, bridge().describe(thrown))
    return _ERRORS[kind](message)


@contextmanager
def calling() -> Iterator[None]:
    """Surrounds every use of Java's objects."""
    java_error = jpype().JException
    try:
        yield
    except java_error as thrown:
        raise _error(thrown) from None


def finish(task: Java, label: str, *, progress: bool = True) -> list[Java]:
    """Waits for a task, passes on its warnings and its error, and returns its results. Ctrl-C cancels it."""
    started, bar = time.monotonic(), None
    with ExitStack() as cleanup:
        try:
            while not task.waitFor(_POLL_MILLISECONDS):
                if bar is None and progress and task.share() > 0 and time.monotonic() - started > _QUIET_SECONDS:
                    bar = cleanup.enter_context(_bar(label, task.share()))
                if bar is not None:
                    bar.update(task.share() - bar.n)
        except BaseException:
            task.cancel()
            while not task.waitFor(_POLL_MILLISECONDS):
                pass
            raise
    failure = task.failure()
    if failure is not None:
        raise _error(failure)
    warn(strings(task.warnings()))
    return list(task.results().toArray())


def _bar(label: str, share: float) -> Any:
    from tqdm.auto import tqdm

    return tqdm(desc=label, total=1, initial=share, leave=False, bar_format="{l_bar}{bar}| {elapsed}<{remaining}")


def strings(values: Java) -> list[str]:
    return [str(value) for value in values.toArray()]


def numbers(values: Java) -> dict[str, float]:
    return {str(entry.getKey()): float(entry.getValue()) for entry in values.entrySet().toArray()}


def floats(name: str, values: ArrayLike) -> Floats:
    """Returns real numbers in C order, without a copy if they are so already."""
    if np.iscomplexobj(values):
        raise InputError(f"{name} must be real, but is complex")
    if np.ma.is_masked(values):
        raise InputError(f"{name} has masked values; fill them first")
    try:
        return np.asarray(values, dtype=np.float64, order="C")
    except (TypeError, ValueError) as error:
        raise InputError(f"{name} must be numbers: {error}") from None


def doubles(values: ArrayLike) -> Java:
    """Copies an array into Java, with as many axes."""
    return jpype().JArray.of(np.ascontiguousarray(values, dtype=np.float64))


def shared(values: Floats) -> Java:
    """Lets Java read an array in place, for as long as a call lasts."""
    return jpype().nio.convertToDirectBuffer(
        np.require(values, requirements=["C", "W", "A"]).reshape(-1).view(np.uint8)
    )


def booleans(values: ArrayLike) -> Java:
    return jpype().JArray.of(np.ascontiguousarray(values, dtype=np.bool_))


def path(name: str) -> Java:
    return jpype().JClass("java.io.File")(name).toPath()


def png(plot: Callable[[], Java]) -> bytes:
    """Draws a chart."""
    with calling(), tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "plot.png")
        plot().save(path(str(file)))
        return file.read_bytes()


def voxels(image: Java) -> NDArray[np.complex64]:
    """Returns an image indexed [frame, z, y, x], without the axis z if it has one slice."""
    shape = (image.depth(), image.height(), image.width())
    frames = [np.array(image.interleaved(frame)).view(np.complex64) for frame in range(image.frames())]
    return np.stack(frames).reshape(-1, *(shape if shape[0] > 1 else shape[1:]))


def affine(image: Java) -> Floats:
    return np.vstack([np.array(image.affine()).reshape(3, 4), [0, 0, 0, 1]])


def trajectory(space: Java) -> Floats:
    return np.column_stack([np.asarray(space.perMetre(axis)) for axis in own("sequences.Axis").values()])
