"""The outcome of a simulation."""

from functools import cached_property
from typing import Literal, TypedDict, Unpack, cast

import numpy as np
from numpy.typing import ArrayLike, NDArray

from . import _java
from ._arguments import absolute, require_known
from ._errors import InputError
from ._java import Floats, Java
from ._options import File
from ._truth import Truth

_METHODS = ("auto", "fft", "gridding", "iterative")


class ImageOptions(TypedDict, total=False):
    """Those of `spinloom recon`. `sense` uses the true coil maps, and `played` the true trajectory.

    `matrix` and `fov` run x, y, z.
    """

    method: Literal["auto", "fft", "gridding", "iterative"]
    matrix: ArrayLike
    fov: ArrayLike
    iterations: int
    sense: bool
    keep_coils: bool
    correct_ghosts: bool
    played: bool


class Result(_java.Handle):
    """The signal of one run, and what follows from it."""

    def __init__(self, run: Java) -> None:
        self._run = run
        self._result = run.result()
        received = self._result.signal()
        coils = [np.asarray(received.interleaved(coil)).view(np.complex128) for coil in range(received.coils())]
        self.signal: NDArray[np.complex128] = np.column_stack(coils)
        """The received signal, as samples × coils."""

    @cached_property
    def _space(self) -> Java:
        return self._result.kSpace()

    @cached_property
    def times(self) -> Floats:
        """The time of each sample, in seconds."""
        with _java.calling():
            return np.array(self._space.seconds())

    @cached_property
    def kspace(self) -> Floats:
        """The nominal k of each sample in cycles per metre, as samples × 3."""
        with _java.calling():
            return _java.trajectory(self._space)

    @property
    def warnings(self) -> list[str]:
        """The reasons why the signal may mislead. An image gives its own warnings when it is made."""
        with _java.calling():
            return _java.strings(self._result.warnings())

    @property
    def notes(self) -> list[str]:
        """The choices that were made for the user, such as leaving T2* out."""
        with _java.calling():
            return _java.strings(self._result.notes())

    @property
    def setting(self) -> dict[str, float]:
        """The values that a sweep gave this run."""
        with _java.calling():
            return _java.numbers(self._run.setting())

    @property
    def model(self) -> str:
        """Either "spins" or "voxels"."""
        with _java.calling():
            return str(self._result.model()).lower()

    @property
    def backend(self) -> str:
        """The back end that computed the signal."""
        with _java.calling():
            return str(self._result.provenance().getFirst().backend())

    @property
    def estimated_error(self) -> float:
        """An estimate of the signal's relative error, without noise."""
        with _java.calling():
            return float(self._result.estimatedError())

    @property
    def elapsed(self) -> float:
        """The seconds that the run took."""
        with _java.calling():
            return float(self._result.elapsedSeconds())

    def _reconstruction(self, options: ImageOptions) -> Java:
        require_known(options, ImageOptions)
        method = options.get("method", "auto")
        if method not in _METHODS or ("iterations" in options and method not in ("auto", "iterative")):
            raise InputError(f"method is one of {', '.join(_METHODS)}, and only the iterative one has iterations")
        if options.get("played") and options.get("correct_ghosts"):
            raise InputError("played and correct_ghosts would correct the same shift twice; give one")
        scanner = self._result.scanner()
        steps = _java.own("reconstruction.Reconstruction").of(self._result)
        steps = steps.withMethod(_java.own("reconstruction.Reconstruction$Method").valueOf(method.upper()))
        if "matrix" in options:
            steps = steps.withMatrix([int(size) for size in _java.floats("matrix", options["matrix"]).ravel()])
        if "fov" in options:
            steps = steps.withFovMetres(_java.doubles(_java.floats("fov", options["fov"]).ravel()))
        if "iterations" in options:
            steps = steps.withIterations(int(options["iterations"]))
        if options.get("sense"):
            if scanner.receiveCoils().isEmpty():
                raise InputError("sense needs a run with coils")
            steps = steps.withCoilMaps(scanner.receiveCoils().get())
        if options.get("played"):
            steps = steps.alongPlayedTrajectory(self._result.sequence(), scanner)
        steps = steps.correctingGhosts() if options.get("correct_ghosts") else steps
        return steps.keepingCoils() if options.get("keep_coils") else steps

    def _reconstructed(self, options: ImageOptions) -> Java:
        return _java.finish(_java.bridge().run(self._reconstruction(options), self._run), "Reconstructing")[0]

    @cached_property
    def _usual_image(self) -> Java:
        return self._reconstructed({})

    def _image(self, options: ImageOptions) -> Java:
        given = cast(ImageOptions, {name: value for name, value in options.items() if value is not None})
        return self._reconstructed(given) if given else self._usual_image

    def image(self, **options: Unpack[ImageOptions]) -> NDArray[np.complex64]:
        """Returns the complex image, indexed [frame, z, y, x] without a frame or z axis of the size 1.

        It is the array that `--image FILE.npy` writes. Frames are echoes, phases or repetitions. Since y rises with
        the row, show it with `origin="lower"`.
        """
        with _java.calling():
            frames = _java.voxels(self._image(options))
        return frames if len(frames) > 1 else frames[0]

    def truth(self, **options: Unpack[ImageOptions]) -> Truth:
        """Returns the ground truth on the grid of the image with these options."""
        with _java.calling():
            image = self._image(options)
            return Truth(_java.own("formats.GroundTruth").of(self._run.simulation(), image), _java.affine(image))

    def save(self, file: File) -> None:
        """Writes the signal (.csv, .npy, .mat), raw data (.mrd, .cfl) or the image (.png, .nii.gz), as `--out` does."""
        with _java.calling():
            _java.finish(_java.bridge().save(self._run, absolute(file)), "Writing")

    def _repr_png_(self) -> bytes:
        try:
            return _java.png(lambda: _java.own("plots.Plots").image(self._usual_image))
        except InputError:
            return _java.png(lambda: _java.own("plots.Plots").signal(self._result))

    def __repr__(self) -> str:
        samples, coils = self.signal.shape
        setting = "".join(f", {name}={value:g}" for name, value in self.setting.items())
        return f"<Result: {samples} samples × {coils} coils, {self.model} on {self.backend}{setting}>"
