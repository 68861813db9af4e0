package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.ChangingProperty;
import org.spinloom.core.Phantom;
import org.spinloom.formats.TableText.Row;
import org.spinloom.motion.Point;
import org.spinloom.motion.TimeCurve;

/**
 * A table of what a tissue's properties gain in time, as for contrast uptake or BOLD. Immutable.
 *
 * {@snippet :
 * Phantom enhancing = ChangeTable.read(Path.of("uptake.csv")).applyTo(Phantoms.brain2d(), ChangeTable.ball(new Point(0.03, 0, 0), 0.01));
 * }
 */
public final class ChangeTable {
    private static final Quantity TIME =
            new Quantity(List.of("time", "t"), Map.of("s", 1.0, "sec", 1.0, "seconds", 1.0, "ms", 1e-3, "min", 60.0));

    /** A heading's "/s" is read as "s", and its "s^-1" as "s1". */
    private static final Map<String, Double> RATES = Map.of("1/s", 1.0, "s", 1.0, "s1", 1.0, "hz", 1.0, "1/ms", 1e3);

    /** Masks are often stored with 100 or 255 for 1. */
    private static final double LIKELY_WEIGHT = 20;

    private static final String HEADER =
            "expected the header t (s) with any of dR1 (1/s), dR2 (1/s), dR2* (1/s), ddensity (%) and df (Hz), which are added to the tissue's own values";

    private static final Map<ChangingProperty, Quantity> COLUMNS = new EnumMap<>(Map.of(
            ChangingProperty.R1_PER_SECOND, gainOf(RATES, "r1"),
            ChangingProperty.R2_PER_SECOND, gainOf(RATES, "r2"),
            ChangingProperty.R2_STAR_PER_SECOND, gainOf(RATES, "r2*", "r2star"),
            ChangingProperty.RELATIVE_DENSITY, gainOf(Map.of("1", 1.0, "%", 0.01), "density", "pd", "rho"),
            ChangingProperty.OFF_RESONANCE_RADIANS_PER_SECOND,
                    gainOf(Map.of("hz", 2 * Math.PI, "rad/s", 1.0), "f", "offset")));

    private final Path file;
    /** Each is a column over its largest magnitude, which {@link #peaks} has. */
    private final Map<ChangingProperty, TimeCurve> curves = new EnumMap<>(ChangingProperty.class);

    private final Map<ChangingProperty, Double> peaks = new EnumMap<>(ChangingProperty.class);
    private final List<String> warnings = new ArrayList<>();

    private static Quantity gainOf(Map<String, Double> units, String... names) {
        return new Quantity(
                Stream.of("d", "δ", "∆", "delta")
                        .flatMap(prefix -> Stream.of(names).map(prefix::concat))
                        .toList(),
                units);
    }

    private ChangeTable(Path file) throws IOException {
        this.file = file;
        TextTable table = new TextTable(
                file, Stream.concat(Stream.of(TIME), COLUMNS.values().stream()).toList(), 2);
        List<Row> rows = table.rows();
        Row header = Objects.requireNonNullElse(table.header, rows.getFirst());
        TableColumns columns = table.columns(header, warnings::add);
        TableColumns.Column time = columns.of(TIME).orElseThrow(() -> table.error(header, HEADER));
        double[] seconds = values(table, rows, time, TIME.units().getOrDefault(time.unit(), 1.0));
        requireRising(table, rows, seconds);
        for (Map.Entry<ChangingProperty, Quantity> entry : COLUMNS.entrySet()) {
            TableColumns.Column column = columns.of(entry.getValue()).orElse(null);
            if (column != null) {
                Map<String, Double> units = entry.getValue().units();
                double[] gains =
                        values(table, rows, column, units.getOrDefault(column.unit(), units.getOrDefault("hz", 1.0)));
                double peak = DoubleStream.of(gains).map(Math::abs).max().orElseThrow();
                if (entry.getKey() == ChangingProperty.RELATIVE_DENSITY
                        && column.unit().isEmpty()
                        && peak > 1) {
                    throw table.error(
                            header,
                            "a change of density of " + Decimals.plain(peak)
                                    + " may be a share or in percent; write ddensity (1) or ddensity (%)");
                }
                peaks.put(entry.getKey(), peak);
                curves.put(
                        entry.getKey(),
                        TimeCurve.of(
                                seconds,
                                DoubleStream.of(gains)
                                        .map(gain -> peak == 0 ? 0 : gain / peak)
                                        .toArray()));
            }
        }
        if (curves.isEmpty()) {
            throw table.error(header, HEADER);
        }
    }

    private static double[] values(TextTable table, List<Row> rows, TableColumns.Column column, double factor)
            throws FormatException {
        double[] values = new double[rows.size()];
        for (int i = 0; i < values.length; i++) {
            values[i] = factor * table.number(rows.get(i), column.index());
        }
        return values;
    }

    private static void requireRising(TextTable table, List<Row> rows, double[] seconds) throws FormatException {
        if (rows.size() < 2) {
            throw table.error(rows.getFirst(), "a change needs at least two rows");
        }
        for (int i = 1; i < seconds.length; i++) {
            if (seconds[i] < seconds[i - 1]) {
                throw table.error(rows.get(i), "its time is before that of the row above");
            }
        }
    }

    /**
     * Reads a table with the column {@code t} and any of {@code dR1}, {@code dR2}, {@code dR2*}, {@code ddensity} and {@code df}. Units are s,
     * 1/s, a share of the density and Hz, unless the header says otherwise. Values are straight between rows, and hold beyond them.
     *
     * @throws FormatException if it has none of those columns, or its times fall
     */
    public static ChangeTable read(Path file) throws IOException {
        return new ChangeTable(file);
    }

    /** Returns a phantom in which every spin changes so. */
    public Phantom applyTo(Phantom phantom) {
        return applyTo(phantom, _ -> 1);
    }

    /** Returns a phantom in which each spin gains the table's values times a weight, which is taken at its rest position. */
    public Phantom applyTo(Phantom phantom, ToDoubleFunction<Point> weight) {
        double[] weights = IntStream.range(0, phantom.spins())
                .mapToObj(phantom::restPosition)
                .mapToDouble(weight)
                .toArray();
        List<String> all = new ArrayList<>(phantom.warnings());
        all.addAll(warnings);
        double heaviest = DoubleStream.of(weights).map(Math::abs).max().orElseThrow();
        if (heaviest > LIKELY_WEIGHT) {
            all.add(file + ": its values are multiplied by weights of up to " + Decimals.rounded(heaviest, 4)
                    + "; a mask should hold 0 and 1");
        }
        Phantom changing = phantom.withWarnings(all);
        for (Map.Entry<ChangingProperty, TimeCurve> curve : curves.entrySet()) {
            double peak = peaks.getOrDefault(curve.getKey(), 0.0);
            if (peak > 0) {
                changing = changing.withChange(curve.getKey(), curve.getValue(), spin -> peak * weights[spin]);
            }
        }
        return changing;
    }

    /** Returns the weight that is 1 in a ball and 0 outside. */
    public static ToDoubleFunction<Point> ball(Point centre, double radiusMetres) {
        if (!(radiusMetres > 0)) {
            throw new IllegalArgumentException("the radius of a ball must be above 0, but is " + radiusMetres);
        }
        return point -> Math.hypot(Math.hypot(point.x() - centre.x(), point.y() - centre.y()), point.z() - centre.z())
                        <= radiusMetres
                ? 1
                : 0;
    }

    /**
     * Reads weights, such as a mask, from a NIfTI volume. A point takes that of the voxel which it lies in, and 0 outside.
     *
     * @throws FormatException if it has several volumes, or a value that is no number
     */
    public static ToDoubleFunction<Point> readWeights(Path nifti) throws IOException {
        VolumeFile volumes = VolumeFile.read(nifti);
        double[] weights = volumes.volume(0);
        if (volumes.volumes() > 1 || !DoubleStream.of(weights).allMatch(Double::isFinite)) {
            throw new FormatException(
                    nifti.toString(), "a map of weights has one volume, with a number in every voxel");
        }
        Grid grid = volumes.grid;
        return point -> {
            double[] place = grid.place(point.x(), point.y(), point.z());
            return grid.holds(place)
                    ? grid.interpolate(
                            weights, DoubleStream.of(place).map(Math::rint).toArray())
                    : 0;
        };
    }

    @Override
    public String toString() {
        return "ChangeTable[" + file + ": "
                + curves.keySet().stream().map(ChangingProperty::label).collect(Collectors.joining(", ")) + "]";
    }
}
