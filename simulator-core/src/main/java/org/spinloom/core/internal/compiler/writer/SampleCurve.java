package org.spinloom.core.internal.compiler.writer;

import org.spinloom.core.internal.model.Chebyshev;

/** The pending phase over a run of samples in which it is a polynomial of time. It counts from the first sample. Immutable. */
final class SampleCurve {
    final int samples;

    /** For each number of a sample row, and last for the common turns, the coefficients of T_1(s) on, of which there are at least four. */
    private final double[][] series;

    /** Takes the numbers at some points of s, which runs from −1 at the first sample to 1 at the last. */
    SampleCurve(int samples, Chebyshev points, double[][] values) {
        this.samples = samples;
        double[][] coefficients = points.coefficients(values);
        series = new double[values[0].length][Math.max(4, coefficients.length - 1)];
        for (int power = 1; power < coefficients.length; power++) {
            for (int i = 0; i < series.length; i++) {
                series[i][power - 1] = coefficients[power][i];
            }
        }
    }

    /** Returns whether the curve has more than the four orders that straight gradients give. */
    boolean isDecaying() {
        return series[0].length > 4;
    }

    double placeOf(int sample) {
        return 2.0 * sample / (samples - 1) - 1;
    }

    double value(int number, double s) {
        double[] c = series[number];
        double second = 2 * s * s - 1;
        double sum = c[0] * (s + 1)
                + c[1] * (second - 1)
                + c[2] * (s * (2 * second - 1) + 1)
                + c[3] * (2 * second * second - 2);
        double lower = s * (2 * second - 1);
        double polynomial = 2 * second * second - 1;
        for (int order = 5; order <= c.length; order++) {
            double next = 2 * s * polynomial - lower;
            lower = polynomial;
            polynomial = next;
            sum += c[order - 1] * (polynomial - (order % 2 == 0 ? 1 : -1));
        }
        return sum;
    }

    double commonTurns(double s) {
        return value(series.length - 1, s);
    }

    /** Writes the sample row at s, added to another. */
    void row(double s, double[] base, double[] out) {
        for (int i = 0; i < out.length; i++) {
            out[i] = base[i] + value(i, s);
        }
    }

    /** Bounds the coefficients from T_1 on in the phase, in radians, of a spin whose numbers are at most these. */
    double[] radians(double[] largest) {
        double[] bounds = new double[series[0].length];
        for (int i = 0; i < largest.length; i++) {
            for (int power = 0; power < bounds.length; power++) {
                bounds[power] += 2 * Math.PI * largest[i] * Math.abs(series[i][power]);
            }
        }
        return bounds;
    }

    /** Returns a key that curves share only if each of their coefficients agrees to within its number's grain. */
    NumbersKey key(double[] grains) {
        int orders = series[0].length;
        double[] rounded = new double[orders * grains.length + 1];
        for (int i = 0; i < orders * grains.length; i++) {
            rounded[i] = Math.rint(series[i / orders][i % orders] / grains[i / orders]) + 0.0;
        }
        rounded[rounded.length - 1] = samples;
        return new NumbersKey(rounded);
    }
}
