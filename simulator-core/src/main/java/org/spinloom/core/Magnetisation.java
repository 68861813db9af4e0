package org.spinloom.core;

import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.model.Lineage;
import org.spinloom.core.internal.model.RandomWalk;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.sequences.Axis;

/** The magnetisation of every spin of a phantom at one instant, in the rotating frame and in units of density. That of a spin with {@link Pools} is their sum; see {@link #pool}. Immutable. */
public final class Magnetisation {
    /** Mx, My and Mz of the first pool, then of the second, and so on. */
    private final double[][] byAxis;

    private final double seconds;
    private final RandomWalk.@Nullable Past walked;
    private final @Nullable Lineage lineage;

    /** Takes over the arrays. */
    Magnetisation(double[][] byAxis, double seconds, RandomWalk.@Nullable Past walked, @Nullable Lineage lineage) {
        this.lineage = lineage;
        this.walked = walked;
        this.byAxis = byAxis;
        this.seconds = seconds;
    }

    /** Copies one value of each component for each spin. Its time is 0. */
    public static Magnetisation of(double[] mx, double[] my, double[] mz) {
        if (mx.length != my.length || mx.length != mz.length) {
            throw new IllegalArgumentException(
                    "there are " + mx.length + ", " + my.length + " and " + mz.length + " values of Mx, My and Mz");
        }
        if (!Stream.of(mx, my, mz).flatMapToDouble(DoubleStream::of).allMatch(Double::isFinite)) {
            throw new IllegalArgumentException("a magnetisation must be finite");
        }
        return new Magnetisation(new double[][] {mx.clone(), my.clone(), mz.clone()}, 0, null, null);
    }

    /** Joins the states of pools, water first, into the state of spins with {@link Pools}. Its time is that of the first. */
    public static Magnetisation ofPools(List<Magnetisation> pools) {
        if (pools.isEmpty()
                || pools.stream()
                        .anyMatch(pool -> pool.poolCount() > 1
                                || pool.spins() != pools.getFirst().spins())) {
            throw new IllegalArgumentException(
                    "there must be at least one state, each of one pool, and all of equally many spins");
        }
        Magnetisation water = pools.getFirst();
        return new Magnetisation(
                pools.stream().flatMap(pool -> Stream.of(pool.byAxis)).toArray(double[][]::new),
                water.seconds,
                water.walked,
                water.lineage);
    }

    /** Returns the number of spins. */
    public int spins() {
        return byAxis[0].length;
    }

    /** Returns the time on the clock of the phantom's motions. A run that starts from this state carries on from it. */
    public double seconds() {
        return seconds;
    }

    /** Returns a spin's Mx. */
    public double mx(int spin) {
        return total(0, spin);
    }

    /** Returns a spin's My. */
    public double my(int spin) {
        return total(1, spin);
    }

    /** Returns a spin's Mz. */
    public double mz(int spin) {
        return total(2, spin);
    }

    /** Returns the magnitude of a spin's Mx + i·My. */
    public double transverse(int spin) {
        return Math.hypot(mx(spin), my(spin));
    }

    /** Returns a copy of one component of all spins. */
    public double[] values(Axis axis) {
        return IntStream.range(0, spins())
                .mapToDouble(spin -> total(axis.index(), spin))
                .toArray();
    }

    private double total(int axis, int spin) {
        double sum = byAxis[axis][spin];
        for (int row = axis + 3; row < byAxis.length; row += 3) {
            sum += byAxis[row][spin];
        }
        return sum;
    }

    /** Returns the most pools that a spin has, which is 1 for a phantom without any. */
    public int poolCount() {
        return byAxis.length / 3;
    }

    /** Returns the part of one pool, counted as in {@link Pools#list}. Pool 0 is water, and a spin that lacks the pool has zeros. */
    public Magnetisation pool(int index) {
        Objects.checkIndex(index, poolCount());
        return new Magnetisation(Arrays.copyOfRange(byAxis, 3 * index, 3 * index + 3), seconds, walked, lineage);
    }

    /** Returns the diffusion that led to this state, if any did. */
    RandomWalk.@Nullable Past walked() {
        return walked;
    }

    /** Returns null unless a run gave this state. */
    @Nullable
    Lineage lineage() {
        return lineage;
    }

    /** Returns the spins with this as their first state. */
    Spins startOf(Spins spins) {
        return spins.startingFrom(byAxis, seconds);
    }

    @Override
    public String toString() {
        return "Magnetisation[" + spins() + " spins at " + seconds + " s]";
    }
}
