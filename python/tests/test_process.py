"""Java shares the process well: with signals, threads, forks and the exit."""

import os
from pathlib import Path

import pytest

posix = pytest.mark.skipif(os.name != "posix", reason="it needs signals and fork")


def test_importing_starts_no_java(script):
    assert script("import sys, spinloom; print('jpype' in sys.modules)").stdout == "False\n"


@posix
def test_ctrl_c_cancels_a_run_that_shows_a_bar_while_other_threads_go_on(script):
    done = script("""
        import io, os, signal, sys, threading, time, spinloom
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.stderr = shown = io.StringIO()
        def interrupt():
            while "Simulating" not in shown.getvalue():
                time.sleep(0.05)
            os.kill(os.getpid(), signal.SIGINT)
        threading.Thread(target=interrupt, daemon=True).start()
        try:
            spinloom.simulate("tse", backend="reference", model="spins", set={"matrix": 256})
        except KeyboardInterrupt:
            print("cancelled", spinloom.simulate(voxel=0.004, set={"matrix": 8}).signal.shape)
    """)
    assert done.stdout == "cancelled (64, 1)\n"


def test_threads_may_start_java_and_run_at_once(script):
    done = script("""
        from concurrent.futures import ThreadPoolExecutor
        import spinloom
        def run(seed):
            return spinloom.simulate(voxel=0.004, set={"matrix": 8}, noise=1, seed=seed % 2).signal.tobytes()
        with ThreadPoolExecutor(4) as pool:
            print(len(set(pool.map(run, range(24)))))
    """)
    assert done.stdout == "2\n"


@posix
def test_a_forked_worker_gets_an_error_and_ends(script):
    done = script("""
        import gc, os, sys, spinloom
        result = spinloom.simulate(voxel=0.004, set={"matrix": 8})
        if os.fork() == 0:
            for call in (spinloom.simulate, result.image, spinloom.devices):
                try:
                    call()
                except spinloom.BackendError as error:
                    print("spawn" in str(error))
            del result, call
            gc.collect()
            sys.exit(0)
        print(os.wait()[1], result.image().shape)
    """)
    assert done.stdout == "True\nTrue\nTrue\n0 (8, 8)\n"


def test_without_a_jdk_the_error_says_how_to_get_one(script):
    done = script("""
        import spinloom
        spinloom._installation.OLDEST_JAVA = 999
        try:
            spinloom.simulate()
        except spinloom.BackendError as error:
            print(error)
    """)
    assert "conda install" in done.stdout


def test_a_run_on_spark_gives_the_same_bits(script):
    spark = Path(__file__).parents[2] / "cluster" / "target" / "spark"
    done = script(f"""
        import spinloom
        spinloom.start(spark_home={str(spark)!r})
        runs = [spinloom.simulate(voxel=0.01, set={{"matrix": 8}}, spark=master) for master in (None, "local[2]")]
        print((runs[0].signal == runs[1].signal).all())
    """)
    assert done.stdout == "True\n"
