package org.spinloom.core.internal.spins;

import java.util.Arrays;
import java.util.OptionalLong;
import org.spinloom.core.internal.program.Column;

/** All that an engine knows of a cohort's spins: columns by name, for a range of members. Any thread may ask. */
public interface SpinSource {

    /** Returns the size of the whole cohort, from which tiles and batches follow. */
    int size();

    /** Returns a number that only sources with the very same columns have in this process, so that a device may keep them. */
    default OptionalLong identity() {
        return OptionalLong.empty();
    }

    /** Writes one part of a column for {@code count} members. Each of the column's numbers goes to its own row of {@code out}. */
    void load(Column column, int part, int from, int count, float[][] out);

    /** As {@link #load}, for a column of ints, which has one part. */
    void loadInts(Column column, int from, int count, int[][] out);

    /** Fills the rest of a row with spins that give no signal. Copies of a real spin stay within the bounds that the steps were planned for. */
    static void pad(Column column, float[] row, int first, int end, int paddedEnd) {
        Arrays.fill(
                row,
                end,
                paddedEnd,
                column.equals(Column.DENSITY) || column.equals(Column.DENSITY_SAMPLES) ? 0 : row[first]);
    }
}
