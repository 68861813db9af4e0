package org.spinloom.motion.internal;

import java.io.Serializable;

/** A time curve with its periods laid end to end, for looking up the straight piece at a time. */
public final class Ramps implements Serializable {
    private static final long MAX_KNOTS = 20_000_000;

    private final double[] times;
    private final double[] values;
    private final boolean periodic;

    public Ramps(double[] knots, double[] unitTimes, double[] periods, boolean periodic) {
        int n = knots.length;
        if ((long) n * periods.length > MAX_KNOTS) {
            throw new IllegalArgumentException("a time curve has " + (long) n * periods.length
                    + " knots in all its periods; the limit is " + MAX_KNOTS);
        }
        this.periodic = periodic;
        times = new double[n * periods.length];
        values = new double[times.length];
        double start = knots[0];
        for (int copy = 0; copy < periods.length; copy++) {
            boolean asGiven = copy == 0 && periods[0] == 1;
            for (int i = 0; i < n; i++) {
                times[copy * n + i] = asGiven ? knots[i] : start + periods[copy] * (knots[i] - knots[0]);
                values[copy * n + i] = unitTimes[i];
            }
            start = times[copy * n + n - 1];
        }
        if (!Double.isFinite(start - times[0])) {
            throw new IllegalArgumentException("a time curve is infinitely long");
        }
        if (periodic && !(start > times[0])) {
            throw new IllegalArgumentException("a periodic time curve must last longer than 0 s");
        }
    }

    /** Returns how far apart two times near {@code t} can be through rounding alone, and still count as one. */
    public static double slack(double t) {
        return 1e-12 + 8 * Math.ulp(t);
    }

    public double firstKnot() {
        return times[0];
    }

    public Ramp at(double t) {
        int last = times.length - 1;
        if (!periodic) {
            if (t < times[0]) {
                return ramp(0, 0, Double.NEGATIVE_INFINITY, times[0]);
            }
            if (t >= times[last]) {
                return ramp(last - 1, 0, times[last], Double.POSITIVE_INFINITY);
            }
            int i = lastKnotUpTo(t);
            return ramp(i, 0, times[i], times[i + 1]);
        }
        double cycle = times[last] - times[0];
        double shift = Math.floor((t - times[0]) / cycle) * cycle;
        if (t - shift >= times[last]) {
            shift += cycle;
        }
        int i = lastKnotUpTo(Math.clamp(t - shift, times[0], Math.nextDown(times[last])));
        return ramp(i, shift, times[i] + shift, times[i + 1] + shift);
    }

    private Ramp ramp(int i, double shift, double from, double until) {
        return new Ramp(from, until, times[i] + shift, times[i + 1] - times[i], values[i], values[i + 1] - values[i]);
    }

    private int lastKnotUpTo(double t) {
        int low = 0;
        int high = times.length - 1;
        while (high - low > 1) {
            int middle = (low + high) >>> 1;
            if (times[middle] <= t) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }
}
