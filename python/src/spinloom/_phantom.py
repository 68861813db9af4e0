"""Phantoms."""

import math
import os
from collections.abc import Mapping
from typing import Any, Literal, Self, TypeAlias, Unpack

import numpy as np
from numpy.typing import ArrayLike

from . import _java
from ._arguments import Arguments, absolute, require_known
from ._errors import InputError
from ._java import Floats
from ._map import Grid, is_nibabel
from ._options import File, NibabelImage, PhantomOptions

PhantomLike: TypeAlias = "Phantom | File | NibabelImage | Mapping[str, Any]"
Values: TypeAlias = ArrayLike | NibabelImage

# Each property's name in Java, and what turns our unit into Java's.
PROPERTIES = {
    "density": ("DENSITY", 1.0),
    "t1": ("T1_SECONDS", 1.0),
    "t2": ("T2_SECONDS", 1.0),
    "t2star": ("T2_STAR_SECONDS", 1.0),
    "off_resonance": ("OFF_RESONANCE_RADIANS_PER_SECOND", math.tau),
    "diffusion": ("DIFFUSION_SQUARE_METRES_PER_SECOND", 1.0),
}
_CHANGING = {
    "r1": ("R1_PER_SECOND", 1.0),
    "r2": ("R2_PER_SECOND", 1.0),
    "r2star": ("R2_STAR_PER_SECOND", 1.0),
    "density": ("RELATIVE_DENSITY", 1.0),
    "off_resonance": ("OFF_RESONANCE_RADIANS_PER_SECOND", math.tau),
}


def spin_property(name: str) -> _java.Java:
    return _java.own("core.SpinProperty").valueOf(name)


def name_of(phantom: PhantomLike, arguments: Arguments) -> str:
    """Returns what a command calls a phantom."""
    if isinstance(phantom, Mapping):
        make = Phantom.from_spins if phantom.keys() & {"positions", "x", "y", "z"} else Phantom.from_maps
        phantom = make(**phantom)
    if isinstance(phantom, Phantom):
        arguments.grid = phantom._grid
        return arguments.give("phantom", phantom._input)
    if isinstance(phantom, str | os.PathLike) or is_nibabel(phantom):
        return arguments.texts("labels", phantom)[0]
    raise TypeError(
        f"a phantom cannot be a {type(phantom).__name__}; make one with spinloom.Phantom.from_maps or from_spins"
    )


def _set(builder: _java.Java, name: str, java_name: str, factor: float, values: ArrayLike, spins: int) -> None:
    numbers = _java.floats(name, values)
    if numbers.ndim == 0:
        builder.set(spin_property(java_name), factor * float(numbers))
    elif numbers.shape == (spins,):
        _java.bridge().set(builder, spin_property(java_name), _java.shared(numbers), 0, 1, factor)
    else:
        raise InputError(f"{name} must be one number or have the shape ({spins},), but has {numbers.shape}")


class Phantom(_java.Handle):
    """Spins and their motions. Units are metres, seconds, Hz and m²/s.

    `Phantom(source)` reads one once, for many runs: a built-in name, a file, or a nibabel image of labels with
    `tissues`. Its field `b0` must be that of the runs, since it scales chemical shifts.
    """

    _phantom: _java.Java
    _input: _java.Java
    _grid: Grid | None = None

    def __init__(self, source: PhantomLike, **options: Unpack[PhantomOptions]) -> None:
        require_known(options, PhantomOptions)
        with Arguments() as arguments, _java.calling():
            name = name_of(source, arguments)
            arguments.add(options)
            task = _java.bridge().readPhantom(name, arguments.words, arguments.inputs)
            self._phantom, self._input = _java.finish(task, "Reading")
            self._grid = arguments.grid

    @classmethod
    def _of(cls, java: Any, given: Any, grid: Grid | None) -> Self:
        phantom = cls.__new__(cls)
        phantom._phantom, phantom._input, phantom._grid = java, given, grid
        return phantom

    @classmethod
    def from_spins(
        cls,
        positions: ArrayLike | None = None,
        *,
        t1: ArrayLike,
        t2: ArrayLike,
        density: ArrayLike = 1,
        t2star: ArrayLike = math.inf,
        off_resonance: ArrayLike = 0,
        diffusion: ArrayLike = 0,
        x: ArrayLike = 0,
        y: ArrayLike = 0,
        z: ArrayLike = 0,
    ) -> Self:
        """Takes the positions as spins × 3, or as `x`, `y` and `z`. Each property is one number, or one for each spin.

        The spins are points, unless a run has `model="voxels"`.
        """
        tissue = dict(zip(PROPERTIES, (density, t1, t2, t2star, off_resonance, diffusion), strict=True))
        axes = {"x": x, "y": y, "z": z}
        places = None if positions is None else _java.floats("positions", positions)
        if places is not None and (places.ndim != 2 or places.shape[1] != 3 or any(map(np.any, axes.values()))):
            raise InputError(f"positions must have the shape (spins, 3), without x, y or z, but has {places.shape}")
        spins = max(map(np.size, [*axes.values(), *tissue.values()])) if places is None else len(places)
        with _java.calling():
            builder = _java.own("core.Phantom").builder(spins)
            for column, (axis, values) in enumerate(axes.items()):
                java_name = f"{axis.upper()}_METRES"
                if places is None:
                    _set(builder, axis, java_name, 1, values, spins)
                else:
                    _java.bridge().set(builder, spin_property(java_name), _java.shared(places), column, 3, 1.0)
            for name, values in tissue.items():
                _set(builder, name, *PROPERTIES[name], values, spins)
            return cls._made(builder.build(), None)

    @classmethod
    def from_maps(
        cls,
        density: Values,
        *,
        t1: Values,
        t2: Values,
        t2star: Values = math.inf,
        off_resonance: Values = 0,
        diffusion: Values = 0,
        voxel: ArrayLike | None = None,
        affine: ArrayLike | None = None,
    ) -> Self:
        """Makes a spin of each voxel that has density. Each other property is one number or a map of the same shape.

        Arrays are indexed [y, x] or [z, y, x], as images are, and are placed by `voxel` or `affine` as for a `Map`.
        Or they are nibabel images, which have their place. Two axes with `voxel` give a flat phantom.
        """
        given: dict[str, Any] = dict(zip(PROPERTIES, (density, t1, t2, t2star, off_resonance, diffusion), strict=True))
        affines = [Grid.affine_of(each) for each in given.values() if is_nibabel(each)]
        if affines and not (
            all(is_nibabel(each) or np.ndim(each) == 0 for each in given.values())
            and all(np.allclose(each, affines[0], rtol=0, atol=1e-7) for each in affines)
            and voxel is None
            and affine is None
        ):
            raise InputError("nibabel images must share their affine, and cannot go with arrays, voxel or affine")
        maps = {
            name: _java.floats(name, np.asanyarray(each.dataobj).T if is_nibabel(each) else each)
            for name, each in given.items()
        }
        grid = Grid.of(maps["density"].shape, voxel, affines[0] if affines else affine)
        with _java.calling():
            columns = {}
            for name, values in maps.items():
                if values.shape not in ((), grid.shape):
                    raise InputError(f"{name} must be one number or have the shape {grid.shape}, not {values.shape}")
                java_name, factor = PROPERTIES[name]
                columns[spin_property(java_name)] = _java.doubles(np.broadcast_to(factor * values, grid.shape).ravel())
            # A bare array beside a nibabel image could have either order of axes, so it gets no grid to lie on.
            return cls._made(grid.java.phantom(columns), None if affines else grid)

    @classmethod
    def _made(cls, java: Any, grid: Grid | None) -> Self:
        checked = _java.bridge().checked(java)
        return cls._of(checked, _java.bridge().input(checked), grid)

    def with_change(
        self,
        quantity: Literal["r1", "r2", "r2star", "density", "off_resonance"],
        times: ArrayLike,
        gains: ArrayLike,
        *,
        weights: ArrayLike = 1,
    ) -> Self:
        """Returns a phantom in which a property changes in time, as for contrast uptake or BOLD.

        A spin gains its weight times `gains`: in 1/s for rates, as a share for the density, or in Hz. There is one
        weight for all spins, or one for each.
        """
        if quantity not in _CHANGING:
            raise InputError(f"what can change is {', '.join(_CHANGING)}, not {quantity}")
        java_name, factor = _CHANGING[quantity]
        amounts, values = _java.floats("weights", weights), _java.floats("gains", gains).ravel()
        if amounts.shape not in ((), (len(self),)):
            raise InputError(f"weights must be one number or have the shape ({len(self)},), not {amounts.shape}")
        with _java.calling():
            curve = _java.own("motion.TimeCurve").of(
                _java.doubles(_java.floats("times", times).ravel()), _java.doubles(values)
            )
            kind = _java.own("core.ChangingProperty").valueOf(java_name)
            each = _java.doubles(np.broadcast_to(factor * amounts, len(self)))
            changing = _java.bridge().withChange(self._phantom, kind, curve, each)
            return self._of(changing, _java.bridge().input(changing, self._input), self._grid)

    def __len__(self) -> int:
        with _java.calling():
            return int(self._phantom.spins())

    def _values(self, name: str) -> Floats:
        java_name, factor = PROPERTIES[name]
        with _java.calling():
            return np.array(self._phantom.values(spin_property(java_name)), dtype=np.float64) / factor

    @property
    def positions(self) -> Floats:
        """Where the spins rest, as spins × 3."""
        with _java.calling():
            return np.array(self._phantom.withoutMotions().positionsAt(0.0)).reshape(-1, 3)

    def positions_at(self, time: float) -> Floats:
        """Returns where the phantom's motions have taken the spins, as spins × 3."""
        with _java.calling():
            return np.array(self._phantom.positionsAt(float(time))).reshape(-1, 3)

    @property
    def density(self) -> Floats:
        """Each spin's magnetisation at equilibrium."""
        return self._values("density")

    @property
    def t1(self) -> Floats:
        """Each spin's T1."""
        return self._values("t1")

    @property
    def t2(self) -> Floats:
        """Each spin's T2."""
        return self._values("t2")

    @property
    def t2star(self) -> Floats:
        """Each spin's T2*."""
        return self._values("t2star")

    @property
    def off_resonance(self) -> Floats:
        """Each spin's offset from the Larmor frequency."""
        return self._values("off_resonance")

    @property
    def diffusion(self) -> Floats:
        """Each spin's diffusion coefficient."""
        return self._values("diffusion")

    def save(self, file: File) -> None:
        """Writes a `.phantom` file, or for a name such as head.nii.gz the maps head_t1.nii.gz and so on."""
        with Arguments("convert") as arguments:
            arguments.words += [name_of(self, arguments), absolute(file)]
            arguments.run("Writing")

    def _repr_png_(self) -> bytes:
        return _java.png(lambda: _java.own("plots.Plots").phantom(self._phantom))

    def __repr__(self) -> str:
        with _java.calling():
            return f"<Phantom {self._phantom.name()}: {len(self)} spins, {self._phantom.motions().size()} motions>"
