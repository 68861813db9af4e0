package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.Tissue;
import org.spinloom.formats.TableText.Row;

/** A table with one tissue a row. Without a header its columns are label, density, T1, T2, and perhaps T2*, the offset in Hz and diffusion. */
final class TissueTable {
    private static final Quantity LABEL = Quantity.named("label", "id", "index", "value");
    private static final Quantity POOLS = Quantity.named("pools", "poolsfile");
    private static final Quantity SUSCEPTIBILITY =
            new Quantity(List.of("susceptibility", "chi", "χ"), Map.of("ppm", 1.0, "ppb", 1e-3));
    private static final Set<SpinProperty> TIMES = Set.of(SpinProperty.T1_SECONDS, SpinProperty.T2_SECONDS);
    private static final List<String> USUAL_ORDER =
            List.of("label", "density", "T1", "T2", "T2*", "offset", "diffusion");

    private final TextTable table;
    private final PropertyColumns properties;
    private final double larmorHz;
    private final List<String> warnings;

    private TissueTable(Path file, double larmorHz, List<String> warnings) throws IOException {
        this.larmorHz = larmorHz;
        this.warnings = warnings;
        table = new TextTable(file, PropertyColumns.quantities(larmorHz, List.of(LABEL, POOLS, SUSCEPTIBILITY)), 3);
        List<Row> rows = table.rows();
        Row first = rows.getFirst();
        Row header = table.header != null
                ? table.header
                : new Row(
                        first.line(),
                        USUAL_ORDER.subList(0, Math.clamp(first.fields().size(), 4, USUAL_ORDER.size())));
        if (table.header == null) {
            warnings.add(file + ": assumed the columns " + String.join(", ", header.fields()));
        }

        properties = new PropertyColumns(table, header, larmorHz, warnings);
        if (properties.columns.of(LABEL).isEmpty()
                || !properties.has(SpinProperty.DENSITY)
                || (properties.columns.of(POOLS).isEmpty() && !TIMES.stream().allMatch(properties::has))) {
            throw table.error(
                    header,
                    "the table needs the columns label, density, T1 and T2, and may have T2*, offset, diffusion and pools, each perhaps with a unit such as (ms)");
        }
        properties.warnOfDoubtfulUnits(rows, warnings);
    }

    /** {@code larmorHz} turns offsets in ppm into frequencies. */
    static Map<Integer, Tissue> read(Path file, double larmorHz, List<String> warnings) throws IOException {
        return new TissueTable(file, larmorHz, warnings).tissues();
    }

    /** Returns the column of susceptibilities by label, in ppm. */
    static Map<Integer, Double> readSusceptibility(Path file) throws IOException {
        TissueTable read = new TissueTable(file, 1, new ArrayList<>());
        TableColumns columns = read.properties.columns;
        TableColumns.Column column = columns.of(SUSCEPTIBILITY)
                .orElseThrow(() -> new FormatException(file.toString(), "has no column susceptibility (ppm)"));
        Map<Integer, Double> ppm = new HashMap<>();
        for (Row row : read.table.rows()) {
            ppm.put(
                    (int) read.table.number(row, columns.of(LABEL).orElseThrow().index()),
                    read.table.number(row, column.index())
                            * SUSCEPTIBILITY.units().getOrDefault(column.unit(), 1.0));
        }
        if (!ppm.containsKey(0) && ppm.values().stream().allMatch(value -> value > -5)) {
            throw new FormatException(
                    file.toString(),
                    "its susceptibilities seem to count from water, which has -9.05 ppm, but label 0 would be air at 0.36; give label 0 a row, with 9.41 for air");
        }
        return ppm;
    }

    private Map<Integer, Tissue> tissues() throws IOException {
        Map<Integer, Tissue> tissues = new HashMap<>();
        for (Row row : table.rows()) {
            double id =
                    table.number(row, properties.columns.of(LABEL).orElseThrow().index());
            if (id != (int) id || tissues.put((int) id, tissue(row)) != null) {
                throw table.error(row, "the label is not a whole number, or occurs twice");
            }
        }
        return tissues;
    }

    /** The file of pools is named from the table's folder, and its water replaces the row's T1 and T2. */
    private Tissue tissue(Row row) throws IOException {
        String name = properties
                .columns
                .of(POOLS)
                .map(column -> row.field(column.index()))
                .orElse("");
        if (name.matches("(?i)|-|none|n/?a|nan")) {
            Tissue plain = properties.tissue(row);
            if (plain.get(SpinProperty.DENSITY) > 0 && !TIMES.stream().allMatch(properties::has)) {
                throw table.error(row, "has no pools, so it needs the columns T1 and T2");
            }
            return plain;
        }
        Tissue plain = properties.tissue(row, TIMES);
        Path file = table.file.resolveSibling(name.replace('\\', '/').replace('\0', '?'));
        if (!Files.isRegularFile(file)) {
            throw table.error(
                    row,
                    "there is no file of pools " + TextTable.quote(name)
                            + "; it is looked for from the table's folder");
        }
        PoolsFile pools = PoolsFile.read(file);
        pools.warningsAsATissue(larmorHz).stream()
                .filter(warning -> !warnings.contains(warning))
                .forEach(warnings::add);
        Tissue pooled = plain.withPools(pools.pools());
        if (TIMES.stream()
                .anyMatch(time ->
                        Double.isFinite(plain.get(time)) && Math.abs(plain.get(time) / pooled.get(time) - 1) > 1e-3)) {
            warnings.add(table.file + ":" + row.line() + ": T1 and T2 are taken from the water of "
                    + TextTable.quote(name) + ", where they differ from this row's");
        }
        return pooled;
    }
}
