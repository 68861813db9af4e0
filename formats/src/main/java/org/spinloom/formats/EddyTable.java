package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.formats.TableText.Row;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.GradientResponse;

/** A table with one eddy current a row. */
final class EddyTable {
    static final Map<String, Double> TIMES = Map.of("s", 1.0, "sec", 1.0, "seconds", 1.0, "ms", 1e-3, "us", 1e-6);

    private static final Quantity FROM = Quantity.named("from", "source");
    private static final Quantity TO = Quantity.named("to", "target");
    private static final Quantity AMPLITUDE = new Quantity(List.of("amplitude"), Map.of("1", 1.0, "%", 0.01));
    private static final Quantity TAU = new Quantity(List.of("tau", "τ", "timeconstant"), TIMES);

    /** Eddy currents die away within seconds. */
    private static final double LIKELY_SECONDS = 10;

    private EddyTable() {}

    static GradientResponse read(Path file, GradientResponse start) throws IOException {
        TextTable table = new TextTable(file, List.of(FROM, TO, AMPLITUDE, TAU), 2, 2);
        List<Row> rows = table.rows();
        Row header = Objects.requireNonNullElse(table.header, rows.getFirst());
        TableColumns found = table.columns(header, _ -> {});
        List<TableColumns.Column> columns = Stream.of(FROM, TO, AMPLITUDE, TAU)
                .map(found::of)
                .flatMap(Optional::stream)
                .toList();
        if (columns.size() < 4) {
            throw table.error(header, "expected the header from,to,amplitude,tau (s)");
        }
        GradientResponse response = start;
        for (Row row : rows) {
            double tau = table.number(row, columns.get(3).index())
                    * TIMES.getOrDefault(columns.get(3).unit(), 1.0);
            if (columns.get(3).unit().isEmpty() && tau > LIKELY_SECONDS) {
                throw table.error(
                        row,
                        "a time constant of " + Decimals.plain(tau)
                                + " s is unlikely; give its unit in the header, as in tau (ms) or tau (s)");
            }
            double amplitude = table.number(row, columns.get(2).index())
                    * AMPLITUDE.units().getOrDefault(columns.get(2).unit(), 1.0);
            try {
                response = with(
                        response,
                        row.field(columns.get(0).index()),
                        row.field(columns.get(1).index()),
                        amplitude,
                        tau);
            } catch (IllegalArgumentException e) {
                throw table.error(row, String.valueOf(e.getMessage()));
            }
        }
        return response;
    }

    /** Adds a current whose ends are named x, y, z or, for where it goes, b0. */
    static GradientResponse with(
            GradientResponse response, String from, String to, double amplitude, double tauSeconds) {
        Axis source = axis(from, "\"from\" must be x, y or z");
        return to.equalsIgnoreCase("b0")
                ? response.withB0EddyCurrent(source, amplitude, tauSeconds)
                : response.withEddyCurrent(source, axis(to, "\"to\" must be x, y, z or b0"), amplitude, tauSeconds);
    }

    private static Axis axis(String name, String rule) {
        return Stream.of(Axis.values())
                .filter(axis -> name.matches("(?i)g?" + axis.name()))
                .findFirst()
                .orElseThrow(() -> new IllegalArgumentException(rule + ", but is " + TextTable.quote(name)));
    }
}
