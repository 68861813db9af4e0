package org.spinloom.core.internal.spectrum;

import java.util.Arrays;
import java.util.List;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.Engine;
import org.spinloom.core.internal.model.Monitor;

/** Takes the spins of a Z-spectrum through its experiment on one back end. */
public record SpectrumSolver(Backend backend, double tolerance, int threads, Monitor monitor) {
    /** Returns the water's Mz at each ADC, as the mean of some spins. */
    public double[] solve(Experiment experiment, List<Isochromat> spins) {
        double[] mean = new double[experiment.reads()];
        for (Isochromat spin : spins) {
            double[] own = backend instanceof Engine engine
                    ? CompiledSpectrum.solve(experiment, spin, tolerance, threads, engine, monitor)
                    : ExactSpectrum.solve(experiment, spin, tolerance, threads, monitor);
            Arrays.setAll(mean, i -> mean[i] + own[i] / spins.size());
        }
        return mean;
    }
}
