package org.spinloom.core.internal.backend;

import java.util.Locale;
import org.spinloom.core.internal.model.Draws;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.Phasor;
import org.spinloom.core.internal.program.Cohort;
import org.spinloom.core.internal.program.Compiled;
import org.spinloom.core.internal.program.Compiler;
import org.spinloom.core.internal.program.Program;

/** The host's part of every compiled back end: one program for each cohort, and the sum of their signals. */
public final class Cohorts {
    /** Runs one program on all spins of its cohort. */
    public interface Executor {
        /** Returns the sum of the spins' readouts; {@code share} is this cohort's part of the run's progress. */
        SignalSum execute(Compiled compiled, double share);
    }

    private static final int LONE_SPINS = 3;

    private Cohorts() {}

    /**
     * Returns the magnetisation of {@link Backend.Outcome}. Only one program is in memory at a time.
     *
     * @param executor runs each cohort in turn
     * @param prober runs single spins, whose signal is not part of the result
     */
    public static double[][] run(Job job, Monitor monitor, Executor executor, Executor prober) {
        int samples = job.sequence().adcSamples();
        double[][] signal = new double[job.coils()][2 * samples];
        double rounding = 0;
        Phasor phasor = new Phasor();
        for (Cohort cohort : Cohort.allOf(job.spins())) {
            Compiled compiled = Compiler.compile(job, cohort, monitor);
            Program program = compiled.program();
            SignalSum sum = executor.execute(
                    compiled, (double) cohort.size() / job.spins().count());
            rounding = Math.max(rounding, program.roundingError() * cancellation(job, compiled, sum, prober));
            for (int sample = 0; sample < samples; sample++) {
                phasor.set(-program.commonTurns(sample));
                for (int coil = 0; coil < signal.length; coil++) {
                    double re = sum.get(2 * (coil * samples + sample)) * cohort.densityUnit();
                    double im = sum.get(2 * (coil * samples + sample) + 1) * cohort.densityUnit();
                    signal[coil][2 * sample] += phasor.re(re, im);
                    signal[coil][2 * sample + 1] += phasor.im(re, im);
                }
            }
        }
        monitor.estimateRounding(rounding);
        if (rounding > job.tolerance()) {
            monitor.warn(String.format(
                    Locale.ROOT,
                    "float32 rounding may cause an error of %.0e here, above the tolerance of %.0e;"
                            + " the back end \"reference\" computes in float64",
                    rounding,
                    job.tolerance()));
        }
        return signal;
    }

    /** Returns the form of a cohort's signal. */
    public static SignalSum.Form sumForm(Job job, Cohort cohort) {
        return new SignalSum.Form(
                job.coils() * job.sequence().adcSamples(),
                job.receiveBound() * cohort.signalBound(job.sequence().durationSeconds()),
                false);
    }

    /**
     * Returns by how much, at least 1, cancellation among the spins magnifies their independent rounding errors. Where
     * that could matter, a few spins are run alone to see how large a signal each gives.
     */
    private static double cancellation(Job job, Compiled compiled, SignalSum sum, Executor prober) {
        Program program = compiled.program();
        Cohort cohort = compiled.cohort();
        double floor = job.signalFloor() / cohort.densityUnit();
        double atMost = Math.sqrt(cohort.squaredDensity()) / Math.max(floor, Math.sqrt(sum.meanSquare()));
        double sensed = atMost * job.sensitivity();
        if (cohort.size() == 1
                || sensed <= 1
                || program.roundingError() * sensed <= job.tolerance()
                || program.roundingError() > job.tolerance()) {
            return 1;
        }
        int lone = Math.min(LONE_SPINS, cohort.size());
        double meanSquare = 0;
        for (int member : Draws.scattered(cohort.size(), lone, 0)) {
            Compiled spin = compiled.only(member);
            meanSquare += prober.execute(spin, 0).meanSquare() / lone;
        }
        return Math.max(1, atMost * Math.sqrt(meanSquare));
    }
}
