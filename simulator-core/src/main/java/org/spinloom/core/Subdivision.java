package org.spinloom.core;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.sequences.Axis;

/** Replaces each spin by several that fill its voxel. */
final class Subdivision {
    /** Coordinates closer than this lie on one plane of a grid, also after storage in float32. */
    private static final double SAME_METRES = 1e-7;

    private Subdivision() {}

    /** Returns the spacing of the grid that the spins lie on. A flat axis takes the smallest of the others. */
    static double[] spacing(Phantom phantom) {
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
                throw noGrid(phantom);
            }
            spacing[axis.index()] = least;
        }
        double finest = DoubleStream.of(spacing).min().orElseThrow();
        if (!Double.isFinite(finest)) {
            throw noGrid(phantom);
        }
        return DoubleStream.of(spacing)
                .map(size -> Double.isFinite(size) ? size : finest)
                .toArray();
    }

    private static IllegalArgumentException noGrid(Phantom phantom) {
        return new IllegalArgumentException("the spins of " + phantom.name()
                + " do not lie on a grid along x, y and z, so the size of a voxel is not known");
    }

    /**
     * Places the spins on a rank-1 lattice. Seen along any one axis they are evenly spaced, so a spoiler of whole turns
     * a voxel cancels exactly, unless the turns are a multiple of the count.
     */
    static Phantom of(Phantom phantom, int count, double[] voxelMetres) {
        if (count < 1 || !DoubleStream.of(voxelMetres).allMatch(size -> size >= 0 && Double.isFinite(size))) {
            throw new IllegalArgumentException("a voxel needs at least one spin, and sizes of 0 or more");
        }
        Phantom.requireMemory(2.0 * count * phantom.spins());
        Phantom copies = Selection.of(
                phantom,
                IntStream.range(0, count * phantom.spins())
                        .map(spin -> spin / count)
                        .toArray());
        Phantom spread = copies.with(SpinProperty.DENSITY, spin -> copies.get(SpinProperty.DENSITY, spin) / count);
        // Powers of the plastic number's reciprocal spread points evenly in the plane.
        long[] strides = {1, coprimeNear(0.7549 * count, count), coprimeNear(0.5698 * count, count)};
        for (Axis axis : Axis.values()) {
            SpinProperty position = SpinProperty.position(axis);
            spread = spread.with(
                    position,
                    spin -> copies.get(position, spin)
                            + voxelMetres[axis.index()]
                                    * (((double) (spin * strides[axis.index()] % count) + 0.5) / count - 0.5));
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
