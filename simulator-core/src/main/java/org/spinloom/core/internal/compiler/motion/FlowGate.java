package org.spinloom.core.internal.compiler.motion;

import java.util.BitSet;
import org.spinloom.core.internal.compiler.effect.Effect;
import org.spinloom.core.internal.compiler.effect.Playhead;
import org.spinloom.core.internal.compiler.pulse.PulseWindow;
import org.spinloom.core.internal.compiler.writer.Declarations;
import org.spinloom.core.internal.program.Column;
import org.spinloom.motion.ResetFlags;
import org.spinloom.motion.internal.Mover;
import org.spinloom.motion.internal.Ramps;

/**
 * The resets of one flow path. Free precession leaves a spin at equilibrium, so a flag needs to act only when its interval
 * is entered, and again after each pulse.
 */
public final class FlowGate implements Effect {

    private final Mover mover;
    private final ResetFlags flags;
    private final int motion;
    private final BitSet appliedSincePulse = new BitSet();

    /** When the current interval ends, on the clock of the motions. */
    private double until;

    /** The node whose flags hold in the current interval, or −1. */
    private int node = -1;

    public FlowGate(Mover mover, ResetFlags flags, int motion) {
        this.mover = mover;
        this.flags = flags;
        this.motion = motion;
    }

    @Override
    public void declare(Declarations declarations) {
        declarations.followFromTheSpins(Column.flowFlags(motion));
        declarations.series(Column.flowFlags(motion), flags::nodes, (part, cohort, from, count, out) -> {
            for (int i = 0; i < count; i++) {
                out[0][i] = flags.isSet(part, mover.indexOf(cohort.spin(from + i))) ? 0 : 1;
            }
        });
    }

    @Override
    public void start(Playhead at) {
        until = at.start();
    }

    /** Applies every interval that begins before {@code t}. One that begins at it is not yet seen. */
    @Override
    public void afterPrecession(Playhead at, double t) {
        double now = at.start() + t;
        while (until < now - 4 * Ramps.slack(now)) {
            double from = until;
            until = mover.nextBreak(from);
            boolean real = until - from > 4 * Ramps.slack(from);
            node = real ? mover.holdingNode(from + Math.min(until - from, 1) / 2) : -1;
            apply(at);
        }
    }

    @Override
    public double smoothUntil(Playhead at, int piece, double t) {
        return until - at.start();
    }

    @Override
    public PulseWindow limitPulse(Playhead at, PulseWindow window) {
        return at.cut(window, mover.nextBreak(at.start() + window.from()));
    }

    /** Undoes the pulse for the spins that were flagged throughout it. */
    @Override
    public void afterPulse(Playhead at, double t) {
        appliedSincePulse.clear();
        afterPrecession(at, t);
        apply(at);
    }

    private void apply(Playhead at) {
        if (node >= 0 && !appliedSincePulse.get(node)) {
            appliedSincePulse.set(node);
            at.writer().reset(motion, node);
        }
    }
}
