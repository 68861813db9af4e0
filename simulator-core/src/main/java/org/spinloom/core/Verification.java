package org.spinloom.core;

import java.util.Arrays;
import java.util.Locale;
import java.util.Random;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.reference.ReferenceBackend;

/** Repeats a job on its back end, and compares a sample of its spins with the reference. */
final class Verification {
    private static final int SAMPLE = 48;
    /** Below this, float32 rounding would count as a fault. */
    private static final double LEAST_ALLOWED = 1e-4;

    private Verification() {}

    /** Returns a note on what was verified, or throws. */
    static String run(Backend backend, Job job, Phantom phantom, Signal first, int repeats, Monitor quiet) {
        for (int repeat = 1; repeat <= repeats; repeat++) {
            if (!signal(backend, job, quiet).equals(first)) {
                throw new VerificationException("verification failed: repeat " + repeat + " of " + repeats
                        + " gave other bits than the first run, so the back end is nondeterministic");
            }
        }
        // The other spins stay in place with no density, so that the motions' means and maxima are unchanged.
        double[] density = phantom.values(SpinProperty.DENSITY);
        int left = (int) Arrays.stream(density).filter(value -> value > 0).count();
        int sampled = Math.min(SAMPLE, left);
        Random random = new Random(1);
        for (int spin = 0, wanted = sampled; spin < density.length; spin++) {
            if (density[spin] > 0 && random.nextInt(left--) < wanted) {
                wanted--;
            } else {
                density[spin] = 0;
            }
        }
        Job few = new Job(job.sequence(), phantom.toSpins(density), job.larmorHz(), job.tolerance(), job.threads());
        Job exact = new Job(job.sequence(), few.spins(), job.larmorHz(), job.tolerance() / 4, job.threads());
        double error = signal(backend, few, quiet)
                .relativeError(
                        signal(new ReferenceBackend(), exact, quiet),
                        Job.SIGNAL_FLOOR * few.spins().totalDensity());
        double allowed = Math.max(job.tolerance(), LEAST_ALLOWED);
        String comparison = String.format(
                Locale.ROOT,
                "%d spins differ from \"reference\" by %.1e, where %.0e is allowed",
                sampled,
                error,
                allowed);
        if (!(error <= allowed)) {
            throw new VerificationException("verification failed: " + comparison);
        }
        return "verified: " + (repeats + 1) + " runs gave the same bits, and " + comparison;
    }

    static Signal signal(Backend backend, Job job, Monitor monitor) {
        return Receiver.demodulate(
                job.sequence(), job.larmorHz(), backend.run(job, monitor).magnetisation());
    }
}
