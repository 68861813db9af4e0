import importlib.util
import os
import subprocess
import sys
import textwrap

import pytest

import spinloom


def lacking(what):
    (pytest.fail if os.environ.get("SPINLOOM_STRICT") == "true" else pytest.skip)(f"{what} is not installed")


@pytest.fixture
def need():
    return lambda module: importlib.import_module(module) if importlib.util.find_spec(module) else lacking(module)


@pytest.fixture
def opencl():
    found = [device for device in spinloom.devices() if device.id.startswith("opencl") and device.available]
    return found[0].id if found else lacking("An OpenCL driver")


@pytest.fixture(autouse=True)
def _own_folder(tmp_path, monkeypatch):
    """Every test works in another folder than that in which Java started."""
    monkeypatch.chdir(tmp_path)


@pytest.fixture
def command():
    """Runs the launcher, whose Java is not this process's."""
    launcher = (
        [os.environ["SPINLOOM_COMMAND"]] if "SPINLOOM_COMMAND" in os.environ else [sys.executable, "-m", "spinloom"]
    )
    return lambda line: subprocess.run([*launcher, *line.split()], capture_output=True, text=True, timeout=600)


@pytest.fixture
def script():
    """Runs code in a new interpreter, which must end well and in time."""

    def run(code):
        done = subprocess.run([sys.executable, "-c", textwrap.dedent(code)], capture_output=True, text=True, timeout=90)
        assert done.returncode == 0, done.stderr
        return done

    return run
