package org.spinloom.plots.internal.chart;

import java.util.Arrays;
import java.util.BitSet;
import java.util.OptionalDouble;

/** Points in a plane, each with a value. */
final class Dots {
    /** So few points are taken to be scattered, and would otherwise become huge boxes. */
    private static final int FEW = 100;

    private final BitSet dark = new BitSet();
    /** x, y and the value in turn. */
    private float[] numbers = new float[3 * FEW];

    private int count;

    void add(double x, double y, double value, boolean isDark) {
        if (3 * count == numbers.length) {
            numbers = Arrays.copyOf(numbers, 2 * numbers.length);
        }
        numbers[3 * count] = (float) x;
        numbers[3 * count + 1] = (float) y;
        numbers[3 * count + 2] = (float) value;
        dark.set(count++, isDark);
    }

    /** Paints boxes whose sides are in the units of the plane. */
    void paint(Canvas canvas, Shades shades, double wide, double high) {
        int columns = (int) Math.max(1, Math.ceil(count < FEW ? 8 * canvas.density : wide * canvas.scale));
        int rows = (int) Math.max(1, Math.ceil(count < FEW ? 8 * canvas.density : high * canvas.scale));
        for (int i = 0; i < count; i++) {
            int argb = shades.argb(numbers[3 * i + 2]);
            canvas.box(
                    numbers[3 * i],
                    numbers[3 * i + 1],
                    columns,
                    rows,
                    dark.get(i) ? Canvas.blend(argb, 0, 0.45) : argb);
        }
    }

    OptionalDouble valueNear(double x, double y, double reach) {
        int nearest = -1;
        double least = reach;
        for (int i = 0; i < count; i++) {
            double distance = Math.abs(numbers[3 * i] - x) + Math.abs(numbers[3 * i + 1] - y);
            nearest = distance < least ? i : nearest;
            least = Math.min(least, distance);
        }
        return nearest < 0 ? OptionalDouble.empty() : OptionalDouble.of(numbers[3 * nearest + 2]);
    }
}
