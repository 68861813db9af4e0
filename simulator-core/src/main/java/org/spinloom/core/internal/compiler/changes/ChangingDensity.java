package org.spinloom.core.internal.compiler.changes;

import org.spinloom.core.internal.compiler.effect.Effect;
import org.spinloom.core.internal.compiler.effect.Playhead;
import org.spinloom.core.internal.compiler.writer.Declarations;
import org.spinloom.core.internal.compiler.writer.ErrorBudget;
import org.spinloom.motion.internal.Ramps;

/** A density that changes in time. It only weighs the signal, so it is renewed only for samples. */
record ChangingDensity(HeldProperty density, ErrorBudget budget) implements Effect {
    /** Holds grow no shorter once the density has faded to this share. */
    private static final double FAINTEST = 0.01;

    @Override
    public void declare(Declarations declarations) {
        density.declare(declarations);
    }

    @Override
    public void beforeSample(Playhead at, double t) {
        double now = at.start() + t;
        if (density.hasExpired(now)) {
            // At either end of a hold, the mean is off by half the change over it.
            double longest =
                    budget.tolerance() / 2 * Math.max(FAINTEST, 1 + density.meanGain(now)) / density.steepest(now);
            density.hold(at.writer(), now, Math.min(density.changes.nextBreak(now), now + longest), () -> {});
        }
    }

    /** A sample at the hold's end belongs to the next one, since the density may jump there. */
    @Override
    public double smoothUntil(Playhead at, int piece, double t) {
        return density.holdEnd() - at.start() - 4 * Ramps.slack(at.start() + t);
    }
}
