package org.spinloom.core.internal.program;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.model.Fields;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.motion.Action;
import org.spinloom.motion.Displacements;
import org.spinloom.motion.internal.Kinematics;
import org.spinloom.motion.internal.Mover;
import org.spinloom.motion.internal.Ramps;
import org.spinloom.motion.internal.Stage;

/**
 * Follows the maps that a cohort's spins see, as time goes forward. Over a span, each spin's values lie on a parabola
 * through three knots. A span is cut into holds, in which the values are kept at their mean. Probe spins set both lengths.
 */
final class FieldTrack {
    private static final int PROBES = 96;
    private static final int FASTEST = 16;
    private static final double[] CHECKS = {-Stretch.CHECK, -0.4, 0.4, Stretch.CHECK};

    /** What a hold is for. Between pulses and samples only the mean of B0 matters, so there it may be of any length. */
    enum Use {
        SAMPLE,
        PULSE,
        WAIT
    }

    /** The values from now on are a weighted sum of the knots first, first + stride and first + 2·stride. */
    record Hold(int first, int stride, double early, double late) {}

    final Knots knots;

    private final Job job;
    private final Cohort cohort;
    private final Layout layout;
    private final Monitor monitor;
    private final boolean varies;
    private final double tolerance;
    private final double memorySeconds;
    private final int coherentPulses;
    private final double sensitivity;
    private final int[] probes;
    private final double[] gains;
    private double shiftHz;
    private @Nullable Stretch span;
    private double longestForSamples;
    private double longestForPulses;
    private double holdEnd = Double.NEGATIVE_INFINITY;
    private double holdLength;

    FieldTrack(Job job, Cohort cohort, Layout layout, Budget budget, Monitor monitor) {
        this.job = job;
        this.cohort = cohort;
        this.layout = layout;
        this.monitor = monitor;
        knots = new Knots(job, layout.extras());
        varies = job.fields().anyVaries() && !cohort.movers().isEmpty();
        tolerance = budget.tolerance();
        memorySeconds = Math.min(job.sequence().durationSeconds(), 1 / cohort.extent().minR2);
        coherentPulses = Math.max(1, budget.coherentPulses());
        sensitivity = job.sensitivity();
        probes = varies ? probes() : new int[0];
        gains = new double[layout.extras().channels()];
    }

    /** Takes the extreme spins, an even spread, and those whose own paths are the longest. */
    private int[] probes() {
        IntStream spread = IntStream.range(0, Math.min(PROBES, cohort.size()))
                .map(i -> cohort.spin((int) ((long) i * cohort.size() / Math.min(PROBES, cohort.size()))));
        IntStream fastest = cohort.movers().stream()
                .filter(mover -> mover.action() instanceof Action.Arbitrary)
                .flatMapToInt(mover -> IntStream.range(0, Math.min(FASTEST, cohort.size()))
                        .map(part -> farthest(mover, part, Math.min(FASTEST, cohort.size()))));
        return IntStream.concat(IntStream.concat(IntStream.of(cohort.extent().extremes), spread), fastest)
                .distinct()
                .toArray();
    }

    private int farthest(Mover mover, int part, int parts) {
        Displacements path = ((Action.Arbitrary) mover.action()).displacements();
        int best = 0;
        double longest = -1;
        for (int member = part; member < cohort.size(); member += parts) {
            int index = mover.span().indexOf(cohort.spin(member));
            double length = 0;
            for (int i = 3; i < 3 * path.nodes(); i++) {
                length += Math.abs(path.metres(i % 3, i / 3, index) - path.metres(i % 3, i / 3 - 1, index));
            }
            best = length > longest ? member : best;
            longest = Math.max(longest, length);
        }
        return cohort.spin(best);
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
        return varies && (layout.extras().shifts() || Fields.varies(job.fields().transmit()));
    }

    double holdEnd() {
        return holdEnd;
    }

    /** Returns the hold that must begin at {@code t}, or null if the current one serves. A wait lasts {@code until}. */
    @Nullable
    Hold renew(double t, Use use, double until) {
        double slack = Ramps.slack(t);
        if (layout.extras().fieldColumns() == 0
                || (use == Use.PULSE && holdEnd > Double.NEGATIVE_INFINITY && !changesPulses())
                || (t + 2 * slack < holdEnd && (use == Use.WAIT || holdLength <= longest(use)))) {
            return null;
        }
        if (!varies) {
            holdEnd = Double.POSITIVE_INFINITY;
            widenBounds(knots.add(null));
            return new Hold(0, 0, 0, 0);
        }
        Stretch current = span == null || t + 2 * slack >= span.end() ? nextSpan(t) : span;
        holdLength =
                Math.min(current.end() - t, use == Use.WAIT ? Math.max(longestForSamples, until - t) : longest(use));
        holdEnd = t + holdLength;
        double a = current.placeOf(t);
        double b = current.placeOf(holdEnd);
        double linear = (a + b) / (4 * Layout.STATION);
        double square = (a * a + a * b + b * b) / (6 * Layout.STATION * Layout.STATION);
        return new Hold(knots.size() - 3, 1, square - linear, square + linear);
    }

    private double longest(Use use) {
        return use == Use.PULSE ? longestForPulses : longestForSamples;
    }

    private Stretch nextSpan(double t) {
        double horizon = job.startSeconds(job.sequence().blocks().size()) + 1e-6;
        double end = Math.min(horizon, Kinematics.nextBreak(cohort.movers(), t + 2 * Ramps.slack(t)));
        Stretch next = Stretch.longest(
                t,
                span == null ? end : Math.min(end, t + Math.max(1e-4, 2 * span.length())),
                false,
                tried -> excess(new Stretch(t, tried)));
        span = next;
        double[][] at = atStations(next);
        double[] rates = largest(i -> (Math.abs(Stretch.coefficient(1, at[0][i], at[1][i], at[2][i]))
                        + 2 * Math.abs(Stretch.coefficient(2, at[0][i], at[1][i], at[2][i])))
                * 2
                / next.length());
        // In half a hold, a frequency that changes at a steady rate strays from its mean by π·rate·length²/4 radians.
        double forShift = Math.sqrt(tolerance / (Math.PI * rates[2] * coherentPulses));
        double shortest = 1e-9 + 100 * Ramps.slack(t);
        longestForSamples = Math.max(shortest, Math.min(forShift, tolerance * sensitivity / rates[0]));
        longestForPulses = Math.max(shortest, Math.min(forShift, tolerance / 2 / rates[1]));
        for (int station = 0; station < 3; station++) {
            int knot = knots.add(job.spins().kinematics().stagesAt(next.stationTime(station)));
            if (station != 1) {
                widenBounds(knot);
            }
        }
        return next;
    }

    /** Returns the parabola's error over the error allowed. */
    private double excess(Stretch stretch) {
        monitor.poll();
        double[][] at = atStations(stretch);
        double worst = 0;
        for (double s : CHECKS) {
            double[] exact = values(stretch.timeAt(s));
            double[] errors = largest(i -> Math.abs(Stretch.parabola(s, at[0][i], at[1][i], at[2][i]) - exact[i]));
            double radians =
                    2 * Math.PI * errors[2] * Math.sqrt(stretch.length() * Math.max(stretch.length(), memorySeconds));
            worst = Math.max(
                    worst, Math.max(Math.max(2 * errors[0] / sensitivity, 4 * errors[1]), radians) / tolerance);
        }
        return worst;
    }

    private double[][] atStations(Stretch stretch) {
        return IntStream.range(0, 3)
                .mapToObj(station -> values(stretch.stationTime(station)))
                .toArray(double[][]::new);
    }

    /** Returns the columns of each probe, one probe after the other. */
    private double[] values(double t) {
        Stage[] stages = job.spins().kinematics().stagesAt(t);
        int columns = layout.extras().fieldColumns();
        double[] all = new double[probes.length * columns];
        for (int probe = 0; probe < probes.length; probe++) {
            knots.evaluate(stages, probes[probe], true, all, probe * columns);
        }
        return all;
    }

    /** Returns the largest of a quantity over the probes' receive, transmit and B0 columns. */
    private double[] largest(IntToDoubleFunction quantity) {
        Extras extras = layout.extras();
        double[] largest = new double[3];
        for (int i = 0; i < probes.length * extras.fieldColumns(); i++) {
            int column = i % extras.fieldColumns();
            int kind = column < extras.gainsAt() ? 0 : column < extras.shiftAt() ? 1 : 2;
            largest[kind] = Math.max(largest[kind], quantity.applyAsDouble(i));
        }
        return largest;
    }

    /** Visits every spin, since the pulses' steps must suit them all. A margin lets later knots share those steps. */
    private void widenBounds(int knot) {
        Extras extras = layout.extras();
        double margin = varies ? 1.25 : 1;
        double[] values = new double[extras.fieldColumns()];
        for (int member = 0; extras.gainsAt() < values.length && member < cohort.size(); member++) {
            knots.evaluate(knots.stages(knot), cohort.spin(member), false, values, 0);
            for (int channel = 0; channel < gains.length; channel++) {
                double re = values[extras.gainsAt() + 2 * channel];
                double im = values[extras.gainsAt() + 2 * channel + 1];
                double gain = Math.sqrt(re * re + im * im);
                gains[channel] = gain > gains[channel] ? margin * gain : gains[channel];
            }
            if (extras.shifts() && Math.abs(values[extras.shiftAt()]) > shiftHz) {
                shiftHz = margin * Math.abs(values[extras.shiftAt()]);
            }
        }
    }
}
