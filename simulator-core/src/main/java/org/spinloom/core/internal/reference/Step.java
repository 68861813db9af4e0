package org.spinloom.core.internal.reference;

import java.lang.ref.SoftReference;
import java.util.List;
import java.util.Objects;
import java.util.function.DoubleFunction;
import org.jspecify.annotations.Nullable;
import org.spinloom.motion.internal.Pose;

/**
 * A stretch of time in which the fields and the motion have no corner that all spins share, known at its start, middle and end.
 * A spin for which that is too coarse asks for its halves. Thread-safe.
 */
final class Step {
    /** The fields in Hz and Hz/m, and the motions, which are left out if they cannot matter. */
    static final class Instant {
        /** B1x and B1y of each channel in turn, or none while no pulse plays. */
        double[] b1 = {};

        /** The pulse's frequency offset. */
        double pulseHz;

        /** What eddy currents add to the field everywhere. */
        double offsetHz;

        final double[] gradient = new double[3];
        Pose @Nullable [] poses;

        boolean hasRf() {
            for (double value : b1) {
                if (value != 0) {
                    return true;
                }
            }
            return false;
        }
    }

    /**
     * The fields and motions of a step that may have to be halved.
     *
     * @param instants gives them at a share of the step's length
     * @param slackSeconds how far rounding may move an instant
     */
    record Course(DoubleFunction<Instant> instants, double slackSeconds) {
        private Course half(int which) {
            return new Course(share -> instants.apply((which + share) / 2), slackSeconds);
        }
    }

    final double seconds;
    final Instant start;
    final Instant middle;
    final Instant end;

    /** Null where every spin's fields are known to follow the parabola through the three instants closely. */
    final @Nullable Course course;

    /** A long step may have more parts than memory holds. They are then worked out again. */
    private @Nullable SoftReference<List<Step>> kept;

    Step(double seconds, Instant start, Instant middle, Instant end, @Nullable Course course) {
        this.seconds = seconds;
        this.start = start;
        this.middle = middle;
        this.end = end;
        this.course = course;
    }

    /** Returns the two halves, which all spins share. */
    synchronized List<Step> halves() {
        List<Step> halves = kept == null ? null : kept.get();
        if (halves == null) {
            Course whole = Objects.requireNonNull(course);
            halves = List.of(
                    new Step(seconds / 2, start, whole.instants.apply(0.25), middle, whole.half(0)),
                    new Step(seconds / 2, middle, whole.instants.apply(0.75), end, whole.half(1)));
            kept = new SoftReference<>(halves);
        }
        return halves;
    }

    boolean hasRf() {
        return start.hasRf() || middle.hasRf() || end.hasRf();
    }
}
