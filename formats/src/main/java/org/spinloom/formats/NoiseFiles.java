package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Path;
import org.spinloom.core.Noise;

/** Reads the noise covariance of a receive array. */
public final class NoiseFiles {
    private NoiseFiles() {}

    /**
     * Returns a noise with the covariance in a text table. That has a row for each of n coils, of n real numbers, or of
     * 2·n with real and imaginary parts in turn.
     *
     * @throws FormatException if the table is no covariance
     */
    public static Noise readCovariance(Path file, Noise noise) throws IOException {
        TextTable table = new TextTable(file, _ -> false, 1);
        int coils = table.rows.size();
        int parts = table.rows.getFirst().fields().size() / coils;
        for (TextTable.Row row : table.rows) {
            if (parts < 1 || parts > 2 || row.fields().size() != parts * coils) {
                throw table.error(
                        row,
                        "has " + row.fields().size() + " fields, but a covariance of " + coils + " rows needs " + coils
                                + " in each, or " + 2 * coils + " if it is complex");
            }
        }
        double[][][] matrix = new double[2][coils][coils];
        for (int row = 0; row < coils; row++) {
            for (int column = 0; column < parts * coils; column++) {
                matrix[column % parts][row][column / parts] = table.number(table.rows.get(row), column);
            }
        }
        try {
            return noise.withCovariance(matrix[0], matrix[1]);
        } catch (IllegalArgumentException e) {
            throw new FormatException(file.toString(), String.valueOf(e.getMessage()), e);
        }
    }
}
