package org.spinloom.gpu.internal.check;

import java.util.Locale;
import org.jspecify.annotations.Nullable;
import org.spinloom.gpu.determinism.Verdict;
import org.spinloom.gpu.internal.host.Session;
import org.spinloom.gpu.internal.worker.Work;

/**
 * What the runs of one kernel showed.
 *
 * @param deviating how many runs had other bits than the usual ones of their configuration
 * @param log what a failed worker said
 */
public record Finding(
        Verdict verdict,
        int runs,
        int builds,
        int deviating,
        @Nullable Evidence evidence,
        String log) {

    /** One element of one run's output that was wrong, or unlike that of other runs. */
    public record Evidence(Session.Build build, Work work, Trial trial, int groupSize, int index, float seen) {
        public String input() {
            return trial.input.apply(index) + " (" + trial.label + ", work-groups of " + groupSize + ")";
        }

        public double expected() {
            return trial.expected[index];
        }

        public String bits() {
            return String.format(Locale.ROOT, "0x%08x", Float.floatToRawIntBits(seen));
        }
    }

    /** Returns the failure rate that {@code clean} clean tries rule out with 95% confidence. */
    public static double ruledOut(int clean) {
        return 1 - Math.pow(0.05, 1.0 / clean);
    }

    public String detail() {
        String shown = evidence == null
                ? ""
                : evidence.input() + " should be " + (float) evidence.expected() + ", but was " + evidence.seen + " ("
                        + evidence.bits() + ")";
        return switch (verdict) {
            case OK ->
                String.format(
                        Locale.ROOT,
                        "%d runs and %d builds rule out failure rates above %.1f%% a launch and %.0f%% a build",
                        runs,
                        builds,
                        100 * ruledOut(runs),
                        100 * ruledOut(builds));
            case NONDETERMINISTIC -> deviating + " of " + runs + " runs gave other bits: " + shown;
            case WRONG -> shown;
            case NOT_RUN -> "the time budget ran out after " + runs + " runs";
            case CRASHED, HUNG, BUILD_FAILED, UNAVAILABLE -> log;
        };
    }
}
