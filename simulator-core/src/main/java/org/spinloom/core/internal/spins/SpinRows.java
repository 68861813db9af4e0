package org.spinloom.core.internal.spins;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.ColumnTable;

/**
 * A range of a cohort's spins as flat rows of the length {@code pitch}, padded with spins that give no signal. They are written in
 * chunks, which different threads may take.
 *
 * @param trips a row starts with the first spin of each of the {@code chains}, which are runs of so many spins. Then come the second ones, and so on
 */
public record SpinRows(ColumnTable table, SpinSource source, int first, int spins, int pitch, int trips, int chains) {
    private static final int CHUNK = 1024;

    /** Returns rows that have the spins in their order. */
    public static SpinRows inOrder(ColumnTable table, SpinSource source, int first, int spins, int pitch) {
        return new SpinRows(table, source, first, spins, pitch, 1, pitch);
    }

    /** Returns where a spin stands in rows of chains. */
    public static int place(int spin, int trips, int chains) {
        return spin < trips * chains ? spin % trips * chains + spin / trips : spin;
    }

    public int ints() {
        return Math.multiplyExact(table.intRows(), pitch);
    }

    public int floats() {
        return Math.multiplyExact(table.floatRows(), pitch);
    }

    public int chunks() {
        return Math.ceilDiv(spins, CHUNK);
    }

    public void write(int chunk, MemorySegment ints, MemorySegment floats) {
        int done = chunk * CHUNK;
        int count = Math.min(CHUNK, spins - done);
        int padded = done + count == spins ? pitch - done : count;
        int[] places = IntStream.range(done, done + padded)
                .map(spin -> place(spin, trips, chains))
                .toArray();
        for (Column column : table.columns()) {
            if (column.holdsInts()) {
                int[][] rows = new int[column.width()][padded];
                source.loadInts(column, first + done, count, rows);
                for (int row = 0; row < rows.length; row++) {
                    Arrays.fill(rows[row], count, padded, rows[row][0]);
                    copy(MemorySegment.ofArray(rows[row]), ints, table.row(column, 0) + row, done, places);
                }
            } else {
                float[][] rows = new float[column.width()][padded];
                for (int part = 0; part < table.parts(column); part++) {
                    source.load(column, part, first + done, count, rows);
                    for (int row = 0; row < rows.length; row++) {
                        SpinSource.pad(column, rows[row], 0, count, padded);
                        copy(MemorySegment.ofArray(rows[row]), floats, table.row(column, part) + row, done, places);
                    }
                }
            }
        }
    }

    private void copy(MemorySegment from, MemorySegment to, int row, int firstSpin, int[] places) {
        long start = (long) row * pitch;
        if (trips == 1) {
            MemorySegment.copy(from, 0, to, 4 * (start + firstSpin), from.byteSize());
            return;
        }
        for (int i = 0; i < places.length; i++) {
            to.setAtIndex(ValueLayout.JAVA_INT, start + places[i], from.getAtIndex(ValueLayout.JAVA_INT, i));
        }
    }
}
