package org.spinloom.core.internal.compiler.maps;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.compiler.effect.Stretch;
import org.spinloom.core.internal.compiler.writer.ErrorBudget;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.motion.internal.Kinematics;
import org.spinloom.motion.internal.Ramps;

/**
 * Follows the maps that a cohort's spins see, as time goes forward. Over a span, each spin's values lie on a parabola
 * through the maps' values at three instants. A span is cut into holds, during which the values are kept constant, at their
 * mean. {@link MapProbes} set both lengths.
 */
final class MapTrack {
    /** An audit passes up to this excess: the tolerance is for the sum of all spins, and what probes miss is in about a hundredth of them. */
    private static final double AUDIT_EXCESS = 16;

    /** What a hold is for. Between pulses and samples only the mean of B0 matters, so there it may be of any length. */
    enum Use {
        SAMPLE,
        PULSE,
        WAIT
    }

    /** The values from now on are a weighted sum of those at the instants first, first + stride and first + 2·stride. */
    record Hold(int first, int stride, double early, double late) {}

    /** The maps over a span, through their values at three instants from the {@code first} on. */
    record Parabola(Stretch span, int first) {
        Hold meanOver(double from, double to) {
            double a = span.placeOf(from);
            double b = span.placeOf(to);
            double linear = (a + b) / (4 * Layout.GAUSS_POINT);
            double square = (a * a + a * b + b * b) / (6 * Layout.GAUSS_POINT * Layout.GAUSS_POINT);
            return new Hold(first, 1, square - linear, square + linear);
        }
    }

    final MapSamples samples;

    private final Job job;
    private final Cohort cohort;
    private final MapColumns columns;
    private final Monitor monitor;
    private final boolean varies;
    private final double tolerance;

    private final int coherentPulses;
    private final double sensitivity;
    private final @Nullable MapProbes probes;
    private final double[] gains;
    private double shiftHz;
    private @Nullable Stretch span;
    private double longestForSamples;
    private double longestLine;
    private double longestForShift;
    private double gainPerSecond;
    private double pulseRadiansPerSecond = Double.POSITIVE_INFINITY;
    private double holdEnd = Double.NEGATIVE_INFINITY;
    private double holdLength;
    private double shortest;

    MapTrack(Job job, Cohort cohort, MapColumns columns, ErrorBudget budget, Monitor monitor) {
        this.job = job;
        this.cohort = cohort;
        this.columns = columns;
        this.monitor = monitor;
        samples = new MapSamples(job, columns, budget.settings().plansShortCuts(cohort.size()));
        varies = job.maps().anyVaries() && !cohort.movers().isEmpty();
        tolerance = budget.tolerance();
        double memorySeconds = Math.min(job.sequence().durationSeconds(), 1 / cohort.bounds().minR2);
        coherentPulses = Math.max(1, budget.coherentPulses());
        sensitivity = job.sensitivity();
        probes = varies
                ? new MapProbes(
                        job,
                        cohort,
                        columns,
                        samples,
                        new MapProbes.Judge(tolerance, sensitivity, memorySeconds),
                        budget.settings().thoroughProbes() && job.maps().mayHaveSmallFeatures())
                : null;
        gains = new double[columns.channels()];
        if (varies) {
            budget.restOnProbes();
        }
    }

    /** Returns the largest magnitude of each channel's gain so far. */
    double[] gains() {
        return gains.clone();
    }

    /** Returns the largest change of B0 so far. */
    double shiftHz() {
        return shiftHz;
    }

    /** Returns whether pulses act differently from hold to hold. */
    boolean changesPulses() {
        return varies && (columns.shifts() || ScannerMaps.varies(job.maps().transmit()));
    }

    double holdEnd() {
        return holdEnd;
    }

    /** Returns the hold that must begin at {@code t}, or null if the current one serves. A wait lasts {@code until}. */
    @Nullable
    Hold nextHold(double t, Use use, double until) {
        double slack = Ramps.slack(t);
        if ((use == Use.PULSE && holdEnd > Double.NEGATIVE_INFINITY && !changesPulses())
                || (t + 2 * slack < holdEnd && (use == Use.WAIT || holdLength <= longest(use)))) {
            return null;
        }
        if (probes == null) {
            holdEnd = Double.POSITIVE_INFINITY;
            widenBounds(samples.add(null));
            return new Hold(0, 0, 0, 0);
        }
        Stretch current = span == null || t + 2 * slack >= span.end() ? nextSpan(t, probes) : span;
        holdLength =
                Math.min(current.end() - t, use == Use.WAIT ? Math.max(longestForSamples, until - t) : longest(use));
        holdEnd = t + holdLength;
        return new Parabola(current, samples.size() - 3).meanOver(t, holdEnd);
    }

    /** Returns whether the maps' change during samples is that of the receive maps alone, which a straight line can follow. */
    boolean followsLines() {
        return varies && ScannerMaps.varies(job.maps().receive()) && !columns.shifts();
    }

    /** Returns until when a straight line follows the receive maps, from a time that a hold covers. */
    double lineEnd(double t) {
        return Math.min(Objects.requireNonNull(span).end(), t + Math.max(longestLine, holdEnd - t));
    }

    double longestForSamples() {
        return longestForSamples;
    }

    /** Ends the current hold at a time, and returns the parabola that it lies on. */
    Parabola leave(double t) {
        holdEnd = t;
        return new Parabola(Objects.requireNonNull(span), samples.size() - 3);
    }

    private double longest(Use use) {
        if (use != Use.PULSE) {
            return longestForSamples;
        }
        // A gain is too low in one half of a hold and too high in the other. That cancels, unless spins turn meanwhile.
        double cancelling = Math.sqrt(tolerance / (gainPerSecond * pulseRadiansPerSecond));
        double forGain = tolerance / 2 / gainPerSecond;
        return Math.max(shortest, Math.min(longestForShift, cancelling > forGain ? cancelling : forGain));
    }

    /** Says how fast the coming pulse changes, and how fast spins turn under it. */
    void expectPulse(double radiansPerSecond) {
        pulseRadiansPerSecond = radiansPerSecond;
    }

    private Stretch nextSpan(double t, MapProbes fitters) {

        double end = Math.min(job.horizonSeconds(), Kinematics.nextBreak(cohort.movers(), t + 2 * Ramps.slack(t)));
        Stretch next = new Stretch(t, span == null ? end : Math.min(end, t + Math.max(1e-4, 2 * span.length())));
        MapProbes.Survey audit;
        do {
            next = Stretch.longest(t, next.end(), false, tried -> {
                monitor.poll();
                return fitters.probe(new Stretch(t, tried)).excess();
            });
            audit = fitters.audit(next, samples.size());
        } while (audit.excess() > AUDIT_EXCESS && fitters.promote(audit.worstSpin()));
        span = next;
        MapProbes.Survey probed = fitters.probe(next);
        MapProbes.Peaks rates = audit.rates().max(probed.rates());
        // A line through two of Chebyshev's points strays from bend·s² by bend/2, which may be a quarter of the
        // tolerance.
        longestLine = next.length()
                * Math.sqrt(tolerance * sensitivity / 2 / Math.max(audit.receiveBend(), probed.receiveBend()));
        // In half a hold, a frequency that changes at a steady rate strays from its mean by π·rate·length²/4 radians.
        longestForShift = Math.sqrt(tolerance / (Math.PI * rates.shiftHz() * coherentPulses));
        shortest = 1e-9 + 100 * Ramps.slack(t);
        longestForSamples = Math.max(shortest, Math.min(longestForShift, tolerance * sensitivity / rates.receive()));
        gainPerSecond = rates.transmit();
        for (int point = 0; point < 3; point++) {
            int instant = samples.add(job.spins().kinematics().posesAt(next.fitTime(point)));
            if (point != 1) {
                widenBounds(instant);
            }
        }
        return next;
    }

    /** Visits every spin, since the pulses' steps must suit them all. A margin lets later spans share those steps. */
    private void widenBounds(int instant) {

        double margin = varies ? 1.25 : 1;
        double[] values = new double[columns.width()];
        for (int member = 0; columns.gainsAt() < values.length && member < cohort.size(); member++) {
            samples.evaluate(samples.poses(instant), cohort.spin(member), false, values, 0);
            for (int channel = 0; channel < gains.length; channel++) {
                double re = values[columns.gainsAt() + 2 * channel];
                double im = values[columns.gainsAt() + 2 * channel + 1];
                double gain = Math.sqrt(re * re + im * im);
                gains[channel] = gain > gains[channel] ? margin * gain : gains[channel];
            }
            if (columns.shifts() && Math.abs(values[columns.shiftAt()]) > shiftHz) {
                shiftHz = margin * Math.abs(values[columns.shiftAt()]);
            }
        }
    }
}
