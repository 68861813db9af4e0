package org.spinloom.motion;

import java.io.Serializable;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The nodes of a path: a displacement in metres for each node and each spin of a span. Immutable. */
public final class Displacements implements Serializable {
    private final double[][][] byAxis;
    private final double[] reach = new double[3];

    private Displacements(double[][][] byAxis) {
        this.byAxis = byAxis;
        for (int axis = 0; axis < 3; axis++) {
            for (double[] node : byAxis[axis]) {
                for (double value : node) {
                    reach[axis] = Math.max(reach[axis], Math.abs(value));
                }
            }
            Numbers.requireModest("a path's d" + "xyz".charAt(axis), reach[axis]);
        }
    }

    /** Copies three arrays indexed {@code [node][spin]}, with at least two nodes. */
    public static Displacements ofMetres(double[][] dx, double[][] dy, double[][] dz) {
        if (dx.length < 2) {
            throw new IllegalArgumentException("a path needs at least 2 nodes, but has " + dx.length);
        }
        double[][][] given = {dx, dy, dz};
        double[][][] copy = new double[3][dx.length][];
        for (int axis = 0; axis < 3; axis++) {
            String name = "a path's d" + "xyz".charAt(axis);
            if (given[axis].length != dx.length) {
                throw new IllegalArgumentException(name + " has " + given[axis].length + " nodes, not " + dx.length);
            }
            for (int node = 0; node < dx.length; node++) {
                if (given[axis][node].length != dx[0].length) {
                    throw new IllegalArgumentException(
                            name + " has " + given[axis][node].length + " spins, not " + dx[0].length);
                }
                copy[axis][node] = given[axis][node].clone();
            }
        }
        return new Displacements(copy);
    }

    /** Returns the number of nodes, at least 2. */
    public int nodes() {
        return byAxis[0].length;
    }

    /** Returns the number of spins. */
    public int spins() {
        return byAxis[0][0].length;
    }

    /** Returns the displacement along an axis (0 for x to 2 for z); {@code spin} counts within the span. */
    public double metres(int axis, int node, int spin) {
        return byAxis[axis][node][spin];
    }

    /** Returns the largest magnitude of any displacement along an axis. */
    public double reachMetres(int axis) {
        return reach[axis];
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Displacements that && Arrays.deepEquals(byAxis, that.byAxis);
    }

    @Override
    public int hashCode() {
        return Arrays.deepHashCode(byAxis);
    }

    @Override
    public String toString() {
        return nodes() + " nodes of " + spins() + " spins";
    }
}
