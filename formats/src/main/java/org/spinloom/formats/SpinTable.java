package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.DiffusionTensor;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.Tissue;
import org.spinloom.formats.TableText.Row;
import org.spinloom.sequences.Axis;

/** A phantom as a table with one spin a row: x, y and z, and any of the columns of a tissue. */
final class SpinTable {
    static final List<String> EXTENSIONS = List.of(".csv", ".tsv");

    /** Ends a warning that no longer holds once the spins have pools. */
    static final String NO_RELAXATION = ", so its spins do not relax that way unless they are given pools";

    private static final Map<String, Double> LENGTHS = Map.of("m", 1.0, "cm", 1e-2, "mm", 1e-3, "um", 1e-6);
    private static final List<Quantity> POSITIONS = Stream.of("x", "y", "z")
            .map(name -> new Quantity(List.of(name), LENGTHS))
            .toList();

    /** No scanner is larger. */
    private static final double LIKELY_METRES = 2;

    private SpinTable() {}

    /** Returns whether a file is named as a table, and has the columns of a position and of a tissue. */
    static boolean recognises(Path file) throws IOException {
        try {
            List<Quantity> tissue = PropertyColumns.quantities(1, List.of());
            Row header = FileExtensions.isAny(file, EXTENSIONS)
                    ? new TextTable(file, PropertyColumns.quantities(1, POSITIONS), 3).header
                    : null;
            return header != null
                    && POSITIONS.stream().allMatch(axis -> isNamed(axis, header))
                    && (header.fields().size() == 3 || tissue.stream().anyMatch(each -> isNamed(each, header)));
        } catch (FormatException _) {
            return false;
        }
    }

    private static boolean isNamed(Quantity quantity, Row header) {
        return header.fields().stream().anyMatch(name -> quantity.unitIn(name).isPresent());
    }

    static Phantom read(Path file, double larmorHz) throws IOException {
        List<String> warnings = new ArrayList<>();
        TextTable table = new TextTable(file, PropertyColumns.quantities(larmorHz, POSITIONS), 3);
        List<Row> rows = table.rows();
        Row header = table.header;
        PropertyColumns properties = header == null ? null : new PropertyColumns(table, header, larmorHz, warnings);
        if (properties == null
                || POSITIONS.stream()
                        .anyMatch(axis -> properties.columns.of(axis).isEmpty())) {
            throw table.error(
                    header == null ? rows.getFirst() : header,
                    "is not a phantom: a table of spins needs a header with x, y and z, and may have density, T1, T2, T2*, off-resonance and diffusion");
        }
        properties.warnOfDoubtfulUnits(rows, warnings);
        Map<SpinProperty, double[]> values = new EnumMap<>(SpinProperty.class);
        List<Optional<DiffusionTensor>> tensors = new ArrayList<>();
        for (int spin = 0; spin < rows.size(); spin++) {
            Tissue tissue = properties.tissue(rows.get(spin));
            tensors.add(tissue.diffusionTensor());
            for (SpinProperty property : SpinProperty.values()) {
                values.computeIfAbsent(property, _ -> new double[rows.size()])[spin] = tissue.get(property);
            }
        }
        for (Axis axis : Axis.values()) {
            values.put(
                    SpinProperty.position(axis),
                    metres(
                            table,
                            rows,
                            properties.columns.of(POSITIONS.get(axis.index())).orElseThrow()));
        }
        String missing = Stream.of(
                        properties.has(SpinProperty.T1_SECONDS) ? "" : "T1",
                        properties.has(SpinProperty.T2_SECONDS) ? "" : "T2")
                .filter(name -> !name.isEmpty())
                .collect(Collectors.joining(" or "));
        if (!missing.isEmpty()) {
            warnings.add(file + ": has no column " + missing + NO_RELAXATION);
        }
        Phantom.Builder builder = Phantom.builder(rows.size());
        values.forEach(builder::set);
        return builder.build().withDiffusionTensors(tensors::get).withWarnings(warnings);
    }

    private static double[] metres(TextTable table, List<Row> rows, TableColumns.Column column) throws FormatException {
        double[] metres = new double[rows.size()];
        for (int spin = 0; spin < metres.length; spin++) {
            metres[spin] = table.number(rows.get(spin), column.index()) * LENGTHS.getOrDefault(column.unit(), 1.0);
            if (column.unit().isEmpty() && Math.abs(metres[spin]) > LIKELY_METRES) {
                throw table.error(
                        rows.get(spin),
                        "a position of " + Decimals.plain(metres[spin])
                                + " m is unlikely; give its unit in the header, as in x (mm) or x (m)");
            }
        }
        return metres;
    }
}
