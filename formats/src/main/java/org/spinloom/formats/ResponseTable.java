package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jtransforms.fft.DoubleFFT_1D;
import org.spinloom.formats.TableText.Row;
import org.spinloom.sequences.GradientResponse;
import org.spinloom.sequences.GradientResponse.Tap;

/** A gradient impulse response as a table: its taps over time, or its transfer function H(f) = Σ weight·exp(−2πi·f·t). */
final class ResponseTable {
    private static final String EXPECTED =
            "expected the header t (s),x,y,z or, for a transfer function, f (Hz),x re,x im,... or f (Hz),x abs,x phase (rad),...";
    private static final Quantity TIME = new Quantity(List.of("time", "t"), EddyTable.TIMES);
    private static final Quantity FREQUENCY =
            new Quantity(List.of("frequency", "freq", "f"), Map.of("hz", 1.0, "khz", 1e3));
    private static final List<Quantity> WEIGHTS = ofEachAxis(Map.of(), "");
    private static final List<Quantity> REAL = ofEachAxis(Map.of(), "re", "real");
    private static final List<Quantity> IMAGINARY = ofEachAxis(Map.of(), "im", "imag");
    private static final List<Quantity> MAGNITUDES = ofEachAxis(Map.of(), "abs", "mag", "magnitude");
    private static final List<Quantity> PHASES = ofEachAxis(Map.of("rad", 1.0, "deg", Math.PI / 180), "phase");

    /** How far, as a share of a step, a frequency may lie from its place. Files round them. */
    private static final double UNEVEN = 0.02;

    private final TextTable table;
    private final List<Row> rows;
    private final Row header;
    private final TableColumns columns;

    private ResponseTable(Path file) throws IOException {
        table = new TextTable(
                file,
                Stream.of(List.of(TIME, FREQUENCY), REAL, IMAGINARY, MAGNITUDES, PHASES, WEIGHTS)
                        .flatMap(List::stream)
                        .toList(),
                4);
        rows = table.rows();
        header = Objects.requireNonNullElse(table.header, rows.getFirst());
        columns = table.columns(header, _ -> {});
    }

    /** The axis may stand before the part or after it. */
    private static List<Quantity> ofEachAxis(Map<String, Double> units, String... parts) {
        return Stream.of("x", "y", "z")
                .map(axis -> new Quantity(
                        Stream.of(parts)
                                .flatMap(part -> Stream.of(axis + part, part + axis, "g" + axis + part))
                                .toList(),
                        units))
                .toList();
    }

    static GradientResponse read(Path file, GradientResponse response) throws IOException {
        ResponseTable table = new ResponseTable(file);
        try {
            return response.withImpulseResponse(
                    table.columns.of(FREQUENCY).isPresent() ? table.tapsOfTransferFunction() : table.taps());
        } catch (IllegalArgumentException e) {
            throw table.table.error(table.header, String.valueOf(e.getMessage()));
        }
    }

    private double[] values(Quantity quantity) throws FormatException {
        TableColumns.Column column = columns.of(quantity).orElseThrow(() -> table.error(header, EXPECTED));
        double[] values = new double[rows.size()];
        for (int row = 0; row < values.length; row++) {
            values[row] = table.number(rows.get(row), column.index())
                    * quantity.units().getOrDefault(column.unit(), 1.0);
        }
        return values;
    }

    private List<Tap> taps() throws FormatException {
        return taps(
                values(TIME), new double[][] {values(WEIGHTS.get(0)), values(WEIGHTS.get(1)), values(WEIGHTS.get(2))});
    }

    private static List<Tap> taps(double[] seconds, double[][] weights) {
        return IntStream.range(0, seconds.length)
                .mapToObj(i -> new Tap(seconds[i], weights[0][i], weights[1][i], weights[2][i]))
                .toList();
    }

    /** The taps lie evenly about the time 0, over 1/Δf. Where a table has no negative frequencies, they are the conjugates of the others. */
    private List<Tap> tapsOfTransferFunction() throws FormatException {
        double[] hz = values(FREQUENCY);
        double step = (DoubleStream.of(hz).max().orElseThrow()
                        - DoubleStream.of(hz).min().orElseThrow())
                / (hz.length - 1);
        int[] places = places(hz, step);
        int count = 2 * IntStream.of(places).map(Math::abs).max().orElseThrow();
        double[][] weights = new double[3][count];
        for (int axis = 0; axis < 3; axis++) {
            double[] spectrum = spectrum(axis, places, count);
            new DoubleFFT_1D(count).complexInverse(spectrum, true);
            Arrays.setAll(weights[axis], tap -> spectrum[2 * ((tap + count / 2) % count)]);
        }
        return taps(
                IntStream.range(-count / 2, count / 2)
                        .mapToDouble(tap -> tap / (count * step))
                        .toArray(),
                weights);
    }

    private int[] places(double[] hz, double step) throws FormatException {
        int[] places = new int[hz.length];
        Set<Integer> seen = new HashSet<>();
        for (int row = 0; row < hz.length; row++) {
            places[row] = (int) Math.rint(hz[row] / step);
            if (!(Math.abs(hz[row] / step - places[row]) <= UNEVEN) || !seen.add(places[row])) {
                throw table.error(rows.get(row), "the frequencies must be evenly spaced, and 0 Hz must be among them");
            }
        }
        if (!seen.contains(0)) {
            throw table.error(header, "0 Hz must be among the frequencies");
        }
        return places;
    }

    private double[] spectrum(int axis, int[] places, int count) throws FormatException {
        boolean isPolar = columns.of(PHASES.get(axis)).isPresent();
        double[] first = values((isPolar ? MAGNITUDES : REAL).get(axis));
        double[] second = values((isPolar ? PHASES : IMAGINARY).get(axis));
        if (isPolar
                && columns.of(PHASES.get(axis)).orElseThrow().unit().isEmpty()
                && DoubleStream.of(second).anyMatch(phase -> Math.abs(phase) > 1.001 * Math.PI)) {
            throw table.error(
                    header,
                    "phases beyond pi may be in degrees or in radians; give their unit, as in x phase (deg) or x phase (rad)");
        }
        double[] spectrum = new double[2 * count];
        int[] given = new int[count];
        for (int row = 0; row < places.length; row++) {
            for (int sign = -1; sign <= 1; sign += 2) {
                int at = Math.floorMod(sign * places[row], count);
                spectrum[2 * at] += isPolar ? first[row] * StrictMath.cos(second[row]) : first[row];
                spectrum[2 * at + 1] += sign * (isPolar ? first[row] * StrictMath.sin(second[row]) : second[row]);
                given[at]++;
            }
        }
        Arrays.setAll(spectrum, i -> spectrum[i] / given[i / 2]);
        return spectrum;
    }
}
