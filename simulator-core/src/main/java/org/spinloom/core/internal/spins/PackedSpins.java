package org.spinloom.core.internal.spins;

import java.io.Serializable;
import java.lang.foreign.MemorySegment;
import java.util.Objects;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.ColumnTable;

/** A range of a cohort's spins as flat rows, which need nothing of the phantom and so can go to a device or another machine. */
public final class PackedSpins implements SpinSource, Serializable {

    private static final long MOST_BYTES = 1L << 30;

    private final ColumnTable table;
    private final int size;
    private final int first;
    private final int spins;
    private final int pitch;
    private final float[] floats;
    private final int[] ints;

    public PackedSpins(SpinRows rows) {
        table = rows.table();
        first = rows.first();
        spins = rows.spins();
        pitch = rows.pitch();
        size = rows.source().size();
        floats = new float[rows.floats()];
        ints = new int[rows.ints()];
        for (int chunk = 0; chunk < rows.chunks(); chunk++) {
            rows.write(chunk, MemorySegment.ofArray(ints), MemorySegment.ofArray(floats));
        }
    }

    /** Packs the members from {@code from} up to {@code to} with no padding, to be sent to another machine. */
    public static PackedSpins of(ColumnTable table, SpinSource source, int from, int to) {
        long bytes = table.bytesPerSpin() * (to - from);
        if (bytes > MOST_BYTES) {
            throw new IllegalArgumentException("the smallest batch, of " + (to - from) + " spins, needs "
                    + (bytes >> 20) + " MB for its paths and maps, and at most " + (MOST_BYTES >> 20)
                    + " MB can be sent at once");
        }
        return new PackedSpins(SpinRows.inOrder(table, source, from, to - from, to - from));
    }

    public float[] floats() {
        return floats;
    }

    public int[] ints() {
        return ints;
    }

    @Override
    public int size() {
        return size;
    }

    @Override
    public void load(Column column, int part, int from, int count, float[][] out) {
        for (int row = 0; row < column.width(); row++) {
            System.arraycopy(floats, place(table.row(column, part) + row, from, count), out[row], 0, count);
        }
    }

    @Override
    public void loadInts(Column column, int from, int count, int[][] out) {
        for (int row = 0; row < column.width(); row++) {
            System.arraycopy(ints, place(table.row(column, 0) + row, from, count), out[row], 0, count);
        }
    }

    private int place(int row, int from, int count) {
        return row * pitch + Objects.checkFromIndexSize(from - first, count, spins);
    }
}
