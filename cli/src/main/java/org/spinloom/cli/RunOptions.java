package org.spinloom.cli;

import org.spinloom.core.Simulation;
import picocli.CommandLine.Option;

/** The options of every command that simulates. */
final class RunOptions {
    @Option(
            names = "--backend",
            paramLabel = "NAME",
            description = "auto (the default), cpu (fast, float32) or reference (slow, float64).")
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

    Simulation apply(Simulation simulation) {
        return simulation.on(backend).withThreads(threads).withTolerance(tolerance);
    }
}
