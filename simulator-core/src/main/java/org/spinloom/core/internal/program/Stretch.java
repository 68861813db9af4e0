package org.spinloom.core.internal.program;

import java.util.function.DoubleUnaryOperator;
import org.spinloom.motion.internal.Ramps;

/** A stretch of time, spanned by s from −1 to 1, over which a parabola through three stations stands for a motion. */
record Stretch(double start, double end) {
    /** A fit is checked here, near the ends, where its error is largest. */
    static final double CHECK = 0.99;

    private static final double SHORTEST_SECONDS = 1e-9;

    double length() {
        return end - start;
    }

    double timeAt(double s) {
        return (start + end) / 2 + s * length() / 2;
    }

    /** Returns the time of station 0, 1 or 2. */
    double stationTime(int station) {
        return timeAt((station - 1) * Layout.STATION);
    }

    double placeOf(double t) {
        return (t - (start + end) / 2) / (length() / 2);
    }

    /** Returns the coefficient of s to the given power in the parabola through the values at the stations. */
    static double coefficient(int power, double before, double middle, double after) {
        return switch (power) {
            case 0 -> middle;
            case 1 -> (after - before) / (2 * Layout.STATION);
            default -> ((after - middle) + (before - middle)) / (2 * Layout.STATION * Layout.STATION);
        };
    }

    static double parabola(double s, double before, double middle, double after) {
        return middle + s * (coefficient(1, before, middle, after) + s * coefficient(2, before, middle, after));
    }

    /**
     * Shortens a stretch until a fit holds.
     *
     * @param excess gives, for an end time, the fit's error over the error allowed
     * @param halving whether to shorten by halves alone, so that repeated pulses are cut alike
     */
    static Stretch longest(double start, double end, boolean halving, DoubleUnaryOperator excess) {
        double tried = end;
        while (true) {
            double ratio = excess.applyAsDouble(tried);
            if (ratio <= 1 || tried - start < SHORTEST_SECONDS + 100 * Ramps.slack(start)) {
                return new Stretch(start, tried);
            }
            if (!Double.isFinite(ratio)) {
                throw new IllegalArgumentException("a motion is too large to simulate");
            }
            tried = start + (tried - start) * (halving ? 0.5 : Math.max(0.1, 0.85 / StrictMath.cbrt(ratio)));
        }
    }
}
