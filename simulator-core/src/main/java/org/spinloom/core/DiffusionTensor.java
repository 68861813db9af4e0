package org.spinloom.core;

import java.util.stream.DoubleStream;
import org.spinloom.motion.Point;

/** Diffusion that depends on direction, in m²/s along the scanner's axes. It must have no negative eigenvalue. */
public record DiffusionTensor(double xx, double yy, double zz, double xy, double xz, double yz) {
    /** Files round their numbers, so an eigenvalue may be below 0 by this share of the trace. */
    private static final double ROUNDING = 1e-6;

    public DiffusionTensor {
        double trace = xx + yy + zz;
        double minors = xx * yy - xy * xy + xx * zz - xz * xz + yy * zz - yz * yz;
        double determinant = xx * yy * zz + 2 * xy * xz * yz - xx * yz * yz - yy * xz * xz - zz * xy * xy;
        if (!(trace >= 0 && minors >= -ROUNDING * trace * trace && determinant >= -ROUNDING * trace * trace * trace)) {
            throw new IllegalArgumentException("a diffusion tensor must be finite and have no negative eigenvalue");
        }
        SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND.check(-1, trace / 3);
    }

    /** Returns the tensor of fibres that run in a direction of any length. */
    public static DiffusionTensor ofFibres(Point direction, double along, double across) {
        double x = direction.x();
        double y = direction.y();
        double z = direction.z();
        double more = (along - across) / (x * x + y * y + z * z);
        return new DiffusionTensor(
                across + more * x * x,
                across + more * y * y,
                across + more * z * z,
                more * x * y,
                more * x * z,
                more * y * z);
    }

    /** Returns the mean diffusivity, which is a third of the trace. */
    public double mean() {
        return (xx + yy + zz) / 3;
    }

    /** Returns aᵀ·D·b. For one unit vector that is the coefficient along it. */
    private double between(Point a, Point b) {
        return a.x() * (xx * b.x() + xy * b.y() + xz * b.z())
                + a.y() * (xy * b.x() + yy * b.y() + yz * b.z())
                + a.z() * (xz * b.x() + yz * b.y() + zz * b.z());
    }

    /** Returns this tensor's numbers along three other unit vectors at right angles. */
    public DiffusionTensor inAxes(Point x, Point y, Point z) {
        return new DiffusionTensor(
                between(x, x), between(y, y), between(z, z), between(x, y), between(x, z), between(y, z));
    }

    DiffusionTensor withMean(double wanted) {
        double factor = wanted / mean();
        return factor == 1
                ? this
                : mean() == 0
                        ? new DiffusionTensor(wanted, wanted, wanted, 0, 0, 0)
                        : new DiffusionTensor(
                                factor * xx, factor * yy, factor * zz, factor * xy, factor * xz, factor * yz);
    }

    /** Returns the lower triangle L, row by row, for which L·Lᵀ is this tensor over its mean. */
    double[] walkShape() {
        double least = ROUNDING * mean();
        double[] l = new double[6];
        l[0] = xx > least ? Math.sqrt(xx) : 0;
        l[1] = l[0] > 0 ? xy / l[0] : 0;
        l[3] = l[0] > 0 ? xz / l[0] : 0;
        l[2] = yy - l[1] * l[1] > least ? Math.sqrt(yy - l[1] * l[1]) : 0;
        l[4] = l[2] > 0 ? (yz - l[1] * l[3]) / l[2] : 0;
        l[5] = Math.sqrt(Math.max(0, zz - l[3] * l[3] - l[4] * l[4]));
        return DoubleStream.of(l)
                .map(entry -> entry == 0 ? 0 : entry / Math.sqrt(mean()))
                .toArray();
    }
}
