package org.spinloom.gpu.internal.kernel;

import org.spinloom.core.internal.program.ColumnTable;
import org.spinloom.core.internal.spins.SpinRows;
import org.spinloom.core.internal.spins.SpinSource;

/**
 * How the spins of one batch are spread over the work-items of a readout.
 *
 * @param parts the work-items of one task
 * @param trips the vectors of spins that each of them adds up
 * @param chained whether each lane adds up a run of neighbouring spins, which lies within one patch, and leaves a sum of its own
 */
record Spread(int parts, int trips, int lanes, boolean chained) {
    /** Columns start on a boundary that suits any vector, and not all on the same cache set. */
    static final int COLUMN_GAP = 32;

    /** More terms than this in one float32 sum would cost digits. */
    private static final int LONGEST_CHAIN = 256;

    static Spread of(int spins, Shape shape, boolean chained, int patchSpins) {
        if (!chained) {
            int vectors = Math.ceilDiv(spins, shape.lanes());
            int parts = Math.ceilDiv(vectors, shape.trips() * shape.groupSize()) * shape.groupSize();
            return new Spread(parts, Math.ceilDiv(vectors, parts), shape.lanes(), false);
        }
        int together = shape.groupSize() * shape.lanes();
        int longest = Math.min(
                shape.trips() * shape.lanes(), patchSpins == 0 ? LONGEST_CHAIN : Math.min(LONGEST_CHAIN, patchSpins));
        // Shorter chains leave less padding.
        int trips = Integer.highestOneBit(Math.clamp(spins / (2L * together), 1, longest));
        return new Spread(Math.ceilDiv(spins, trips * together) * shape.groupSize(), trips, shape.lanes(), true);
    }

    int padded() {
        return parts * trips * lanes;
    }

    int pitch() {
        return aligned(padded()) + COLUMN_GAP;
    }

    static int aligned(int place) {
        return Math.ceilDiv(place, COLUMN_GAP) * COLUMN_GAP;
    }

    /** Returns the floats in a row of partial sums. */
    int sumPitch() {
        return chained ? parts * lanes : parts;
    }

    /** Returns whether neighbouring work-items read neighbouring spins. */
    boolean isInterleaved() {
        return chained || lanes == 1;
    }

    /** Returns where a spin stands in its rows. */
    int place(int spin) {
        return chained ? SpinRows.place(spin, trips, parts * lanes) : spin;
    }

    SpinRows rows(ColumnTable columns, SpinSource members, int from, int spins) {
        return chained
                ? new SpinRows(columns, members, from, spins, pitch(), trips, parts * lanes)
                : SpinRows.inOrder(columns, members, from, spins, pitch());
    }
}
