"""Phantoms, motions and maps from arrays, and the truth as arrays."""

import numpy as np
import pytest

import spinloom

EPI = {"set": {"matrix": 48}}
FID = {"set": {"samples": 8, "dwell": 1e-3}}
Y, X = np.mgrid[-0.059:0.06:0.002, -0.079:0.08:0.002]
BLOB = np.exp(-(((X - 0.03) / 0.015) ** 2) - ((Y + 0.01) / 0.015) ** 2)


def blob():
    return spinloom.Phantom.from_maps(BLOB, t1=1, t2=1e6, voxel=0.002)


def centre(result):
    """Returns where the image's energy lies."""
    weights = np.abs(result.image()) ** 2
    rows, columns = np.indices(weights.shape)
    index = [np.average(columns, weights=weights), np.average(rows, weights=weights), 0, 1]
    return (result.truth().affine @ index)[:2]


def test_spins_decay_and_turn_by_their_own_values():
    t2, hz = np.array([0.01, 0.05]), np.array([-40.0, 25.0])
    phantom = {"positions": np.zeros((2, 3)), "density": [1, 2], "t1": 1, "t2": t2, "off_resonance": hz}
    result = spinloom.simulate("fid", phantom, **FID)
    sequence = spinloom.Sequence("fid", **FID)
    since = result.times[:, None] - result.times[0] + sequence.facts["te_s"]
    expected = (1j * np.array([1, 2]) * np.exp(-since / t2 - 2j * np.pi * hz * since)).sum(axis=1)
    np.testing.assert_allclose(result.signal[:, 0], expected, atol=0.02)


@pytest.mark.parametrize(
    "layout", [np.asfortranarray, lambda a: a.astype(">f4"), lambda a: np.broadcast_to(a, a.shape)]
)
def test_any_layout_of_an_array_comes_back(layout):
    positions = np.arange(12).reshape(4, 3) / 128
    phantom = spinloom.Phantom.from_spins(layout(positions), t1=layout(positions)[:, 1], t2=1e-3, off_resonance=7)
    assert np.array_equal(phantom.positions, positions)
    assert np.array_equal(phantom.t1, positions[:, 1])
    np.testing.assert_allclose(phantom.off_resonance, 7)


def test_a_phantom_does_not_change_with_its_array():
    density = np.ones(3)
    phantom = spinloom.Phantom.from_spins(x=[0, 0.01, 0.02], density=density, t1=1, t2=0.1)
    density[:] = 5
    assert list(phantom.density) == [1, 1, 1]


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: spinloom.Phantom.from_spins(np.zeros((3, 5)), t1=1, t2=1), "shape"),
        (lambda: spinloom.Phantom.from_spins(x=[0, 1e-3], t1=[1, np.nan], t2=1), "T1 of spin 1"),
        (lambda: spinloom.Phantom.from_spins(x=[0, 1e-3], t1=1, t2=1, density=[1j, 1]), "complex"),
        (lambda: spinloom.Phantom.from_maps(BLOB, t1=BLOB.T, t2=1, voxel=1e-3), "t1 must be"),
        (lambda: spinloom.Phantom.from_maps(BLOB, t1=1, t2=1, voxel=2), "in metres"),
        (lambda: spinloom.Phantom.from_maps(BLOB, t1=1, t2=1), "needs its place"),
        (lambda: spinloom.simulate(b0_map=BLOB), "spinloom.Map"),
        (lambda: spinloom.simulate(motion=np.zeros((5, 6))), "rows of t"),
        (lambda: spinloom.simulate("epi", spinloom.Phantom("brain2d"), b0=3), "same b0"),
    ],
)
def test_bad_arrays_are_refused(make, cause):
    with pytest.raises(spinloom.InputError, match=cause):
        make()


def test_times_in_milliseconds_get_a_warning():
    with pytest.warns(spinloom.SpinloomWarning, match="not milliseconds"):
        spinloom.simulate("fid", {"x": [0], "t1": 1000, "t2": 0.1})


def test_an_image_and_its_truth_lie_as_the_maps_do():
    result = spinloom.simulate("epi", blob(), **EPI)
    np.testing.assert_allclose(centre(result), [0.03, -0.01], atol=1e-4)
    truth = result.truth()
    # The truth is a mean over boxes, which lowers this peak by 2%.
    np.testing.assert_allclose(np.abs(result.image()), truth.density, atol=0.03 * truth.density.max())
    assert truth.labels.max() == 1
    assert truth.fractions[1].sum() * 0.005**2 == pytest.approx(0.16 * 0.12, rel=1e-4)


def test_nibabel_maps_keep_their_place(need):
    nibabel = need("nibabel")
    flipped = np.array([[-2.0, 0, 0, 79], [0, 2, 0, -59], [0, 0, 2, 0], [0, 0, 0, 1]])
    density = nibabel.Nifti1Image(BLOB.T[::-1, :, None], flipped)
    result = spinloom.simulate("epi", {"density": density, "t1": 1, "t2": 1e6}, **EPI)
    np.testing.assert_allclose(centre(result), [0.03, -0.01], atol=1e-4)
    labels = nibabel.Nifti1Image(7 * (BLOB.T[::-1, :, None] > 0.5).astype(np.uint8), flipped)
    tissues = {7: {"density": 1, "t1": 1, "t2": 0.5, "t2star": 0.25, "off_resonance": 0}}
    labelled = spinloom.simulate("epi", labels, tissues=tissues, **EPI)
    np.testing.assert_allclose(centre(labelled), [0.03, -0.01], atol=5e-4)
    truth = labelled.truth()
    assert truth.t2star[truth.labels == 7] == pytest.approx(0.25)
    truth.save("truth.nii.gz", times=[0, 1])
    assert np.array_equal(nibabel.load("truth_labels.nii.gz").get_fdata()[..., 0].T, truth.labels)
    assert nibabel.load("truth_displacement.nii.gz").shape == (48, 48, 1, 2, 3)


def test_maps_as_arrays_weigh_tip_and_turn():
    spin = {"x": [0.03], "y": [-0.01], "t1": 1e6, "t2": 1e6}
    coils = spinloom.Map(np.stack([10 * X, 10j * Y]), voxel=(0.002, 0.002))
    result = spinloom.simulate(
        "fid",
        spin,
        coils=coils,
        b1=spinloom.Map(X / 0.036, voxel=0.002),
        b0_map=spinloom.Map(1e3 * Y, voxel=0.002),
        **FID,
    )
    np.testing.assert_allclose(np.abs(result.signal[0]), np.array([0.3, 0.1]) * np.sin(np.radians(75)), rtol=1e-3)
    assert result.signal[0, 1] / result.signal[0, 0] == pytest.approx(-1j / 3, abs=1e-5)
    assert np.angle(result.signal[1, 0] / result.signal[0, 0]) == pytest.approx(2 * np.pi * 0.01, abs=1e-5)


def test_a_bare_array_lies_on_the_phantoms_grid():
    bare, placed = (spinloom.simulate("epi", blob(), b1=b1, **EPI) for b1 in (1 + X, spinloom.Map(1 + X, voxel=0.002)))
    assert np.array_equal(bare.signal, placed.signal)


def test_an_image_warped_back_by_its_displacement_is_the_still_one(need):
    ndimage = need("scipy.ndimage")
    poses = np.array([[-1, 0, 0, 0, 0, 0, 0], [0, -0.011, 0.007, 0, 0, 0, 20]])
    moved = spinloom.simulate("epi", blob(), motion=poses, **EPI)
    still = np.abs(spinloom.simulate("epi", blob(), **EPI).image())
    shift = moved.truth().displacement(0.01) / 0.005
    places = np.indices(still.shape) + np.array([shift[..., 1], shift[..., 0]])
    warped = ndimage.map_coordinates(np.abs(moved.image()), places)
    assert np.linalg.norm(warped - still) < 0.01 * np.linalg.norm(still)
    assert np.linalg.norm(np.abs(moved.image()) - still) > 0.5 * np.linalg.norm(still)


def test_paths_move_each_spin_and_fresh_spins_give_no_signal():
    pair = spinloom.Phantom.from_spins(x=[0, 0.01], density=[1, 2], t1=1e6, t2=1e6)
    steps = np.array([np.zeros((2, 3)), [[0, 0.02, 0], [0.04, 0, 0]]])
    moving = spinloom.Phantom(pair, motion=spinloom.Motion.path([0, 2], steps))
    np.testing.assert_allclose(moving.positions_at(1), [[0, 0.01, 0], [0.03, 0, 0]])
    flow = spinloom.Motion.path([0, 2], steps, fresh=[[False, True], [False, True]])
    assert abs(spinloom.simulate("fid", pair, motion=flow, **FID).signal[0, 0]) == pytest.approx(1, abs=1e-4)


def test_a_change_in_time_acts_on_its_spins():
    pair = spinloom.Phantom.from_spins(x=[0, 0.01], t1=1e6, t2=1e6)
    signal = spinloom.simulate("fid", pair.with_change("density", [-1, 0], [0, 0.5], weights=[0, 2]), **FID).signal
    assert abs(signal[0, 0]) == pytest.approx(3, abs=1e-4)


def test_a_first_axis_that_may_be_coils_or_z_must_be_named():
    maps = np.stack([1 + X, 1 + Y])
    with pytest.raises(spinloom.InputError, match="coil_axis"):
        spinloom.simulate("epi", blob(), coils=spinloom.Map(maps, voxel=0.002), **EPI)
    for coil_axis, coils in ((True, 2), (False, 1)):
        result = spinloom.simulate("epi", blob(), coils=spinloom.Map(maps, voxel=0.002, coil_axis=coil_axis), **EPI)
        assert result.signal.shape[1] == coils


def test_a_bare_array_is_refused_beside_a_nibabel_phantom(need):
    image = need("nibabel").Nifti1Image(np.ones((8, 8, 8)), np.diag([2.0, 2.0, 2.0, 1.0]))
    with pytest.raises(spinloom.InputError, match="its place is not known"):
        spinloom.simulate("fid", spinloom.Phantom.from_maps(image, t1=1, t2=0.1), b0_map=image.get_fdata())


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: spinloom.simulate("epi", voxel=0.004, set={"matrix": 16, "fov": 0.1}).image(), "field of view"),
        (lambda: spinloom.simulate("epi", blob(), motion="random=4,4,0,0,0,3", **EPI), "metres, not millimetres"),
        (lambda: spinloom.simulate("fid", blob(), set={"TE": 80}), "TE = 80 s is unusually long"),
        (lambda: spinloom.simulate(spinloom.Sequence("fid", b0=3), blob()), "b0 served only to build"),
        (lambda: spinloom.dictionary("fid", 1000, 100), "seconds, not milliseconds"),
    ],
)
def test_a_likely_slip_gives_a_warning(call, cause):
    with pytest.warns(spinloom.SpinloomWarning) as caught:
        call()
    assert any(cause in str(warning.message) for warning in caught)
