package org.spinloom.core.internal.phantom;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import org.spinloom.motion.TimeCurve;

/** A clock that runs fast in systole and slowly otherwise. A steady flow that follows it pulses. */
public final class Pulsation {
    /** The speed in each part of a beat. */
    private static final double[] SPEEDS = {0.35, 0.75, 1, 0.75, 0.35, 0.2};

    /** Each but the last takes this share of the beat. */
    private static final double SHARE = 1.0 / 15;

    /** The times at which the speed changes, each with the clock's reading. */
    private final List<double[]> corners = new ArrayList<>();

    public Pulsation(DoubleUnaryOperator nextBeat, double seconds) {
        double beat = nextBeat.applyAsDouble(-60);
        corners.add(new double[2]);
        while (beat <= seconds) {
            double next = nextBeat.applyAsDouble(beat + 1e-3);
            for (int part = 0; part < SPEEDS.length; part++) {
                double end = part + 1 == SPEEDS.length ? next : beat + (next - beat) * SHARE * (part + 1);
                if (end > 0) {
                    corners.add(new double[] {end, corners.getLast()[1] + SPEEDS[part] * (end - corners.getLast()[0])});
                }
            }
            beat = next;
        }
    }

    /** Returns a periodic curve as it goes by this clock. */
    public TimeCurve of(TimeCurve steady) {
        if (steady.periods().length > 1) {
            throw new IllegalArgumentException("only a flow with one period can pulse");
        }
        double[] knots = steady.knotsSeconds();
        double[] units = steady.unitTimes();
        double stretch = steady.periods()[0];
        double period = (knots[knots.length - 1] - knots[0]) * stretch;
        DoubleStream.Builder times = DoubleStream.builder().add(0);
        DoubleStream.Builder values = DoubleStream.builder().add(steady.unitTime(0));
        long knot = (long) Math.floor(-knots[0] / period) * knots.length;
        double last = 0;
        for (int corner = 1; corner < corners.size(); corner++) {
            double[] from = corners.get(corner - 1);
            double[] to = corners.get(corner);
            for (; ; knot++) {
                int index = Math.floorMod(knot, knots.length);
                // The last knot of a lap and the first of the next must have the very same time.
                double clock = knots[0]
                        + period * (double) (Math.floorDiv(knot, knots.length) + (index + 1 == knots.length ? 1 : 0))
                        + (index + 1 == knots.length ? 0 : stretch * (knots[index] - knots[0]));
                if (clock > to[1]) {
                    break;
                }
                if (clock > 0) {
                    last = Math.clamp(from[0] + (to[0] - from[0]) * (clock - from[1]) / (to[1] - from[1]), last, to[0]);
                    times.add(last);
                    values.add(units[index]);
                }
            }
            if (to[0] - last > 1e-9) {
                last = to[0];
                times.add(last);
                values.add(steady.unitTime(to[1]));
            }
        }
        return TimeCurve.of(times.build().toArray(), values.build().toArray());
    }
}
