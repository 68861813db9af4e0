"""Times what Python adds to Spinloom's work. Run it with the package installed; `--images` adds 1,000 images."""

import statistics
import subprocess
import sys
import time
import warnings
from collections.abc import Callable

import numpy as np

import spinloom


def milliseconds(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return 1e3 * (time.perf_counter() - start)


def importing() -> None:
    code = "import time; start = time.perf_counter(); import spinloom; print(time.perf_counter() - start)"
    seconds = [float(subprocess.check_output([sys.executable, "-c", code])) for _ in range(7)]
    print(f"import spinloom: {statistics.median(seconds):.3f} s")


def calling(label: str, call: Callable[[], spinloom.Result]) -> None:
    """Java runs the very same simulation, turn about with the whole call."""
    in_java = call()._run.simulation().run
    turns = [(milliseconds(call), milliseconds(in_java)) for _ in range(1200)][600:]
    whole, java = (statistics.median(times) for times in zip(*turns, strict=True))
    print(f"a warm call, {label}: {whole:.2f} ms, which is {whole - java:.2f} ms more than in Java")


def crossing() -> None:
    random = np.random.default_rng(0)
    positions, values = random.uniform(-0.1, 0.1, (1_000_000, 3)), random.uniform(0.05, 1, (3, 1_000_000))

    def give() -> spinloom.Phantom:
        return spinloom.Phantom.from_spins(positions, density=values[0], t1=values[1], t2=values[2])

    phantom = give()
    into = statistics.median(milliseconds(give) for _ in range(21))
    back = statistics.median(milliseconds(lambda: phantom.positions) for _ in range(21))
    print(
        f"a million spins: {into:.0f} ms into Java with density, T1 and T2, and {back:.0f} ms for their positions back"
    )


def images() -> None:
    def image(seed: int) -> object:
        motion = "random=0.004,0.004,0,0,0,3"
        result = spinloom.simulate("epi", "brain2d", set={"matrix": 64}, voxel=0.002, motion=motion, seed=seed)
        truth = result.truth()
        return result.image(), truth.t1, truth.t2, truth.labels, truth.displacement(result.times.mean())

    seconds = sum(milliseconds(lambda seed=seed: image(seed)) for seed in range(1000)) / 1e3
    print(f"1,000 moving images with their truth: {seconds:.0f} s")


if __name__ == "__main__":
    warnings.simplefilter("error", spinloom.SpinloomWarning)
    importing()
    epi, head = spinloom.Sequence("epi", set={"matrix": 64}), spinloom.Phantom("brain2d", voxel=0.002)
    calling("of objects", lambda: spinloom.simulate(epi, head))
    calling("of names", lambda: spinloom.simulate("epi", "brain2d", set={"matrix": 64}, voxel=0.002))
    crossing()
    if "--images" in sys.argv:
        images()
