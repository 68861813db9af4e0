package org.spinloom.core.internal.compiler.changes;

import org.spinloom.core.ChangingProperty;
import org.spinloom.core.internal.compiler.effect.Effect;
import org.spinloom.core.internal.compiler.effect.Playhead;
import org.spinloom.core.internal.compiler.pulse.PulseBounds;
import org.spinloom.core.internal.compiler.pulse.PulseWindow;
import org.spinloom.core.internal.compiler.writer.Declarations;
import org.spinloom.core.internal.compiler.writer.ErrorBudget;
import org.spinloom.core.internal.compiler.writer.ProgramWriter;
import org.spinloom.core.internal.model.Job;
import org.spinloom.motion.internal.Ramps;

/**
 * An R1, R2 or off-resonance that changes in time. Free precession depends only on its integral, so a hold of its mean is exact at the
 * hold's end. Holds therefore end where pulses begin and end. Within one of length h, the integral of a rate that rises by a each second
 * strays by a·h²/8, which limits the holds during pulses and samples.
 */
final class ChangingRate implements Effect {
    private final HeldProperty rate;
    private final ErrorBudget budget;
    private final Windows pulses;
    private final Windows looks;

    ChangingRate(HeldProperty rate, Job job, ErrorBudget budget) {
        this.rate = rate;
        this.budget = budget;
        pulses = Windows.ofPulses(job);
        looks = Windows.ofLooks(job, rate.property != ChangingProperty.R1_PER_SECOND);
    }

    @Override
    public void declare(Declarations declarations) {
        rate.declare(declarations);
    }

    @Override
    public void start(Playhead at) {
        if (rate.isFrequency()) {
            at.writer().bound(rate.term(), largestHz());
        }
    }

    private double largestHz() {
        return rate.largestGain() / (2 * Math.PI);
    }

    /** Starts a hold at t if the last has expired. Nothing is asked of the spins before {@code unseenUntil}. */
    private void refresh(Playhead at, double t, double unseenUntil) {
        double now = at.start() + t;
        if (!rate.hasExpired(now)) {
            return;
        }
        double steepest = rate.steepest(now);
        double end = steepest == 0 ? Double.POSITIVE_INFINITY : holdEnd(now, steepest, at.start() + unseenUntil);
        ProgramWriter writer = at.writer();
        rate.hold(writer, now, Math.min(end, rate.changes.nextBreak(now)), () -> {
            if (!rate.isFrequency()) {
                // The time since the state last changed belongs to the old rate.
                writer.precessInto(writer.pending().commonTurns());
            }
        });
    }

    private double holdEnd(double now, double steepest, double unseenUntil) {
        // Each of up to three rates may stray by an eighth of the tolerance.
        double longest = Math.sqrt(budget.tolerance() / steepest);
        Windows.Window pulse = pulses.next(now);
        if (pulse.start() > now + 2 * Ramps.slack(now)) {
            return Math.max(
                    unseenUntil,
                    Math.min(
                            pulse.start(),
                            Math.max(now + longest, looks.next(now).start())));
        }
        double left = pulse.end() - now;
        // Equal parts let a pulse's windows recur.
        double parts = Math.ceil(left / longest * Math.sqrt(Math.max(1, budget.coherentPulses())) - 1e-6);
        return Math.max(unseenUntil, now + left / Math.max(1, parts));
    }

    @Override
    public double beforePrecession(Playhead at, double from, double to) {
        refresh(at, from, to);
        return at.earlierOf(rate.holdEnd(), to);
    }

    @Override
    public void addTime(Playhead at, double seconds) {
        if (rate.isFrequency()) {
            at.writer().pending().addWeight(rate.term(), seconds);
        }
    }

    @Override
    public void beforeSample(Playhead at, double t) {
        refresh(at, t, t);
    }

    @Override
    public double smoothUntil(Playhead at, int piece, double t) {
        return rate.holdEnd() - at.start();
    }

    @Override
    public PulseWindow limitPulse(Playhead at, PulseWindow window) {
        refresh(at, window.from(), window.from());
        return at.cut(window, rate.holdEnd());
    }

    @Override
    public void enterPulse(Playhead at, PulseWindow window, PulseBounds bounds) {
        bounds.addShiftHz(rate.isFrequency() ? largestHz() : 0);
        bounds.dependsOn(rate.held());
    }
}
