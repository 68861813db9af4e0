package org.spinloom.motion;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.motion.internal.Ramps;

/**
 * Maps the time since the sequence's start to a motion's unit time u, linearly between knots. Immutable.
 *
 * <p>Two knots at one time make a step, and u takes the later value from that time on. Outside its span a curve holds
 * its end values or, if periodic, repeats, also before its start.
 */
public final class TimeCurve implements Serializable {
    private final double[] knotsSeconds;
    private final double[] unitTimes;
    private final double[] periods;
    private final boolean periodic;
    private final Ramps ramps;

    private TimeCurve(double[] knotsSeconds, double[] unitTimes, double[] periods, boolean periodic) {
        this.knotsSeconds = knotsSeconds;
        this.unitTimes = unitTimes;
        this.periods = periods;
        this.periodic = periodic;
        this.ramps = new Ramps(knotsSeconds, unitTimes, periods, periodic);
    }

    /** Returns u = min(max((t − start)/(end − start), 0), 1), or a step from 0 to 1 if the two times are equal. */
    public static TimeCurve range(double startSeconds, double endSeconds) {
        return of(new double[] {startSeconds, endSeconds}, new double[] {0, 1});
    }

    /**
     * Returns a curve that rises from 0 to 1, falls back to 0, and repeats.
     *
     * @param asymmetry the rising share of the period, from 0 to 1; either end gives a sawtooth
     */
    public static TimeCurve periodic(double periodSeconds, double asymmetry) {
        if (!(periodSeconds > 0)) {
            throw new IllegalArgumentException("a period must be above 0, but is " + periodSeconds);
        }
        if (!(asymmetry >= 0 && asymmetry <= 1)) {
            throw new IllegalArgumentException("the asymmetry must be from 0 to 1, but is " + asymmetry);
        }
        return of(new double[] {0, asymmetry * periodSeconds, periodSeconds}, new double[] {0, 1, 0})
                .repeating();
    }

    /** Returns breathing that repeats: u is sin⁴(πt/period), so it rests longest at 0, when the lungs are empty. */
    public static TimeCurve breathing(double periodSeconds) {
        if (!(periodSeconds > 0)) {
            throw new IllegalArgumentException("a period must be above 0, but is " + periodSeconds);
        }
        int pieces = 24;
        return of(
                        IntStream.rangeClosed(0, pieces)
                                .mapToDouble(i -> periodSeconds * i / pieces)
                                .toArray(),
                        IntStream.rangeClosed(0, pieces)
                                .mapToDouble(i -> StrictMath.pow(StrictMath.sin(Math.PI * (i % pieces) / pieces), 4))
                                .toArray())
                .repeating();
    }

    /** Returns the curve through at least two knots, whose times must not decrease. It may leave [0, 1]. */
    public static TimeCurve of(double[] knotsSeconds, double[] unitTimes) {
        if (knotsSeconds.length != unitTimes.length || knotsSeconds.length < 2) {
            throw new IllegalArgumentException("a time curve needs at least 2 times and as many unit times, but has "
                    + knotsSeconds.length + " and " + unitTimes.length);
        }
        Numbers.requireFinite("a knot's time", knotsSeconds);
        Numbers.requireModest("a knot's unit time", unitTimes);
        for (int i = 1; i < knotsSeconds.length; i++) {
            if (knotsSeconds[i] < knotsSeconds[i - 1]) {
                throw new IllegalArgumentException("the knots of a time curve must not decrease, but " + knotsSeconds[i]
                        + " s follows " + knotsSeconds[i - 1] + " s");
            }
        }
        return new TimeCurve(knotsSeconds.clone(), unitTimes.clone(), new double[] {1}, false);
    }

    /** Returns this curve laid end to end from its first knot, once for each factor and stretched in time by it. */
    public TimeCurve withPeriods(double... stretches) {
        if (stretches.length == 0) {
            throw new IllegalArgumentException("a time curve needs at least one period");
        }
        for (double stretch : stretches) {
            if (!(stretch > 0 && Double.isFinite(stretch))) {
                throw new IllegalArgumentException("a period must be above 0 and finite, but is " + stretch);
            }
        }
        return new TimeCurve(knotsSeconds, unitTimes, stretches.clone(), periodic);
    }

    /** Returns this curve, with all its periods, repeated for ever in both directions. */
    public TimeCurve repeating() {
        return new TimeCurve(knotsSeconds, unitTimes, periods, true);
    }

    /** Returns u at a time. */
    public double unitTime(double seconds) {
        Numbers.requireFinite("a time", seconds);
        return ramps.at(seconds).unitTime(seconds);
    }

    /** Returns a copy of the knots' times. */
    public double[] knotsSeconds() {
        return knotsSeconds.clone();
    }

    /** Returns a copy of u at the knots. */
    public double[] unitTimes() {
        return unitTimes.clone();
    }

    /** Returns a copy of the stretch factors, by default a single 1. */
    public double[] periods() {
        return periods.clone();
    }

    /** Returns whether the curve repeats outside its span. */
    public boolean isPeriodic() {
        return periodic;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof TimeCurve that
                && periodic == that.periodic
                && Arrays.equals(knotsSeconds, that.knotsSeconds)
                && Arrays.equals(unitTimes, that.unitTimes)
                && Arrays.equals(periods, that.periods);
    }

    @Override
    public int hashCode() {
        return Objects.hash(
                Arrays.hashCode(knotsSeconds), Arrays.hashCode(unitTimes), Arrays.hashCode(periods), periodic);
    }

    @Override
    public String toString() {
        return knotsSeconds.length + " knots from " + knotsSeconds[0] + " s to " + knotsSeconds[knotsSeconds.length - 1]
                + " s" + (periods.length > 1 ? ", " + periods.length + " periods" : "")
                + (periodic ? ", repeating" : "");
    }
}
