package org.spinloom.sequences.pulseq;

import java.util.stream.DoubleStream;
import org.spinloom.sequences.Shape;

/** Numbers and shapes as text that reads back to the same bits. */
final class Numerals {
    /** A difference is tried with this many decimal places, so that equal steps of a ramp stay equal. */
    private static final double[] SCALES = {1e7, 1e9, 1e12, 1e15};

    private Numerals() {}

    static String of(double value) {
        return value == Math.rint(value) && Math.abs(value) < 1e15
                ? Long.toString((long) value)
                : Double.toString(value).replace('E', 'e');
    }

    /** Returns a time in a unit, of which a second has {@code perSecond}, with no digits that only arithmetic made. */
    static String scaled(double seconds, double perSecond) {
        double round = Math.rint(seconds * perSecond * 1e6) / 1e6;
        return of(Math.abs(round / perSecond - seconds) <= 4 * Math.ulp(seconds) ? round : seconds * perSecond);
    }

    /** Returns run-length coded differences if they are fewer and lose nothing, and otherwise the samples. */
    static double[] stored(Shape shape) {
        DoubleStream.Builder code = DoubleStream.builder();
        double previous = 0;
        for (int i = 0; i < shape.size(); ) {
            double step = step(previous, shape.get(i));
            int run = 0;
            for (; i < shape.size() && previous + step == shape.get(i); i++, run++) {
                previous = shape.get(i);
            }
            if (run == 0) {
                return shape.toArray();
            }
            code.add(step);
            if (run > 1) {
                code.add(step).add(run - 2);
            }
        }
        double[] coded = code.build().toArray();
        return coded.length < shape.size() ? coded : shape.toArray();
    }

    private static double step(double from, double to) {
        for (double scale : SCALES) {
            double round = Math.rint((to - from) * scale) / scale;
            if (from + round == to) {
                return round + 0.0;
            }
        }
        return to - from;
    }
}
