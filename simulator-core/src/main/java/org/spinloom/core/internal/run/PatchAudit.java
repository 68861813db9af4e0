package org.spinloom.core.internal.run;

import java.util.function.Supplier;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.compiler.CompiledCohort;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.SignalError;
import org.spinloom.core.internal.spins.Cohort;

/**
 * Judges interpolated readouts, which {@link Audit}'s scattered spins cannot run. Their error is a share of each patch's own signal,
 * so it stands out where the patches cancel each other. Then two whole patches are read with and without interpolation.
 */
final class PatchAudit {
    /** The share of a patch's signal that float32 may cause in its nodes and in the phase of its centre. */
    private static final double ROUNDING = 3e-7;

    /** Only the outermost spins of a patch come near the bound on interpolation, which is a 25th of the tolerance. */
    private static final double SHARE_OF_TOLERANCE = 1.0 / 25 / 30;

    private static final int SAMPLE = 2;

    private record Densities(int patchSpins) {}

    private final CompiledCohort compiled;
    private final Audit audit;
    private final Monitor monitor;

    PatchAudit(CompiledCohort compiled, Audit audit, Monitor monitor) {
        this.compiled = compiled;
        this.audit = audit;
        this.monitor = monitor.quiet();
    }

    /** Returns the relative error that interpolation adds to the cohort's signal. Those of the patches add up at random. */
    double error() {
        int each = compiled.program().patchSpins();
        if (each == 0) {
            return 0;
        }
        Job job = compiled.job();
        Cohort cohort = compiled.cohort();
        double[] densities = cohort.memo().get(new Densities(each), () -> densities(each));

        double all = Math.sqrt(
                DoubleStream.of(densities).map(density -> density * density).sum());
        double bound = (ROUNDING + SHARE_OF_TOLERANCE * job.tolerance())
                * audit.assumedSignal()
                * all
                * job.sensitivity()
                / audit.scale;
        if (bound <= Audit.SAFE_SHARE * job.tolerance() || !Backends.hasVectors()) {
            // The bound is about twice the errors that are seen.
            return bound / 2;
        }
        int[] patches = IntStream.of(audit.byDensity(SAMPLE))
                .map(member -> member / each)
                .distinct()
                .toArray();
        Supplier<double[][]> interpolated = Parallel.aside(job.threads(), () -> signal(compiled, patches));
        double[][] direct = signal(
                compiled.with(
                        compiled.forAnySpins().get(), cohort, compiled.spins().loaders()),
                patches);
        double sampled = Math.sqrt(IntStream.of(patches)
                .mapToDouble(patch -> densities[patch] * densities[patch])
                .sum());
        return SignalError.rootMeanSquare(Audit.minus(interpolated.get(), direct)) * all / sampled / audit.scale;
    }

    private double[] densities(int each) {
        Cohort cohort = compiled.cohort();
        double[] sums = new double[Math.ceilDiv(cohort.size(), each)];
        for (int member = 0; member < cohort.size(); member++) {
            sums[member / each] += compiled.job().spins().density(cohort.spin(member));
        }
        return sums;
    }

    private double[][] signal(CompiledCohort program, int[] patches) {
        int each = compiled.program().patchSpins();
        return CohortGroup.unrecorded(program)
                .signalOnCpu(
                        IntStream.of(patches)
                                .mapToObj(patch -> new Batch(
                                        patch * each,
                                        (int) Math.min(compiled.cohort().size(), (patch + 1L) * each),
                                        1,
                                        0))
                                .toList(),
                        monitor);
    }
}
