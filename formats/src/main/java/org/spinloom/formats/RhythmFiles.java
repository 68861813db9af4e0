package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.Rhythm;

/** Reads the times of heart beats or breaths. */
public final class RhythmFiles {
    private static final Quantity TIME = new Quantity(List.of("time", "t"), EddyTable.TIMES);

    private RhythmFiles() {}

    /**
     * Reads a table with a column {@code t}, in seconds unless the header says otherwise, or one that is only a column of seconds.
     *
     * @throws FormatException unless the times rise by 0.05 to 60 s
     */
    public static Rhythm read(Path file) throws IOException {
        TextTable table = new TextTable(file, List.of(TIME), 1);
        List<TableText.Row> rows = table.rows();
        TableText.Row header = table.header != null
                ? table.header
                : new TableText.Row(rows.getFirst().line(), List.of("t"));
        TableColumns.Column column = table.columns(header, _ -> {})
                .of(TIME)
                .orElseThrow(() -> table.error(header, "expected the header t (s)"));
        double[] seconds = new double[rows.size()];
        for (int i = 0; i < seconds.length; i++) {
            seconds[i] = table.number(rows.get(i), column.index()) * EddyTable.TIMES.getOrDefault(column.unit(), 1.0);
            if (i > 0 && !(seconds[i] - seconds[i - 1] >= 0.05 && seconds[i] - seconds[i - 1] <= 60)) {
                throw table.error(
                        rows.get(i),
                        "comes " + Decimals.rounded(seconds[i] - seconds[i - 1], 4)
                                + " s after the last time, but must come 0.05 to 60 s after it; the table holds times, not intervals, and its header can say t (ms)");
            }
        }
        if (seconds.length < 2) {
            throw table.error(rows.getFirst(), "a rhythm needs at least two times");
        }
        return Rhythm.ofTimes(seconds);
    }
}
