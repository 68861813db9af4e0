package org.spinloom.core;

import java.util.OptionalDouble;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Sequence;

/** What a few blocks, such as a pulse and its rephaser, do to a line of spins that start at equilibrium and do not relax. Immutable. */
public final class SliceProfile {
    private final double[] metres;
    private final Magnetisation state;

    private SliceProfile(double[] metres, Magnetisation state) {
        this.metres = metres;
        this.state = state;
    }

    /** Simulates evenly spaced spins of density 1 on an axis, from {@code -halfWidthMetres} to {@code halfWidthMetres}. */
    public static SliceProfile of(Sequence sequence, Axis axis, double halfWidthMetres, int points) {
        if (points < 2 || !(halfWidthMetres > 0)) {
            throw new IllegalArgumentException("a profile needs at least 2 points and a width above 0");
        }
        double[] metres = IntStream.range(0, points)
                .mapToDouble(i -> halfWidthMetres * (2.0 * i / (points - 1) - 1))
                .toArray();
        Phantom line =
                Phantom.builder(points).set(SpinProperty.position(axis), metres).build();
        return new SliceProfile(
                metres,
                Simulation.of(sequence, line)
                        .on("cpu")
                        .keepingFinalState()
                        .run()
                        .finalState());
    }

    /** Returns a copy of the spins' positions. */
    public double[] metres() {
        return metres.clone();
    }

    /** Returns the spins' magnetisation at the end of the blocks. */
    public Magnetisation magnetisation() {
        return state;
    }

    /**
     * Returns the full width at half maximum of sin(α/2), where α is a spin's flip angle, so that it serves for
     * excitations and inversions alike. It is empty if the line of spins does not reach both edges.
     */
    public OptionalDouble widthMetres() {
        double[] effect = IntStream.range(0, metres.length)
                .mapToDouble(i -> Math.sqrt(Math.max(0, 1 - state.mz(i)) / 2))
                .toArray();
        double half = DoubleStream.of(effect).max().orElseThrow() / 2;
        int[] above =
                IntStream.range(0, metres.length).filter(i -> effect[i] >= half).toArray();
        int first = above[0];
        int last = above[above.length - 1];
        if (first == 0 || last == metres.length - 1) {
            return OptionalDouble.empty();
        }
        double beyond = (effect[first] - half) / (effect[first] - effect[first - 1])
                + (effect[last] - half) / (effect[last] - effect[last + 1]);
        return OptionalDouble.of((last - first + beyond) * (metres[1] - metres[0]));
    }

    @Override
    public String toString() {
        return "SliceProfile[" + metres.length + " positions]";
    }
}
