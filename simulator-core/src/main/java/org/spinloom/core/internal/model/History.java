package org.spinloom.core.internal.model;

import java.io.Serializable;
import java.util.List;

/** The instants at which every spin's magnetisation is wanted, and the place where back ends leave it. */
public final class History implements Serializable {
    /** A time from the start of a block. */
    public record Instant(int block, double seconds) implements Serializable {}

    private final List<Instant> instants;
    private final double[][][] values;

    /** Takes instants in the order of time. */
    public History(List<Instant> instants, int spins) {
        this(instants, spins, 1);
    }

    /** Makes room for so many pools of each spin. */
    public History(List<Instant> instants, int spins, int pools) {
        double bytes = 24.0 * pools * instants.size() * spins;
        if (bytes > 0.7 * (double) Runtime.getRuntime().maxMemory()) {
            throw new IllegalArgumentException("recording " + spins + " spins at " + instants.size()
                    + " instants needs " + (long) (bytes / 1e6) + " MB, which is too much of what Java may use (-Xmx)");
        }
        this.instants = List.copyOf(instants);
        values = new double[instants.size()][3 * pools][spins];
    }

    public static History none() {
        return new History(List.of(), 0);
    }

    /** Returns an empty history of the same instants for other spins. */
    public History forOther(int spins) {
        return new History(instants, spins, size() == 0 ? 1 : values[0].length / 3);
    }

    public int size() {
        return instants.size();
    }

    public Instant instant(int index) {
        return instants.get(index);
    }

    /** Returns the time of an instant if there is one and it lies in the block, and otherwise infinity. */
    public double secondsIn(int block, int index) {
        return index < size() && instant(index).block == block ? instant(index).seconds : Double.POSITIVE_INFINITY;
    }

    /** Returns Mx, My and Mz of all spins, pool after pool. Threads may fill in different spins at once. */
    public double[][] values(int index) {
        return values[index];
    }
}
