package org.spinloom.core.internal.compiler.motion;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.compiler.effect.Effect;
import org.spinloom.core.internal.compiler.effect.Playhead;
import org.spinloom.core.internal.compiler.pulse.PulseBounds;
import org.spinloom.core.internal.compiler.pulse.PulseWindow;
import org.spinloom.core.internal.compiler.pulse.Travel;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.compiler.writer.Declarations;
import org.spinloom.core.internal.compiler.writer.ErrorBudget;
import org.spinloom.core.internal.compiler.writer.NumbersKey;
import org.spinloom.core.internal.compiler.writer.PendingPhase;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.PhaseTerm;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.motion.Action;
import org.spinloom.motion.internal.Mover;
import org.spinloom.motion.internal.Ramps;
import org.spinloom.sequences.internal.BlockGradients;

/**
 * The motion of a cohort's spins. Rigid motion is folded into k, and costs a spin nothing outside pulses. Any other becomes
 * terms of the phase: the spin's displacement, which an engine works out at each {@link Op.Locate}.
 */
public final class Movement implements Effect {

    private final Cohort cohort;
    private final MotionTrack track;
    private final Monitor monitor;
    private final boolean boundsTravel;
    private final boolean interpolates;
    private int firstTerm;

    /** The segment that free precession is in, or null if a pulse has replaced its displacements. */
    private @Nullable Segment segment;

    /** The segment of the pulse that is being entered, or null if it has no gradient. */
    private @Nullable Segment underPulse;

    /** The largest gradient on each axis under that pulse. */
    private double[] pulsePeaks = new double[3];

    public Movement(Job job, Cohort cohort, ErrorBudget budget, Monitor monitor) {
        this.cohort = cohort;
        this.monitor = monitor;
        track = new MotionTrack(job, cohort, budget, monitor);
        boundsTravel = budget.settings().shortCuts() != CompilerSettings.ShortCuts.NONE;
        interpolates = budget.settings().plansShortCuts(cohort.size());
    }

    @Override
    public void declare(Declarations declarations) {
        declarations.transforms(track.transforms());
        firstTerm = declarations.terms(Column.DISPLACEMENT, 3 * track.powers(), PhaseTerm.Kind.MOTION);
        for (int motion = 0; motion < cohort.movers().size(); motion++) {
            Mover mover = cohort.movers().get(motion);
            if (mover.action() instanceof Action.Arbitrary path) {
                declarations.followFromTheSpins(Column.pathNodes(motion));
                declarations.series(
                        Column.pathNodes(motion), path.displacements()::nodes, (node, members, from, count, out) -> {
                            for (int i = 0; i < count; i++) {
                                int index = mover.indexOf(members.spin(from + i));
                                for (int axis = 0; axis < 3; axis++) {
                                    out[axis][i] = (float) path.displacements().metres(axis, node, index);
                                }
                            }
                        });
            }
        }
    }

    @Override
    public void addGradient(Playhead at, int piece, double from, double to) {
        double slack = Ramps.slack(at.start() + to);
        for (double t = from; t < to; ) {
            Segment current = segmentAt(at, t, slack);
            double segmentEnd = current.stretch().end() - at.start();
            double end = segmentEnd < to - slack ? segmentEnd : to;
            integrate(at, current, piece, t, end);
            t = end;
        }
    }

    @Override
    public double smoothUntil(Playhead at, int piece, double t) {
        return at.gradients().isZero(piece)
                ? Double.POSITIVE_INFINITY
                : segmentAt(at, t, Ramps.slack(at.start() + at.gradients().end(piece)))
                                .stretch()
                                .end()
                        - at.start();
    }

    private Segment segmentAt(Playhead at, double t, double slack) {
        return segment == null || at.start() + t + slack >= segment.stretch().end() ? nextSegment(at, t) : segment;
    }

    private Segment nextSegment(Playhead at, double t) {
        monitor.poll();
        Segment next = track.from(at.start() + t);
        segment = next;
        if (track.powers() > 0) {
            at.writer().update(next.poseNumbers(new boolean[3]), Op.Locate::new);
            double[] moved = next.reach(false);
            double terms = next.largestTerms(false);
            for (int term = 0; term < 3 * track.powers(); term++) {
                at.writer().bound(firstTerm + term, moved[term % 3]);
                at.writer().roundsAs(firstTerm + term, terms);
            }
            List<Travel.Along> travel = interpolates ? next.travel().axes() : List.of();
            for (int axis = 0; axis < travel.size(); axis++) {
                double[] largest = {
                    moved[axis], travel.get(axis).speed(), travel.get(axis).bend()
                };
                for (int power = 0; power < track.powers(); power++) {
                    at.writer().tighten(firstTerm + 3 * power + axis, largest[power]);
                }
            }
        }
        return next;
    }

    /** Adds ∫G·D dt. Gauss's two points are exact, since the integrand is a cubic. */
    private void integrate(Playhead at, Segment current, int piece, double from, double to) {
        PendingPhase pending = at.writer().pending();
        double half = (to - from) / 2;
        double early = from + half - 2 * half * BlockGradients.GAUSS_OFFSET;
        double late = from + half + 2 * half * BlockGradients.GAUSS_OFFSET;
        double earlyPlace = current.stretch().placeOf(at.start() + early);
        double latePlace = current.stretch().placeOf(at.start() + late);
        for (int axis = 0; axis < 3; axis++) {
            double earlyShare = half * at.gradients().value(piece, axis, early);
            double lateShare = half * at.gradients().value(piece, axis, late);
            for (int power = 0; power < 3 && (earlyShare != 0 || lateShare != 0); power++) {
                double weight = earlyShare + lateShare;
                double[] rows = current.foldedTerm(power);
                for (int column = 0; column < 3; column++) {
                    pending.addArea(column, weight * rows[4 * axis + column]);
                }
                pending.setCommonTurns(pending.commonTurns() + weight * rows[4 * axis + 3]);
                if (power < track.powers()) {
                    pending.addWeight(firstTerm + 3 * power + axis, weight);
                }
                earlyShare *= earlyPlace;
                lateShare *= latePlace;
            }
        }
    }

    /** This must be the last effect to limit a pulse, since the segment is fitted to exactly this window. */
    @Override
    public PulseWindow limitPulse(Playhead at, PulseWindow window) {
        double start = at.start() + window.from();
        underPulse = window.hasGradient()
                ? track.underPulse(start, Math.max(at.start() + window.to(), start + Ramps.slack(start)))
                : null;
        pulsePeaks = IntStream.range(0, 3).mapToDouble(window::peakGradient).toArray();
        return underPulse == null ? window : at.cut(window, underPulse.stretch().end());
    }

    @Override
    public void enterPulse(Playhead at, PulseWindow window, PulseBounds bounds) {
        Segment under = underPulse;
        if (under == null) {
            return;
        }
        double[] numbers = under.poseNumbers(new boolean[] {pulsePeaks[0] > 0, pulsePeaks[1] > 0, pulsePeaks[2] > 0});
        at.writer().update(numbers, Op.Locate::new);
        segment = null;
        double[] moved = under.reach(true);
        boolean movesAlongGradient = false;
        for (int axis = 0; axis < 3; axis++) {
            if (pulsePeaks[axis] > 0) {
                movesAlongGradient |= moved[axis] > 0;
                bounds.setMoved(axis, moved[axis]);
                bounds.addFloatTurns(pulsePeaks[axis] * under.largestTerms(true) * window.length());
            }
        }
        if (boundsTravel && !movesAlongGradient) {
            return;
        }
        bounds.setTravel(boundsTravel ? under.travel() : Travel.UNKNOWN);
        if (track.powers() == 0) {
            bounds.dependsOn(new NumbersKey(numbers));
        } else {
            bounds.neverRepeats();
        }
    }
}
