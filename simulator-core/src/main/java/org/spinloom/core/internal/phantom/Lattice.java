package org.spinloom.core.internal.phantom;

import java.math.BigInteger;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.Voxel;
import org.spinloom.core.internal.model.Vectors;
import org.spinloom.motion.Point;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Extension;

/**
 * The grid that a phantom's voxels lie on, and how spins fill each voxel. They lie on a rank-1 lattice: seen along any
 * one axis they are evenly spaced, so a spoiler of whole turns a voxel cancels, unless the turns are a multiple of the count.
 */
public final class Lattice {
    /** Coordinates closer than this lie on one plane of a grid, also after storage in float32. */
    static final double SAME_METRES = 1e-7;

    public final int count;

    private final double[] voxelMetres;
    private final boolean[] flat;
    private final long[] strides;

    /** The grid's axes in the scanner. */
    private final double[][] axes;

    Lattice(double[] voxelMetres, boolean[] flat, int count, double[][] axes) {
        this.axes = axes;
        this.voxelMetres = voxelMetres;
        this.flat = flat;
        this.count = count;
        // Powers of the plastic number's reciprocal spread points evenly in the plane.
        strides = new long[] {1, coprimeNear(0.7549 * count, count), coprimeNear(0.5698 * count, count)};
    }

    public static Lattice of(Phantom phantom, double[] voxelMetres) {
        if (!DoubleStream.of(voxelMetres).allMatch(size -> size >= 0 && Double.isFinite(size))) {
            throw new IllegalArgumentException("a voxel's sizes must be 0 or more");
        }
        boolean[] flat = new boolean[3];
        for (Axis axis : Axis.values()) {
            SpinProperty position = SpinProperty.position(axis);
            flat[axis.index()] = voxelMetres[axis.index()] == 0
                    || IntStream.range(0, phantom.spins())
                            .allMatch(spin ->
                                    Math.abs(phantom.get(position, spin) - phantom.get(position, 0)) <= SAME_METRES);
        }
        return new Lattice(voxelMetres, flat, 1, new double[][] {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}});
    }

    public Lattice filledWith(int spins) {
        return new Lattice(voxelMetres, flat, spins, axes);
    }

    public Lattice withVoxelMetres(int axis, double metres) {
        double[] sizes = voxelMetres.clone();
        sizes[axis] = metres;
        return new Lattice(sizes, flat, count, axes);
    }

    public Lattice turned(Extension.Rotation rotation) {
        double[] m = rotation.matrix();
        return new Lattice(
                voxelMetres,
                flat,
                count,
                Stream.of(axes)
                        .map(a -> IntStream.range(0, 3)
                                .mapToDouble(row -> m[3 * row] * a[0] + m[3 * row + 1] * a[1] + m[3 * row + 2] * a[2])
                                .toArray())
                        .toArray(double[][]::new));
    }

    /** Returns the part of a vector that lies along one of the grid's axes. */
    public double along(int axis, double[] vector) {
        return Vectors.dot(axes[axis], vector);
    }

    /** Returns how far a box with some half-widths in the scanner reaches along one of the grid's axes. */
    public double reach(int axis, double[] halfWidths) {
        return IntStream.range(0, 3)
                .mapToDouble(i -> Math.abs(axes[axis][i]) * halfWidths[i])
                .sum();
    }

    /** Returns how far the mean phase factor of a voxel's spins is from a value, with so many turns across the voxel on each axis. */
    public double differenceFrom(double value, double[] turns) {
        double re = 0;
        double im = 0;
        for (int spin = 0; spin < count; spin++) {
            double phase = 2
                    * Math.PI
                    * (turns[0] * offset(0, spin) + turns[1] * offset(1, spin) + turns[2] * offset(2, spin));
            re += Math.cos(phase);
            im += Math.sin(phase);
        }
        return Math.hypot(re / count - value, im / count);
    }

    double shiftMetres(int scannerAxis, int spin) {
        double sum = 0;
        for (int axis = 0; axis < 3; axis++) {
            sum += axes[axis][scannerAxis] * voxelMetres[axis] * offset(axis, spin);
        }
        return sum;
    }

    public double voxelMetres(int axis) {
        return voxelMetres[axis];
    }

    /** Returns the grid's voxel. If the grid is one layer, that has no thickness of its own. */
    public Voxel voxel() {
        List<Point> edges = IntStream.range(0, 3)
                .mapToObj(axis -> Vectors.toPoint(Vectors.scaled(axes[axis], voxelMetres[axis])))
                .toList();
        int[] inPlane = IntStream.range(0, 3).filter(axis -> !flat[axis]).toArray();
        return inPlane.length == 2
                ? Voxel.flat(edges.get(inPlane[0]), edges.get(inPlane[1]))
                : Voxel.ofEdges(edges.get(0), edges.get(1), edges.get(2));
    }

    /** Returns whether a voxel has a thickness other than this grid's, along an axis on which the grid is one layer. */
    public boolean differsInThicknessFrom(Voxel voxel) {
        return voxel.hasThickness()
                && IntStream.range(0, 3).filter(axis -> flat[axis]).anyMatch(axis -> {
                    double metres = voxel.edges().stream()
                            .mapToDouble(edge -> Math.abs(along(axis, Vectors.of(edge))))
                            .max()
                            .orElseThrow();
                    return Math.abs(metres - voxelMetres[axis]) > SAME_METRES;
                });
    }

    /** Returns whether there is only one layer of voxels along an axis. */
    public boolean isFlat(int axis) {
        return flat[axis];
    }

    /** Returns where a voxel's spin lies, from −½ to ½ of the voxel. */
    public double offset(int axis, int spin) {
        return ((double) (spin * strides[axis] % count) + 0.5) / count - 0.5;
    }

    /** Replaces each of a phantom's spins by those of a voxel. */
    public Phantom fill(Phantom phantom) {
        PhantomMemory.require(1.5 * count * phantom.spins());
        Phantom spread = Selection.of(
                        phantom,
                        IntStream.range(0, count * phantom.spins())
                                .map(spin -> spin / count)
                                .toArray())
                .with(SpinProperty.DENSITY, spin -> phantom.get(SpinProperty.DENSITY, spin / count) / count);
        for (Axis axis : Axis.values()) {
            SpinProperty position = SpinProperty.position(axis);
            spread = spread.with(
                    position, spin -> phantom.get(position, spin / count) + shiftMetres(axis.index(), spin));
        }
        SpinProperty offset = SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND;
        return spread.with(
                offset,
                spin -> phantom.get(offset, spin / count)
                        + phantom.fieldGradientHzPerMetre(spin / count)
                                .map(gradient -> 2
                                        * Math.PI
                                        * (gradient.x() * shiftMetres(0, spin)
                                                + gradient.y() * shiftMetres(1, spin)
                                                + gradient.z() * shiftMetres(2, spin)))
                                .orElse(-0.0));
    }

    private static long coprimeNear(double wanted, int count) {
        long stride = Math.round(wanted);
        while (!BigInteger.valueOf(stride).gcd(BigInteger.valueOf(count)).equals(BigInteger.ONE)) {
            stride++;
        }
        return stride;
    }
}
