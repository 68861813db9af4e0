import pickle
import re
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

import spinloom
from spinloom import _options

SMALL = {"set": {"matrix": 24}, "voxel": 0.004}
POOLS = """
water_pool: {f: 1, t1: 1.3, t2: 0.075}
cest_pool:
  amide: {f: 0.001, t1: 1.3, t2: 0.1, k: 30, dw: 3.5}
b0: 3
gamma: 267.5153
"""


@pytest.mark.parametrize(
    ("name", "kind", "apart"),
    [
        ("simulate", _options.SimulateOptions, {"sequence", "phantom", "sweep"}),
        ("pairs", _options.PairsOptions, {"sequence", "phantom", "out", "count", "draw"}),
        ("zspectrum", _options.SpectrumOptions, {"sequence", "pools", "sweep"}),
        ("check", _options.CheckOptions, set()),
    ],
)
def test_the_options_are_those_of_the_command(name, kind, apart):
    usage = subprocess.run([sys.executable, "-m", "spinloom", name, "--help"], capture_output=True, text=True).stdout
    flags = re.findall(r"^ {6}--([\w-]+)", usage, re.MULTILINE)
    assert {flag.replace("-", "_") for flag in flags} == kind.__optional_keys__ | apart


def test_a_result_has_its_axes():
    result = spinloom.simulate(**SMALL, coils=2)
    assert (result.signal.shape, result.signal.dtype) == ((576, 2), np.complex128)
    assert np.all(np.diff(result.times) > 0)
    assert np.abs(result.kspace[np.abs(result.signal[:, 0]).argmax()]).max() < 1 / 0.24
    assert result.image().shape == (24, 24)
    assert result.image(keep_coils=True, matrix=(48, 32)).shape == (2, 32, 48)
    assert (result.model, result.backend, result.warnings) == ("spins", "cpu", [])


def test_the_model_is_auto():
    assert spinloom.simulate("gre", set={"matrix": 16}, voxel=0.008).model == "voxels"


def test_files_are_those_of_the_current_folder():
    result = spinloom.simulate(**SMALL, out="given.npy")
    result.save("saved.npy")
    result.save(Path("raw.mrd"))
    assert Path("given.npy").read_bytes() == Path("saved.npy").read_bytes()
    assert Path("raw.mrd").stat().st_size > 0
    spinloom.Sequence("epi", set={"matrix": 24}).save("own.seq")
    np.testing.assert_allclose(spinloom.simulate("own.seq", voxel=0.004).signal, result.signal, atol=0.05)


def test_warnings_are_pythons_and_point_at_the_caller():
    with pytest.warns(spinloom.SpinloomWarning, match="false echoes") as caught:
        result = spinloom.simulate("gre", set={"matrix": 16}, voxel=0.008, spins_per_voxel=1)
    assert caught[0].filename == __file__
    assert result.warnings == [str(each.message) for each in caught]


@pytest.mark.parametrize(
    ("options", "line", "error"),
    [
        ({"tolerance": 7}, "--tolerance 7", ValueError),
        ({"set": {"colour": 1}}, "--set colour=1", ValueError),
        ({"phantom": "none.phantom"}, "--phantom none.phantom", OSError),
        ({"backend": "opencl:99"}, "--backend opencl:99", RuntimeError),
    ],
)
def test_errors_have_the_commands_text(command, options, line, error):
    with pytest.raises(error) as caught:
        spinloom.simulate(**options)
    assert isinstance(caught.value, spinloom.SpinloomError)
    assert caught.value.__cause__ is None
    assert f"spinloom: {caught.value}" in command(f"simulate {line}").stderr


def test_a_misspelt_option_is_named():
    with pytest.raises(TypeError, match="did you mean 'tolerance'"):
        spinloom.simulate(tolerence=1e-3)


@pytest.mark.parametrize("options", [{"noise": True}, {"t2star": "no"}, {"seed": 1.5}, {"b0": 3j}])
def test_a_value_of_the_wrong_kind_is_refused(options):
    with pytest.raises((TypeError, spinloom.InputError)):
        spinloom.simulate(**SMALL, **options)


def test_a_sweep_has_each_setting():
    results = spinloom.sweep("epi", "tubes", {"noise": [0, 1], "seed": range(2)}, **SMALL)
    assert [result.setting for result in results] == [{"noise": n, "seed": s} for n in (0, 1) for s in (0, 1)]
    assert np.array_equal(results[3].signal, spinloom.simulate("epi", "tubes", noise=1, seed=1, **SMALL).signal)
    assert np.std((results[2].signal - results[0].signal).real) == pytest.approx(1, abs=0.1)


def test_pairs_can_be_made_again_from_their_rows():
    scene = {**SMALL, "motion": "random=0.004,0,0,0,0,3"}
    rows = spinloom.pairs("epi", "tubes", "data", 2, uniform={"noise": (0, 1)}, format="npy", **scene)
    again = spinloom.simulate("epi", "tubes", seed=rows[1]["seed"], noise=rows[1]["noise"], **scene)
    assert np.array_equal(np.load(rows[1]["corrupted"]), again.image())
    assert np.array_equal(np.load(rows[1]["clean"]), spinloom.simulate("epi", "tubes", **SMALL).image())


def test_a_sequence_tells_its_facts():
    sequence = spinloom.Sequence("gre", set={"TE": 0.006, "matrix": 16})
    assert sequence.facts["te_s"] == pytest.approx(0.006)
    assert sequence.kspace.shape == (sequence.facts["adc_samples"], 3) == (sequence.times.size, 3)


@pytest.mark.filterwarnings("ignore:the sequence has spoilers")
def test_a_dictionary_decays_with_t2():
    t2 = np.array([0.05, 0.1])
    echo = spinloom.Sequence("spin-echo", set={"matrix": 4, "TE": 0.04, "TR": 20, "dummies": 0})
    entries = spinloom.dictionary(echo, 1, t2, b1=[0.5, 1])
    assert entries.values.shape == (2, 1, 2, 4)
    np.testing.assert_allclose(np.abs(entries.values[1, 0, :, 0]), np.exp(-0.04 / t2), rtol=1e-3)


def test_amide_shows_in_a_z_spectrum():
    Path("pools.yaml").write_text(POOLS)
    slow, fast = spinloom.zspectrum(pools="pools.yaml", saturate=[-3.5, 0, 3.5], sweep={"amide.k": [10, 100]})
    assert list(fast.offsets_ppm[1:]) == [-3.5, 0, 3.5]
    assert fast.asymmetry(3.5) == pytest.approx(fast.z[1] - fast.z[3])
    assert fast.asymmetry(3.5) > 3 * slow.asymmetry(3.5) > 0


def test_the_checker_finds_a_planted_fault(opencl):
    assert spinloom.check(backend=opencl, only="minmax", runs=2)
    report = spinloom.check(backend=opencl, only="minmax", runs=2, inject="swapped-minmax", report="report")
    assert not report
    assert report.details["verdict"] == report.verdict


@pytest.mark.parametrize(
    "make",
    [
        lambda: spinloom.simulate(**SMALL),
        lambda: spinloom.simulate("fid", voxel=0.02),
        lambda: spinloom.Sequence("epi"),
        lambda: spinloom.Phantom("tubes", voxel=0.004),
    ],
)
def test_values_draw_themselves_and_show_no_java(make):
    value = make()
    assert value._repr_png_().startswith(b"\x89PNG")
    for name in (name for name in dir(value) if not name.startswith("_")):
        assert type(getattr(value, name)).__module__ in ("builtins", "numpy"), name
    with pytest.raises(TypeError, match="its arrays"):
        pickle.dumps(value)
