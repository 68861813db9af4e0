"""Turns Python's values into the arguments of a command."""

import csv
import difflib
import numbers
import os
import tempfile
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from typing import Any

import numpy as np

from . import _java
from ._errors import InputError
from ._map import Grid, Map, is_nibabel
from ._motion import Motion

_OUTPUTS = frozenset({"out", "image", "truth", "checkpoint", "report"})
_MAPS = frozenset({"coils", "b1", "b0_map"})


def absolute(name: str | os.PathLike[str]) -> str:
    """Java keeps the folder that it started in, so it gets no relative paths."""
    return str(Path(name).expanduser().absolute())


def require_known(options: Mapping[str, Any], kind: Any) -> None:
    """Refuses a name that a TypedDict of options lacks."""
    for name in options.keys() - kind.__optional_keys__:
        close = difflib.get_close_matches(name, kind.__optional_keys__, 1)
        raise TypeError(f"there is no option '{name}' here" + (f"; did you mean '{close[0]}'?" if close else ""))


def _is_number(value: Any) -> bool:
    return isinstance(value, numbers.Real | np.bool_) or (isinstance(value, np.ndarray) and value.ndim == 0)


def _number(value: Any) -> str:
    return str(int(value)) if isinstance(value, numbers.Integral) or float(value).is_integer() else repr(float(value))


class Arguments(ExitStack):
    """A command's words, the objects that some of them name, and any files that were written for it."""

    def __init__(self, *words: str) -> None:
        super().__init__()
        self.words = list(words)
        self.inputs: dict[str, _java.Java] = {}
        self.grid: Grid | None = None

    def give(self, what: str, value: _java.Java) -> str:
        """Returns the name under which the command finds an object."""
        name = f"the given {what}"
        name += f" {len(self.inputs)}" if name in self.inputs else ""
        self.inputs[name] = value
        return name

    def scratch(self, name: str) -> Path:
        return Path(self.enter_context(tempfile.TemporaryDirectory(prefix="spinloom-")), name)

    def add(self, options: Mapping[str, Any]) -> None:
        for name, value in options.items():
            flag = "--" + name.replace("_", "-")
            if isinstance(value, bool | np.bool_):
                self.words += [flag] if value else []
            elif value is not None:
                self.words += [f"{flag}={text}" for text in self.texts(name, value)]

    def texts(self, name: str, value: Any) -> list[str]:
        """Returns a text for each time that an option is to be given."""
        if name == "fixed_to_tissue" and isinstance(value, str):
            return [value.replace("_", "-")]
        if isinstance(value, str | os.PathLike):
            is_file = name in _OUTPUTS or not isinstance(value, str) or os.path.isfile(os.path.expanduser(value))  # noqa: PTH111, PTH113
            return [absolute(value) if is_file else str(value)]
        if _is_number(value):
            return [_number(value)]
        if is_nibabel(value):
            return [self._saved(name, value)]
        if name in _MAPS:
            given = value if isinstance(value, Map) else Map._on(self.grid, name, value)
            return [self.give(name, given._field() if name == "b0_map" else given._coils())]
        if name == "motion" and isinstance(value, Motion | np.ndarray):
            return [self.give(name, (value if isinstance(value, Motion) else Motion._of_table(value))._input)]
        if name == "tissues" and isinstance(value, Mapping):
            return [self._tissue_table(value)]
        if isinstance(value, Mapping):
            return [f"{key}={text}" for key, each in value.items() for text in self.texts(name, each)]
        if not isinstance(value, Iterable):
            raise TypeError(f"{name} cannot be a {type(value).__name__}")
        items = list(value)
        if items and all(map(_is_number, items)):
            return [",".join(map(_number, items))]
        return [text for item in items for text in self.texts(name, item)]

    def _saved(self, name: str, image: Any) -> str:
        import nibabel

        file = self.scratch(f"{name}.nii")
        saved = nibabel.Nifti2Image(np.asanyarray(image.dataobj) * 1.0, Grid.affine_of(image))  # type: ignore[no-untyped-call]
        saved.header.set_xyzt_units("meter")  # type: ignore[no-untyped-call]
        saved.to_filename(file)
        return str(file)

    def _tissue_table(self, tissues: Mapping[int, Mapping[str, float]]) -> str:
        headings = {"t2star": "T2*", "off_resonance": "offset"}
        keys = list(next(iter(tissues.values()), {}))
        if not keys or any(tissue.keys() != set(keys) for tissue in tissues.values()):
            raise InputError("every tissue needs the same properties, such as density, t1 and t2")
        file = self.scratch("tissues.csv")
        with file.open("w", newline="", encoding="utf-8") as out:
            table = csv.writer(out)
            table.writerow(["label", *(headings.get(key, key) for key in keys)])
            table.writerows([label, *(f"{tissue[key]:.17e}" for key in keys)] for label, tissue in tissues.items())
        return str(file)

    def run(self, label: str, *, progress: bool = True) -> tuple[list[_java.Java], str]:
        """Runs the command, and returns its results and what it printed."""
        with _java.calling():
            task = _java.bridge().command(self.words, self.inputs)
            return _java.finish(task, label, progress=progress), str(task.printed())
