"""Python gives what the command line does."""

import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import spinloom


def signal_of(file):
    parts = np.loadtxt(file, delimiter=",", skiprows=1)
    return parts[:, 0::2] + 1j * parts[:, 1::2]


def test_the_main_job(command):
    assert command("simulate --sequence tse --set matrix=256 --set TE=0.1 --out s.csv --image i.npy").returncode == 0
    result = spinloom.simulate("tse", "brain2d", set={"matrix": 256, "TE": 0.1})
    assert np.array_equal(result.signal, signal_of("s.csv"))
    assert np.array_equal(result.image(), np.load("i.npy"))


@pytest.mark.parametrize("library", ["opencl", "aparapi"])
def test_a_device(command, opencl, library):
    backend = opencl.replace("opencl", library)
    assert command(f"simulate --backend {backend} --voxel 0.002 --set matrix=32 --out s.csv").returncode == 0
    result = spinloom.simulate(backend=backend, voxel=0.002, set={"matrix": 32})
    assert result.backend.startswith(library)
    assert np.array_equal(result.signal, signal_of("s.csv"))


@pytest.mark.filterwarnings("ignore::spinloom.SpinloomWarning")
def test_many_kinds_of_options(command):
    line = "--set matrix=24 --voxel 0.004 --coils 3 --noise 0.25 --seed 9 --t2star --gradient-delay=-1e-6,0,2e-6 --b0 3"
    line += " --model spins --motion translate=0.01,0,0 --motion random=0,0,0,0,0,4 --fixed-to-tissue coils"
    assert command(f"simulate {line} --out s.csv").returncode == 0
    result = spinloom.simulate(
        set={"matrix": np.int64(24)},
        voxel=0.004,
        coils=3,
        noise=np.float32(0.25),
        seed=9,
        t2star=True,
        diffusion=False,
        gradient_delay=np.array([-1e-6, 0, 2e-6]),
        b0=3,
        model="spins",
        motion=["translate=0.01,0,0", "random=0,0,0,0,0,4"],
        fixed_to_tissue=["coils"],
        scanner=None,
    )
    assert np.array_equal(result.signal, signal_of("s.csv"))


def test_the_package_has_the_command():
    subprocess.run([sys.executable, "-m", "spinloom", "simulate", "--out", "image.png"], check=True, timeout=120)
    assert Path("image.png").read_bytes().startswith(b"\x89PNG")
