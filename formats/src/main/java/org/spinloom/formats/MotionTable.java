package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.common.internal.numbers.Checks;
import org.spinloom.core.Phantom;
import org.spinloom.formats.TableText.Row;
import org.spinloom.motion.Motion;

/**
 * Rigid motion from a table of three translations and three rotations over time, linear between its rows. A position
 * becomes Rz(yaw)·Ry(roll)·Rx(pitch)·r + (x, y, z), about the isocentre. Immutable.
 *
 * <p>A header names the columns {@code t, x, y, z, pitch, roll, yaw}, or {@code trans_x} and {@code rot_x} and the
 * like, each perhaps with a unit as in {@code x (mm)}. Without a header, that is their order, with or without the time.
 * Units that are not stated are s, mm and degrees, but radians in the files of SPM ({@code rp_*}), FSL ({@code *.par},
 * rotations first) and fMRIPrep. Whatever was assumed becomes a warning.
 */
public final class MotionTable {
    private static final Map<String, Double> TIMES = Map.of("s", 1.0, "sec", 1.0, "seconds", 1.0, "ms", 1e-3);
    private static final Map<String, Double> LENGTHS = Map.of("m", 1.0, "cm", 1e-2, "mm", 1e-3, "um", 1e-6);
    private static final Map<String, Double> ANGLES =
            Map.of("mrad", 1e-3, "rad", 1.0, "radians", 1.0, "deg", Math.PI / 180, "degrees", Math.PI / 180);
    private static final List<String> PLAIN = List.of("t", "x", "y", "z", "pitch", "roll", "yaw");

    private static final Quantity TIME = new Quantity(List.of("time", "t"), TIMES);

    /** The rotations about x, y and z, and then the translations. */
    private static final List<Quantity> PARAMETERS = IntStream.range(0, 6)
            .mapToObj(i -> new Quantity(names(i), i < 3 ? ANGLES : LENGTHS))
            .toList();

    private final TextTable table;
    private final List<String> columns;
    private final double intervalSeconds;

    private MotionTable(TextTable table, List<String> columns, double intervalSeconds) {
        this.table = table;
        this.columns = columns;
        this.intervalSeconds = intervalSeconds;
    }

    /** Reads a file whose fields are separated by commas, semicolons, tabs or spaces. */
    public static MotionTable read(Path file) throws IOException {
        return new MotionTable(
                new TextTable(
                        file,
                        Stream.concat(Stream.of(TIME), PARAMETERS.stream()).toList(),
                        3),
                List.of(),
                0);
    }

    /** Names the columns as a header would, such as {@code "pitch (rad)"}, in place of any that the file has. */
    public MotionTable withColumns(String... names) {
        return new MotionTable(table, List.of(names), intervalSeconds);
    }

    /** Sets the time between the rows of a table that has no column of times. The first row is at 0. */
    public MotionTable withIntervalSeconds(double seconds) {
        Checks.positive("the interval between a table's rows", seconds);
        return new MotionTable(table, columns, seconds);
    }

    /**
     * Returns a phantom with this motion added to all its spins.
     *
     * @throws FormatException if a column is missing, a field is no number, or the times decrease
     */
    public Phantom applyTo(Phantom phantom) throws FormatException {
        List<String> assumed = new ArrayList<>();
        List<String> warnings = new ArrayList<>(phantom.warnings());
        List<Row> rows = table.rows();
        Row header = header(rows.getFirst(), assumed);
        TableColumns found = table.columns(header, warnings::add);
        double[] times = times(header, rows, values(rows, found, TIME, "s", assumed));
        double[][] poses = new double[6][];
        for (int i = 0; i < poses.length; i++) {
            char axis = "xyz".charAt(i % 3);
            String kind = i < 3 ? "rotation about " : "translation along ";
            poses[i] = values(rows, found, PARAMETERS.get(i), i < 3 ? usualAngle(header) : "mm", assumed)
                    .orElseThrow(() -> table.error(
                            header,
                            "no column is the " + kind + axis + "; name the columns " + String.join(", ", PLAIN)));
        }
        List<Motion> motions;
        try {
            motions = Motion.rigid(times, poses);
        } catch (IllegalArgumentException e) {
            throw table.error(header, String.valueOf(e.getMessage()));
        }
        if (!assumed.isEmpty()) {
            warnings.add(table.file + ": assumed "
                    + String.join("; ", assumed.stream().distinct().toList()));
        }
        return phantom.with(motions.toArray(Motion[]::new)).withWarnings(warnings);
    }

    /** Returns the names of the rotations 0 to 2 and of the translations 3 to 5. */
    private static List<String> names(int parameter) {
        char axis = "xyz".charAt(parameter % 3);
        return parameter < 3
                ? List.of(PLAIN.get(4 + parameter), "rotation" + axis, "rot" + axis, "r" + axis, axis + "rot")
                : List.of("translation" + axis, "trans" + axis, "t" + axis, "d" + axis, axis + "trans", "" + axis);
    }

    private String fileName() {
        return String.valueOf(table.file.getFileName()).toLowerCase(Locale.ROOT);
    }

    private Row header(Row first, List<String> assumed) throws FormatException {
        if (!columns.isEmpty()) {
            return new Row(first.line(), columns);
        }
        if (table.header != null) {
            return table.header;
        }
        int count = first.fields().size();
        if (count != 6 && count != 7) {
            throw table.error(
                    first, "a table without a header needs 6 columns, or 7 with the time first, but has " + count);
        }
        List<String> names = count == 6 && fileName().endsWith(".par")
                ? List.of("pitch", "roll", "yaw", "x", "y", "z")
                : PLAIN.subList(7 - count, 7);
        assumed.add("the columns " + String.join(", ", names));
        return new Row(first.line(), names);
    }

    private String usualAngle(Row header) {
        return fileName().startsWith("rp_")
                        || fileName().endsWith(".par")
                        || (header.fields().contains("rot_x") && header.fields().contains("trans_x"))
                ? "rad"
                : "degrees";
    }

    private double[] times(Row header, List<Row> rows, Optional<double[]> given) throws FormatException {
        if (rows.size() < 2) {
            throw table.error(rows.getFirst(), "a motion needs at least 2 rows");
        }

        if (given.isPresent() == (intervalSeconds > 0)) {
            throw table.error(
                    header,
                    given.isPresent()
                            ? "the table has a column of times, so it takes no interval"
                            : "the table has no column of times, so it needs the interval between its rows");
        }
        double[] times = given.orElseGet(() -> IntStream.range(0, rows.size())
                .mapToDouble(row -> row * intervalSeconds)
                .toArray());
        for (int row = 1; row < times.length; row++) {
            if (times[row] < times[row - 1]) {
                throw table.error(rows.get(row), "the time is earlier than in the row before");
            }
        }
        return times;
    }

    private Optional<double[]> values(
            List<Row> rows, TableColumns found, Quantity quantity, String usualUnit, List<String> assumed)
            throws FormatException {
        TableColumns.Column column = found.of(quantity).orElse(null);
        if (column == null) {
            return Optional.empty();
        }
        if (column.unit().isEmpty()) {
            String kind =
                    quantity.equals(TIME) ? "times" : quantity.units().equals(LENGTHS) ? "translations" : "rotations";
            assumed.add(kind + " in " + usualUnit);
        }
        double factor = quantity.units().getOrDefault(column.unit().isEmpty() ? usualUnit : column.unit(), 1.0);
        double[] values = new double[rows.size()];
        for (int row = 0; row < values.length; row++) {
            values[row] = table.number(rows.get(row), column.index()) * factor;
        }
        return Optional.of(values);
    }

    @Override
    public String toString() {
        return "MotionTable[" + table.file + "]";
    }
}
