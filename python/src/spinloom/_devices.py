"""The back ends, and their check."""

import json
from dataclasses import dataclass, field
from typing import Any, Unpack

from . import _java
from ._arguments import Arguments, absolute, require_known
from ._options import CheckOptions, File


@dataclass(frozen=True)
class Device:
    """A back end or one of its devices. Its `id` is what the option `backend` takes."""

    id: str
    name: str
    available: bool
    driver: str
    gpu: bool
    reason: str = ""
    """Why it is not available, and what to install."""


@dataclass(frozen=True)
class CheckReport:
    """What the determinism checker found. It is true if the verdict is "ok"."""

    verdict: str
    text: str = field(repr=False)
    details: dict[str, Any] = field(repr=False)
    """The content of report.json."""

    def __bool__(self) -> bool:
        return self.verdict == "ok"

    def __str__(self) -> str:
        return self.text


def devices() -> list[Device]:
    """Lists every back end and device."""
    _, printed = Arguments("devices", "--json").run("Looking")
    return [Device(**row) for row in json.loads(printed)]


def check(*cases: File, **options: Unpack[CheckOptions]) -> CheckReport:
    """Tests whether devices compute what was written, as `spinloom check` does. That takes minutes.

    A fault is reported, and not raised.
    """
    require_known(options, CheckOptions)
    with Arguments("check", *map(absolute, cases)) as arguments:
        arguments.add(options)
        (report,), printed = arguments.run("Checking")
    with _java.calling():
        return CheckReport(str(report.verdict()), printed.rstrip(), json.loads(str(report.toJson())))
