package org.spinloom.core.internal.model;

import java.util.Arrays;
import java.util.stream.IntStream;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.internal.maps.ImmutableMap;
import org.spinloom.core.internal.program.Table;
import org.spinloom.motion.Point;

/** The coils of {@link CoilMaps#loops}. */
public final class LoopArray implements CoilMaps, ImmutableMap {
    /** The field is taken this share of a loop's radius off its plane at least, which keeps it finite on the wire. */
    private static final double WIRE = 0.02;

    /** Enough for float64, even on the wire. */
    private static final int MEANS = 7;

    /** These leave 1e-10 on the wire. */
    private static final int MEANS_FOR_FLOATS = 4;

    private final double distance;
    private final double radius;
    private final double scale;
    private final double[] cos;
    private final double[] sin;

    public LoopArray(int count, double distance, double radius) {
        ScannerMaps.requireCoils(count);
        if (!(distance > 0 && radius > 0 && distance + radius < 1e4)) {
            throw new IllegalArgumentException("the radii of an array and of its loops must be positive, but are "
                    + distance + " and " + radius + " m");
        }
        this.distance = distance;
        this.radius = radius;
        cos = IntStream.range(0, count)
                .mapToDouble(coil -> StrictMath.cos(2 * Math.PI * coil / count))
                .toArray();
        sin = IntStream.range(0, count)
                .mapToDouble(coil -> StrictMath.sin(2 * Math.PI * coil / count))
                .toArray();
        scale = 1 / (Math.sqrt(count) * field(distance, 0, 0, 1).re());
    }

    @Override
    public int coils() {
        return cos.length;
    }

    @Override
    public Value at(int coil, Point p) {
        return field(
                distance - p.x() * cos[coil] - p.y() * sin[coil], p.y() * cos[coil] - p.x() * sin[coil], p.z(), scale);
    }

    /** Returns the field along a loop's axis, and as the imaginary part that across it in the transverse plane. */
    private Value field(double along, double across, double z, double factor) {
        double offAxis = Math.sqrt(across * across + z * z);
        double height = along * along + WIRE * WIRE * radius * radius;
        double near = (radius - offAxis) * (radius - offAxis) + height;
        double far = (radius + offAxis) * (radius + offAxis) + height;
        // The arithmetic-geometric mean of the two distances gives the elliptic integrals: K = π·√far/(2·a), and
        // E = K·(1 − (half + higher)/far). Keeping the terms apart avoids cancellation on the axis.
        double a = Math.sqrt(far);
        double b = Math.sqrt(near);
        double half = 2 * radius * offAxis;
        double higher = 0;
        double weight = 1;
        for (int i = 0; i < MEANS && a - b > 1e-9 * a; i++, weight *= 2) {
            double c = (a - b) / 2;
            higher += weight * c * c;
            b = Math.sqrt(a * b);
            a -= c;
        }
        double common = factor / ((a + b) * near * far);
        double second = far - half - higher;
        double axial = (radius * radius - offAxis * offAxis - height) * second + near * far;
        double outward = half * half - higher * (far - half);
        return new Value(common * axial, offAxis == 0 ? 0 : common * along * outward * across / (offAxis * offAxis));
    }

    /**
     * Writes all coils' maps at some points, to float32's precision. It is {@link #at} in loops that Java's compiler turns into vector code.
     *
     * @param points rows of x, y and z
     * @param out gets each coil's real and imaginary row in turn
     */
    public void write(double[][] points, int count, float[][] out) {
        double[] x = points[0];
        double[] y = points[1];
        double[] z = points[2];
        double[] along = new double[count];
        double[] across = new double[count];
        double[] offAxis = new double[count];
        double[] a = new double[count];
        double[] b = new double[count];
        double[] higher = new double[count];
        for (int coil = 0; coil < cos.length; coil++) {
            place(cos[coil], sin[coil], x, y, z, along, across, offAxis);
            distances(along, offAxis, a, b);
            Arrays.fill(higher, 0);
            for (int i = 0; i < MEANS_FOR_FLOATS; i++) {
                nextMeans(a, b, higher, 1 << i);
            }
            finish(along, across, offAxis, a, b, higher);
            for (int i = 0; i < count; i++) {
                out[2 * coil][i] = Table.toFloat(a[i]);
                out[2 * coil + 1][i] = Table.toFloat(b[i]);
            }
        }
    }

    private void place(
            double c, double s, double[] x, double[] y, double[] z, double[] along, double[] across, double[] offAxis) {
        for (int i = 0; i < along.length; i++) {
            double sideways = y[i] * c - x[i] * s;
            along[i] = distance - x[i] * c - y[i] * s;
            across[i] = sideways;
            offAxis[i] = Math.sqrt(sideways * sideways + z[i] * z[i]);
        }
    }

    private void distances(double[] along, double[] offAxis, double[] far, double[] near) {
        double wire = WIRE * WIRE * radius * radius;
        for (int i = 0; i < along.length; i++) {
            double height = along[i] * along[i] + wire;
            double outer = radius + offAxis[i];
            double inner = radius - offAxis[i];
            far[i] = Math.sqrt(outer * outer + height);
            near[i] = Math.sqrt(inner * inner + height);
        }
    }

    private static void nextMeans(double[] a, double[] b, double[] higher, double weight) {
        for (int i = 0; i < a.length; i++) {
            double c = (a[i] - b[i]) * 0.5;
            higher[i] += weight * c * c;
            b[i] = Math.sqrt(a[i] * b[i]);
            a[i] -= c;
        }
    }

    /** Replaces the two means by the real and the imaginary part. */
    private void finish(double[] along, double[] across, double[] offAxis, double[] a, double[] b, double[] higher) {
        double wire = WIRE * WIRE * radius * radius;
        for (int i = 0; i < a.length; i++) {
            double off = offAxis[i];
            double height = along[i] * along[i] + wire;
            double near = (radius - off) * (radius - off) + height;
            double far = (radius + off) * (radius + off) + height;
            double half = 2 * radius * off;
            // On the axis, what this divides is zero.
            double squared = off * off + 1e-200;
            double common = scale / ((a[i] + b[i]) * near * far * squared);
            a[i] = common * squared * ((radius * radius - off * off - height) * (far - half - higher[i]) + near * far);
            b[i] = common * along[i] * across[i] * (half * half - higher[i] * (far - half));
        }
    }
}
