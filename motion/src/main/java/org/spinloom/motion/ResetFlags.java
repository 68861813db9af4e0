package org.spinloom.motion;

import java.io.Serializable;
import java.util.BitSet;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** For each node of a flow path, the spins that it holds at equilibrium. Immutable. */
public final class ResetFlags implements Serializable {
    private final List<BitSet> byNode;
    private final int spins;

    private ResetFlags(List<BitSet> byNode, int spins) {
        this.byNode = byNode;
        this.spins = spins;
    }

    /** Copies flags indexed {@code [node][spin]}. */
    public static ResetFlags of(boolean[][] flags) {
        int spins = flags.length == 0 ? 0 : flags[0].length;
        return new ResetFlags(Stream.of(flags).map(row -> bits(row, spins)).toList(), spins);
    }

    private static BitSet bits(boolean[] row, int spins) {
        if (row.length != spins) {
            throw new IllegalArgumentException("a node has " + row.length + " reset flags, not " + spins);
        }
        BitSet bits = new BitSet(spins);
        for (int spin = 0; spin < spins; spin++) {
            bits.set(spin, row[spin]);
        }
        return bits;
    }

    /** Returns the number of nodes. */
    public int nodes() {
        return byNode.size();
    }

    /** Returns the number of spins. */
    public int spins() {
        return spins;
    }

    /** Returns one flag; {@code spin} counts within the span. */
    public boolean isSet(int node, int spin) {
        return byNode.get(node).get(spin);
    }

    /** Returns whether a node holds any spin. */
    public boolean anySet(int node) {
        return !byNode.get(node).isEmpty();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof ResetFlags that && spins == that.spins && byNode.equals(that.byNode);
    }

    @Override
    public int hashCode() {
        return byNode.hashCode();
    }

    @Override
    public String toString() {
        return byNode.stream().mapToLong(BitSet::cardinality).sum() + " reset flags";
    }
}
