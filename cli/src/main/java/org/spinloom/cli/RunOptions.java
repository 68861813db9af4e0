package org.spinloom.cli;

import java.util.List;
import org.spinloom.core.Simulation;
import org.spinloom.core.ZSpectrum;
import picocli.CommandLine.Option;

/** The options of every command that simulates. */
final class RunOptions {
    @Option(
            names = "--backend",
            paramLabel = "NAME",
            description =
                    "auto (the default), cpu, reference (slow, float64), opencl, aparapi or tornado. The last three take devices:"
                            + " opencl:1, or opencl:0,1 or opencl:all to split the job. 'devices' lists them.")
    private String backend = "auto";

    @Option(
            names = "--threads",
            paramLabel = "N",
            description = "The number of threads; it never changes the signal. Default: one for each core.")
    private int threads = Runtime.getRuntime().availableProcessors();

    @Option(
            names = "--tolerance",
            paramLabel = "ERROR",
            description = "Bounds the relative L2 error of the signal that time steps cause. Default: 1e-4.")
    private double tolerance = 1e-4;

    int threads() {
        return threads;
    }

    /** Returns whether --model auto may choose voxels on this back end. */
    boolean mayChooseVoxels() {
        return backend.equals("auto") || backend.equals("cpu");
    }

    Simulation apply(Simulation simulation) {
        return simulation.on(backend).withThreads(threads).withTolerance(tolerance);
    }

    ZSpectrum apply(ZSpectrum experiment) {
        return experiment.on(backend).withThreads(threads).withTolerance(tolerance);
    }

    boolean namesADevice() {
        return !List.of("auto", "cpu", "reference").contains(backend);
    }
}
