package org.spinloom.core.internal.compiler.pulse;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.spinloom.core.internal.compiler.writer.ErrorBudget;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.spins.CohortBounds;
import org.spinloom.sequences.internal.BlockGradients;
import org.spinloom.sequences.internal.RfWaveform;

/**
 * Chooses the steps of a pulse from a bound on their error for the worst spin of the cohort.
 *
 * <p>Each step is a fourth-order Magnus rotation, whose error is bounded by the norms of the series' next terms. Steps
 * come in equal pairs, and relaxation acts before, between and after them with Simpson's weights. As relaxation is weak
 * beside rotation, that is of fourth order too.
 */
final class PulsePlanner {
    /** The back ends' polynomials hold up to this rotation in one step. */
    private static final double MAX_RADIANS = 1.5;

    private static final int MAX_STEPS = 2_000_000;
    /** A pulse is cut no finer than this for the sake of the error bound. */
    private static final double FINEST_SHARE = 0x1p-18;

    /** One step, within one piece of the gradients. */
    record Step(double from, double to, int piece, RfBound rf, ShapedField.Bound shaped) {}

    /** Returns for how long spins relax after a step, or for −1 before the first. */
    static double relaxingSeconds(List<Step> steps, int i) {
        return (length(steps, i) + length(steps, i + 1)) * (i % 2 == 0 ? 2 : 1) / 3;
    }

    static double length(List<Step> steps, int i) {
        return i < 0 || i == steps.size() ? 0 : steps.get(i).to - steps.get(i).from;
    }

    /** The amplitude that the steps are planned for: the pulse's, rounded up so that similar pulses can share a plan. */
    final double amplitudeHz;

    private final PulseWindow window;
    private final CohortBounds cohort;
    private final PulseBounds bounds;
    private final double radiansPerSecond;
    private final Monitor monitor;

    PulsePlanner(
            PulseWindow window,
            double playedHz,
            CohortBounds cohort,
            PulseBounds bounds,
            ErrorBudget budget,
            Monitor monitor) {
        this.window = window;
        this.cohort = cohort;
        this.bounds = bounds;
        this.monitor = monitor;
        amplitudeHz = PulseBounds.roundedUp(playedHz, 0.125);
        // The weakest pulse that shares the plan has the smallest allowance.
        double area = bounds.gains.length == 0
                ? window.rf().absoluteArea()
                : IntStream.range(0, bounds.gains.length)
                                .mapToDouble(channel -> bounds.gains[channel]
                                        * window.channels().get(channel).absoluteArea())
                                .average()
                                .orElseThrow()
                        / 2;
        double flip = 2 * Math.PI * amplitudeHz * 8 / 9 * area;
        radiansPerSecond = budget.pulseRadians(flip) / window.pulse().shape().durationSeconds();
    }

    /** Returns roughly how many steps {@link #plan} would give, at a small part of its cost. */
    int roughSteps() {
        return (int) Math.min(
                MAX_STEPS, 8 + 4 * window.length() * (2 * Math.PI * (farthestHz() + amplitudeHz) + cohort.maxR2));
    }

    /** Bounds any spin's frequency in the middle of the pulse. */
    double farthestHz() {
        double middle = (window.from() + window.to()) / 2;
        return frequencyBound(window.gradients().pieceAt(middle), middle);
    }

    List<Step> plan() {
        List<Step> steps = new ArrayList<>();
        double finest = FINEST_SHARE * window.pulse().shape().durationSeconds();
        double length = window.length() / 8;
        for (double t = window.from(); t < window.to(); ) {
            monitor.poll();
            int piece = window.gradients().pieceAt(t);
            double end =
                    pairEnd(t, length, Math.min(window.to(), window.gradients().end(piece)));
            Step first = step(t, (t + end) / 2, piece);
            Step second = step(first.to, end, piece);
            double angle = Math.max(angle(first), angle(second)) / MAX_RADIANS;
            double error = error(first) + error(second) + relaxation(first) * first.rf.mismatch(second.rf) / 3;
            double excess = error / (radiansPerSecond * (end - t) + Double.MIN_NORMAL);
            if (steps.size() > MAX_STEPS || !Double.isFinite(angle) || (angle > 1 && end - t < 1e-3 * finest)) {
                throw new IllegalArgumentException("a pulse needs more than " + MAX_STEPS
                        + " steps; its amplitude, its frequency or the gradient under it is too large to simulate");
            }
            boolean accepted = angle <= 1 && (excess <= 1 || end - t <= 1.01 * finest);
            double byError = Math.max(finest, (end - t) * Math.max(0.2, 0.92 / Math.sqrt(Math.sqrt(excess))));
            length = Math.min(Math.min(3 * length, window.length()), Math.min(byError, (end - t) * 0.95 / angle));
            if (accepted) {
                if (excess > 1 && error > radiansPerSecond * finest) {
                    monitor.warn("a pulse changes, or spins relax, too fast for its finest time steps, so the error may"
                            + " exceed the tolerance; the back end \"reference\" has no such limit");
                }
                steps.add(first);
                steps.add(second);
                t = end;
            }
        }
        return steps;
    }

    /** Ends a pair of steps on a corner of the RF waveform if one is in range, since the field may jump there. */
    private double pairEnd(double from, double length, double limit) {
        double slack = PulseWindow.SAME_TIME + 4 * Math.ulp(limit);
        if (from + length >= limit - slack) {
            return limit > window.to() - slack ? window.to() : limit;
        }
        RfWaveform rf = window.rf();
        double delay = window.pulse().delaySeconds();
        double corner = delay + rf.edge(rf.pieceAt(from + length - delay));
        return corner > from + slack ? corner : from + length;
    }

    private Step step(double from, double to, int piece) {
        double delay = window.pulse().delaySeconds();
        double start = from - delay;
        double end = Math.max(to - delay, Math.nextUp(start));
        RfMoments[] channels = new RfMoments[window.channels().size()];
        Arrays.setAll(channels, channel -> new RfMoments(window.channels().get(channel), amplitudeHz, start, end));
        return new Step(from, to, piece, new RfBound(List.of(channels), bounds.gains), bounds.shaped(piece, from, to));
    }

    /** Bounds any spin's frequency in the pulse's frame, without the shaped terms, at a time within a gradient piece. */
    double frequencyBound(int piece, double t) {
        if (bounds.detuning != null) {
            return bounds.detuning.hz();
        }
        double centre = cohort.centre(CohortBounds.OFF_RESONANCE) - window.frequencyHz();
        double spread = cohort.halfWidth(CohortBounds.OFF_RESONANCE) + bounds.shiftHz;
        for (int axis = 0; axis < 3; axis++) {
            double gradient = window.gradients().value(piece, axis, t);
            centre += gradient * cohort.centre(axis);
            spread += Math.abs(gradient) * (cohort.halfWidth(axis) + bounds.movedMetres[axis] + bounds.scatterMetres);
        }
        return Math.abs(centre) + spread;
    }

    /** Bounds the rotation about z in a step. */
    private double precession(Step step) {
        double hz = Math.max(frequencyBound(step.piece, step.from), frequencyBound(step.piece, step.to));
        return 2 * Math.PI * (hz + step.shaped.peak()) * (step.to - step.from);
    }

    /** Bounds the change of ωz across a step, times the step. */
    private double chirp(Step step) {
        BlockGradients gradients = window.gradients();
        double hzPerSecond = bounds.detuning == null ? 0 : bounds.detuning.hzPerSecond();
        for (int axis = 0; bounds.detuning == null && axis < 3; axis++) {
            double gradient = Math.max(
                    Math.abs(gradients.value(step.piece, axis, step.from)),
                    Math.abs(gradients.value(step.piece, axis, step.to)));
            // Markov's inequality bounds the slope of a bounded parabola.
            double speed = 8 * bounds.movedMetres[axis] / window.length();
            hzPerSecond += Math.abs(gradients.slope(step.piece, axis))
                    * (cohort.largest(axis) + bounds.movedMetres[axis] + bounds.scatterMetres);
            hzPerSecond += gradient * speed;
        }
        double h = step.to - step.from;
        return 2 * Math.PI * hzPerSecond * h * h + 2 * Math.PI * step.shaped.change() * h;
    }

    private double angle(Step step) {
        double transverse = step.rf.flip + step.rf.rise / 4 + 4 * step.rf.roughness;
        double along = precession(step);
        return Math.sqrt(transverse * transverse + along * along) * (1 + chirp(step) / 12);
    }

    private double relaxation(Step step) {
        return (cohort.maxR1 + cohort.maxR2) * (step.to - step.from);
    }

    private double error(Step step) {
        RfBound rf = step.rf;
        double flip = rf.flip;
        double rise = rf.rise;
        double chirp = chirp(step);
        double angle = angle(step);
        double square = angle * angle;

        double commutator = precession(step) * rise + flip * chirp + rf.cross;
        double magnus = commutator * (square / 720 + (rise + chirp) / 240)
                + flip * angle * chirp * (step.to - step.from) / window.length() / 90;
        double unevenness = rf.secondResidual * (square + rise + chirp) / 2
                + rf.thirdResidual * angle * (square + 3 * (rise + chirp)) / 6
                + rf.roughness * (square * square / 100 + rf.roughness * angle);
        double decay = relaxation(step);
        double splitting = decay
                * (flip * angle * square / 20
                        + (rise + chirp * flip) * (square / 20 + rise / 10)
                        + rf.roughness
                        + decay * (flip + rise) / 16
                        + decay * decay * decay / 10);
        double bending = flip * angle * 2 * Math.PI * step.shaped.bend() * (step.to - step.from) / 90;
        return magnus + unevenness + splitting + rf.twistError + bending;
    }
}
