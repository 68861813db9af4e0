package org.spinloom.core;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.sequences.Axis;

/**
 * The grid that a phantom's voxels lie on, and how spins fill each voxel. They lie on a rank-1 lattice: seen along any
 * one axis they are evenly spaced, so a spoiler of whole turns a voxel cancels, unless the turns are a multiple of the count.
 */
final class Lattice {
    /** Coordinates closer than this lie on one plane of a grid, also after storage in float32. */
    private static final double SAME_METRES = 1e-7;

    final int count;

    private final double[] voxelMetres;
    private final boolean[] flat;
    private final long[] strides;

    private Lattice(double[] voxelMetres, boolean[] flat, int count) {
        this.voxelMetres = voxelMetres;
        this.flat = flat;
        this.count = count;
        // Powers of the plastic number's reciprocal spread points evenly in the plane.
        strides = new long[] {1, coprimeNear(0.7549 * count, count), coprimeNear(0.5698 * count, count)};
    }

    /** Finds the grid of a phantom with one spin a voxel. A flat axis takes the smallest spacing of the others. */
    static Optional<Lattice> of(Phantom phantom) {
        double[] spacing = new double[3];
        for (Axis axis : Axis.values()) {
            double[] sorted = phantom.values(SpinProperty.position(axis));
            Arrays.sort(sorted);
            double[] gaps = IntStream.range(1, sorted.length)
                    .mapToDouble(i -> sorted[i] - sorted[i - 1])
                    .filter(gap -> gap > SAME_METRES)
                    .toArray();
            double least = DoubleStream.of(gaps).min().orElse(Double.POSITIVE_INFINITY);
            if (DoubleStream.of(gaps).anyMatch(gap -> Math.abs(gap / least - Math.rint(gap / least)) > 0.01)) {
                return Optional.empty();
            }
            spacing[axis.index()] = least;
        }
        double finest = DoubleStream.of(spacing).min().orElseThrow();
        return Double.isFinite(finest)
                ? Optional.of(of(
                        phantom,
                        DoubleStream.of(spacing)
                                .map(size -> Double.isFinite(size) ? size : finest)
                                .toArray()))
                : Optional.empty();
    }

    static Lattice of(Phantom phantom, double[] voxelMetres) {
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
        return new Lattice(voxelMetres, flat, 1);
    }

    Lattice filledWith(int spins) {
        return new Lattice(voxelMetres, flat, spins);
    }

    double voxelMetres(int axis) {
        return voxelMetres[axis];
    }

    /** Returns whether there is only one layer of voxels along an axis. */
    boolean isFlat(int axis) {
        return flat[axis];
    }

    /** Returns where a voxel's spin lies, from −½ to ½ of the voxel. */
    double offset(int axis, int spin) {
        return ((double) (spin * strides[axis] % count) + 0.5) / count - 0.5;
    }

    /** Replaces each of a phantom's spins by those of a voxel. */
    Phantom fill(Phantom phantom) {
        Phantom.requireMemory(1.5 * count * phantom.spins());
        Phantom spread = Selection.of(
                        phantom,
                        IntStream.range(0, count * phantom.spins())
                                .map(spin -> spin / count)
                                .toArray())
                .with(SpinProperty.DENSITY, spin -> phantom.get(SpinProperty.DENSITY, spin / count) / count);
        for (Axis axis : Axis.values()) {
            SpinProperty position = SpinProperty.position(axis);
            spread = spread.with(
                    position,
                    spin -> phantom.get(position, spin / count)
                            + voxelMetres[axis.index()] * offset(axis.index(), spin));
        }
        return spread;
    }

    private static long coprimeNear(double wanted, int count) {
        long stride = Math.round(wanted);
        while (!BigInteger.valueOf(stride).gcd(BigInteger.valueOf(count)).equals(BigInteger.ONE)) {
            stride++;
        }
        return stride;
    }
}
