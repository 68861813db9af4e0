"""The options of the commands, with underscores for dashes. `spinloom COMMAND --help` says what each means."""

import os
from collections.abc import Iterable, Mapping
from typing import TYPE_CHECKING, Any, Literal, Protocol, TypeAlias, TypedDict

from numpy.typing import ArrayLike, NDArray

if TYPE_CHECKING:
    from ._map import Map
    from ._motion import Motion

File: TypeAlias = str | os.PathLike[str]
Files: TypeAlias = File | Iterable[File]


class NibabelImage(Protocol):
    @property
    def affine(self) -> Any: ...
    @property
    def dataobj(self) -> Any: ...
    @property
    def header(self) -> Any: ...


class PyPulseqSequence(Protocol):
    @property
    def block_events(self) -> Any: ...
    def write(self, name: str, /) -> Any: ...


Volume: TypeAlias = File | NibabelImage
MapLike: TypeAlias = "Volume | Map | NDArray[Any]"
MotionLike: TypeAlias = "File | Motion | NDArray[Any]"
Region: TypeAlias = Volume | tuple[float, float, float, float]


class ScannerOptions(TypedDict, total=False):
    scanner: File | None
    b0: float | None
    nucleus: str | float | None


class SaturationOptions(TypedDict, total=False):
    saturate: ArrayLike | None
    saturation: Mapping[str, float] | None


class SequenceOptions(ScannerOptions, SaturationOptions, total=False):
    set: Mapping[str, float] | None
    rf_use: Mapping[int, str] | None
    max_gradient: float | None
    max_slew: float | None
    max_b1: float | None
    dead_times: ArrayLike | None


class SpinOptions(TypedDict, total=False):
    voxel: float | None
    spins_per_voxel: int | None
    tissues: File | Mapping[int, Mapping[str, float]] | None
    motion: "MotionLike | Iterable[MotionLike] | None"
    motion_columns: str | None
    motion_interval: float | None


class PhantomOptions(SpinOptions, ScannerOptions, total=False):
    pass


class RunOptions(TypedDict, total=False):
    backend: str | None
    threads: int | None
    tolerance: float | None


class SceneOptions(SequenceOptions, SpinOptions, RunOptions, total=False):
    pools: File | None
    susceptibility: bool | Volume | None
    tensors: Mapping[str, Volume] | None
    relax_with_field: bool
    six_peak_fat: bool
    change: Files | None
    change_in: Region | Iterable[Region] | None
    heart: float | tuple[float, float] | File | None
    breath: float | tuple[float, float] | File | None
    coils: "int | MapLike | None"
    b1: "float | MapLike | None"
    b1_median: float | None
    b0_map: "MapLike | None"
    fixed_to_tissue: str | Iterable[str] | None
    concomitant: bool
    gradient_delay: ArrayLike | None
    eddy: File | None
    girf: File | None
    nonlinearity: File | None
    t2star: bool
    diffusion: bool
    noise: float | None
    noise_bandwidth: float | None
    noise_covariance: File | None
    seed: int | None
    model: Literal["auto", "spins", "voxels"] | None
    voxel_size: ArrayLike | None
    voxel_tolerance: float | None
    voxel_budget: float | None
    truth_times: ArrayLike | None
    spark: str | None


class SimulateOptions(SceneOptions, total=False):
    out: Files | None
    image: Files | None
    truth: File | None
    verify: int | None
    no_self_test: bool
    inject: str | None
    checkpoint: File | None
    profile: bool


class PairsOptions(SceneOptions, total=False):
    format: Literal["nii.gz", "nii", "png", "npy", "mat"] | None
    raw: bool


class SpectrumOptions(SaturationOptions, RunOptions, total=False):
    set: Mapping[str, float] | None
    out: Files | None


class CheckOptions(TypedDict, total=False):
    backend: str | Iterable[str] | None
    runs: int | None
    report: File | None
    nightly: bool
    baseline: File | None
    budget: int | None
    timeout: int | None
    only: str | Iterable[str] | None
    inject: str | None
