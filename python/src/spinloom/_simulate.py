"""The commands that simulate a scan."""

import csv
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Any, Unpack, overload

from numpy.typing import ArrayLike

from . import _java, _phantom, _sequence
from ._arguments import Arguments, absolute, require_known
from ._errors import InputError
from ._options import File, PairsOptions, SimulateOptions
from ._phantom import PhantomLike
from ._result import Result
from ._sequence import SequenceLike

_FILE_COLUMNS = ("corrupted", "clean", "truth", "displacement")


def _run(
    command: str, sequence: SequenceLike, phantom: PhantomLike, options: Mapping[str, Any], progress: bool
) -> list[_java.Java]:
    if isinstance(sequence, _sequence.Sequence):
        sequence._warn_of_options_lost(options)
    with Arguments(command) as arguments:
        arguments.words += [
            f"--sequence={_sequence.name_of(sequence, arguments)}",
            f"--phantom={_phantom.name_of(phantom, arguments)}",
        ]
        arguments.add(options)
        results, printed = arguments.run("Simulating", progress=progress)
    if options.get("profile"):
        print(printed, end="")
    return results


def swept(values: Mapping[str, ArrayLike] | None) -> dict[str, Any]:
    """Returns the values of the option `sweep`, of which none may be left out for being empty."""
    lists = {
        name: each if isinstance(each, str) else _java.floats(name, each).ravel()
        for name, each in (values or {}).items()
    }
    for name in (name for name, each in lists.items() if len(each) == 0):
        raise InputError(f"{name} has no values")
    return lists


@overload
def simulate(
    sequence: SequenceLike = ...,
    phantom: PhantomLike = ...,
    *,
    sweep: None = None,
    progress: bool = ...,
    **options: Unpack[SimulateOptions],
) -> Result: ...
@overload
def simulate(
    sequence: SequenceLike = ...,
    phantom: PhantomLike = ...,
    *,
    sweep: Mapping[str, ArrayLike],
    progress: bool = ...,
    **options: Unpack[SimulateOptions],
) -> list[Result]: ...
def simulate(
    sequence: SequenceLike = "epi",
    phantom: PhantomLike = "brain2d",
    *,
    sweep: Mapping[str, ArrayLike] | None = None,
    progress: bool = True,
    **options: Unpack[SimulateOptions],
) -> Result | list[Result]:
    """Computes the signal of a sequence on a phantom.

    The sequence is a PyPulseq object, a path, a built-in name or a `Sequence`. The phantom is a path, a built-in name,
    a `Phantom`, a dict of the arguments of `Phantom.from_maps` or `from_spins`, or a nibabel image of labels with
    `tissues`.

    The options are those of `spinloom simulate --help`, with the same units and defaults, as in `set={"TE": 0.08}`,
    `t2star=True` or `gradient_delay=(2e-6, 0, 0)`. Motion and maps may be a `Motion`, a `Map` or an array. With `sweep`
    there is a list of results. A long run shows a bar, unless `progress` is false.
    """
    require_known(options, SimulateOptions)
    runs = _run("simulate", sequence, phantom, {**options, "sweep": swept(sweep)}, progress)
    with _java.calling():
        results = [Result(run) for run in runs]
    return results[0] if sweep is None else results


def sweep(
    sequence: SequenceLike,
    phantom: PhantomLike,
    over: Mapping[str, ArrayLike],
    *,
    progress: bool = True,
    **options: Unpack[SimulateOptions],
) -> list[Result]:
    """Simulates every combination of some values, such as {"TE": [0.02, 0.04], "seed": range(5)}.

    The names are those of `--sweep`, and the last changes fastest. Each result has its `setting`.
    """
    return simulate(sequence, phantom, sweep=over, progress=progress, **options)


def pairs(
    sequence: SequenceLike,
    phantom: PhantomLike,
    out: File,
    count: int,
    *,
    uniform: Mapping[str, tuple[float, float]] | None = None,
    choices: Mapping[str, ArrayLike] | None = None,
    progress: bool = True,
    **options: Unpack[PairsOptions],
) -> list[dict[str, Any]]:
    """Writes pairs of a corrupted and a clean image with their truth into a folder, as `spinloom pairs` does.

    Each pair draws a value from each range of `uniform`, and one of each list of `choices`. The names are those of
    `sweep`. The same call resumes a killed run. It returns the rows of pairs.csv, with paths for the files.
    """
    require_known(options, PairsOptions)
    ranges = [f"{name}={float(low)!r}..{float(high)!r}" for name, (low, high) in (uniform or {}).items()]
    _run(
        "pairs", sequence, phantom, {**options, "out": out, "count": count, "draw": [*ranges, swept(choices)]}, progress
    )
    folder = Path(absolute(out))
    with (folder / "pairs.csv").open(newline="", encoding="utf-8") as table:
        return [dict(_cells(folder, row.items())) for row in csv.DictReader(table)]


def _cells(folder: Path, row: Iterable[tuple[str, str]]) -> Iterable[tuple[str, Any]]:
    for column, text in row:
        yield (
            column,
            folder / text if column in _FILE_COLUMNS else int(text) if column in ("pair", "seed") else float(text),
        )
