package org.spinloom.core.internal.program;

import java.util.BitSet;
import org.spinloom.motion.internal.Mover;
import org.spinloom.motion.internal.Ramps;

/**
 * Writes the resets of one flow path. Free precession leaves a spin at equilibrium, so a flag needs to act only when
 * its interval is entered, and again after each pulse.
 */
final class FlowGate {
    private final Mover mover;
    private final int motion;
    private final ProgramWriter writer;
    private final ReadoutEncoder readouts;
    private final BitSet appliedSincePulse = new BitSet();
    private double until;
    private int node = -1;

    FlowGate(Mover mover, int motion, ProgramWriter writer, ReadoutEncoder readouts, double startSeconds) {
        until = startSeconds;
        this.mover = mover;
        this.motion = motion;
        this.writer = writer;
        this.readouts = readouts;
    }

    /** Returns when the flags that hold just after {@code t} stop holding. */
    double nextChange(double t) {
        return mover.nextBreak(t);
    }

    /** Applies every interval that begins before {@code t}. One that begins at it is not yet seen. */
    void advanceTo(double t) {
        while (until < t - 4 * Ramps.slack(t)) {
            double from = until;
            until = mover.nextBreak(from);
            boolean real = until - from > 4 * Ramps.slack(from);
            node = real ? mover.holdingNode(from + Math.min(until - from, 1) / 2) : -1;
            apply();
        }
    }

    /** Undoes a pulse, which ended at {@code t} with no change of flags in it, for the spins that were held. */
    void afterPulse(double t) {
        appliedSincePulse.clear();
        advanceTo(t);
        apply();
    }

    private void apply() {
        if (node >= 0 && !appliedSincePulse.get(node)) {
            appliedSincePulse.set(node);
            readouts.flush();
            writer.op(Op.RESET, 0, motion, node, 0);
        }
    }
}
