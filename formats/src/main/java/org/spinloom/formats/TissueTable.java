package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.Tissue;

/** A table with one tissue a row. Without a header its columns are label, density, T1, T2, and perhaps T2* and the offset in Hz. */
final class TissueTable {
    private static final Map<String, Double> TIMES = Map.of("s", 1.0, "sec", 1.0, "ms", 1e-3);
    private static final List<String> LABEL = List.of("label", "id", "index", "value");
    private static final List<String> NAME = List.of("name", "tissue", "description", "comment");

    /** No tissue relaxes this slowly, so a longer time without a unit is most likely in milliseconds. */
    private static final double LONGEST_SECONDS = 20;

    private record Column(SpinProperty property, List<String> names, Map<String, Double> units, String usualUnit) {}

    private static final List<Column> COLUMNS = List.of(
            new Column(
                    SpinProperty.DENSITY,
                    List.of("density", "protondensity", "pd", "rho", "ρ", "m0"),
                    Map.of("rel", 1.0, "%", 0.01),
                    "rel"),
            new Column(SpinProperty.T1_SECONDS, List.of("t1"), TIMES, "s"),
            new Column(SpinProperty.T2_SECONDS, List.of("t2"), TIMES, "s"),
            new Column(SpinProperty.T2_STAR_SECONDS, List.of("t2*", "t2star", "t2s"), TIMES, "s"),
            new Column(
                    SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND,
                    List.of("offset", "offresonance", "shift", "df", "db0"),
                    Map.of("hz", 2 * Math.PI, "rad/s", 1.0),
                    "hz"),
            new Column(
                    SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND,
                    List.of("diffusion", "adc", "d"),
                    Map.of(
                            "m2/s", 1.0, "m^2/s", 1.0, "m²/s", 1.0, "mm2/s", 1e-6, "mm^2/s", 1e-6, "mm²/s", 1e-6,
                            "um2/ms", 1e-9, "µm²/ms", 1e-9),
                    "m2/s"));

    private TissueTable() {}

    static Map<Integer, Tissue> read(Path file, List<String> warnings) throws IOException {
        TextTable table = new TextTable(
                file,
                heading -> LABEL.contains(heading.text())
                        || COLUMNS.stream()
                                .anyMatch(column -> heading.unit(column.names, column.units.keySet())
                                        .isPresent()));
        TextTable.Row first = table.rows.getFirst();
        TextTable.Row header = table.header != null
                ? table.header
                : new TextTable.Row(
                        first.line(),
                        List.of("label", "density", "T1", "T2", "T2*", "offset")
                                .subList(0, Math.clamp(first.fields().size(), 4, 6)));
        if (table.header == null) {
            warnings.add(file + ": assumed the columns " + String.join(", ", header.fields()));
        }
        int label = -1;
        Map<Integer, Column> columns = new LinkedHashMap<>();
        Map<Integer, String> units = new HashMap<>();
        for (int i = 0; i < header.fields().size(); i++) {
            TextTable.Heading heading = TextTable.Heading.of(header.fields().get(i));
            // "T2 (s)" and KomaMRI's "T2s" look alike once the brackets are gone.
            boolean star = header.fields().get(i).equalsIgnoreCase("t2s");
            Optional<Column> column = star
                    ? Optional.of(COLUMNS.get(3))
                    : COLUMNS.stream()
                            .filter(each -> heading.unit(each.names, each.units.keySet())
                                    .isPresent())
                            .findFirst();
            if (label < 0 && LABEL.contains(heading.text())) {
                label = i;
            } else if (column.isPresent() && !columns.containsValue(column.get())) {
                columns.put(i, column.get());
                units.put(
                        i,
                        heading.unit(column.get().names, column.get().units.keySet())
                                .orElse(""));
            } else if (!NAME.contains(heading.text()) && !heading.text().isEmpty()) {
                throw table.error(
                        header,
                        "the column " + TextTable.quote(header.fields().get(i))
                                + " is unknown or occurs twice; expected label, name, density, T1, T2, T2*, offset and diffusion, perhaps with a unit such as (ms)");
            }
        }
        if (label < 0 || !columns.values().containsAll(COLUMNS.subList(0, 3))) {
            throw table.error(header, "the table needs the columns label, density, T1 and T2");
        }
        Map<Integer, Tissue> tissues = new HashMap<>();
        for (TextTable.Row row : table.rows) {
            table.requireAtMost(row, header.fields().size());
            double id = table.number(row, label);
            if (id != (int) id || tissues.put((int) id, tissue(table, row, columns, units)) != null) {
                throw table.error(row, "the label is not a whole number, or occurs twice");
            }
        }
        return tissues;
    }

    private static Tissue tissue(
            TextTable table, TextTable.Row row, Map<Integer, Column> columns, Map<Integer, String> units)
            throws FormatException {
        Map<SpinProperty, Double> values = new EnumMap<>(SpinProperty.class);
        for (Map.Entry<Integer, Column> entry : columns.entrySet()) {
            Column column = entry.getValue();
            String unit = units.getOrDefault(entry.getKey(), "");
            double value = table.number(row, entry.getKey());
            if (unit.isEmpty() && column.usualUnit.equals("s") && value > LONGEST_SECONDS) {
                throw table.error(
                        row,
                        "a relaxation time of " + value
                                + " s is unlikely; give its unit in the header, as in T1 (ms) or T1 (s)");
            }
            values.put(
                    column.property, value * column.units.getOrDefault(unit.isEmpty() ? column.usualUnit : unit, 1.0));
        }
        // An empty tissue, such as air, often has zeros for its times.
        Tissue tissue = Tissue.of(0, 1, 1);
        try {
            for (Map.Entry<SpinProperty, Double> value : values.entrySet()) {
                tissue = values.getOrDefault(SpinProperty.DENSITY, 0.0) == 0
                        ? tissue
                        : tissue.with(value.getKey(), value.getValue());
            }
        } catch (IllegalArgumentException e) {
            throw table.error(row, String.valueOf(e.getMessage()));
        }
        return tissue;
    }
}
