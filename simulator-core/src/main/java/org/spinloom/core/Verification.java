package org.spinloom.core;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Cohort;
import org.spinloom.core.internal.reference.ReferenceBackend;

/** Repeats a job on its back end, and compares a sample of its spins with the reference. */
final class Verification {
    private static final int SAMPLE = 48;
    private static final int MAX_COHORTS = 12;
    /** Below this, float32 rounding would count as a fault. */
    private static final double LEAST_ALLOWED = 1e-4;

    private Verification() {}

    /** Returns a note on what was verified, or throws. */
    static String run(Backend backend, Job job, Signal first, int repeats, Monitor quiet) {
        for (int repeat = 1; repeat <= repeats; repeat++) {
            if (!signal(backend, job, quiet).equals(first)) {
                throw new VerificationException("verification failed: repeat " + repeat + " of " + repeats
                        + " gave other bits than the first run, so the back end is nondeterministic");
            }
        }
        // Spins with other motions run other kernels, and a few of them would be lost in a common sum.
        List<Cohort> cohorts = Cohort.allOf(job.spins()).stream()
                .sorted(Comparator.comparingInt(cohort -> -cohort.movers().size()))
                .limit(MAX_COHORTS)
                .toList();
        int sampled = 0;
        double worst = 0;
        for (Cohort cohort : cohorts) {
            int count = Math.min(cohort.size(), SAMPLE / cohorts.size());
            // The other spins stay in place with no density, so that the motions' means and maxima are unchanged.
            double[] density = new double[job.spins().count()];
            new Random(1)
                    .ints(0, cohort.size())
                    .distinct()
                    .limit(count)
                    .map(cohort::spin)
                    .forEach(spin -> density[spin] = job.spins().density(spin));
            worst = Math.max(worst, compare(backend, job, density, quiet));
            sampled += count;
        }
        return String.format(
                Locale.ROOT,
                "verified: %d runs gave the same bits, and %d spins are within %.1e of \"reference\"",
                repeats + 1,
                sampled,
                worst);
    }

    private static double compare(Backend backend, Job job, double[] density, Monitor quiet) {
        Signal seen = signal(backend, job.with(density, job.tolerance()), quiet);
        Job exact = job.with(density, job.tolerance() / 4);
        double error = seen.relativeError(signal(new ReferenceBackend(), exact, quiet), exact.signalFloor());
        double allowed = Math.max(Math.max(job.tolerance(), LEAST_ALLOWED), 2 * quiet.rounding());
        if (!(error <= allowed)) {
            throw new VerificationException(String.format(
                    Locale.ROOT,
                    "verification failed: a sample of spins differs from \"reference\" by %.1e, where %.0e is allowed",
                    error,
                    allowed));
        }
        return error;
    }

    static Signal signal(Backend backend, Job job, Monitor monitor) {
        return Receiver.demodulate(
                job.sequence(), job.larmorHz(), backend.run(job, monitor).magnetisation());
    }
}
