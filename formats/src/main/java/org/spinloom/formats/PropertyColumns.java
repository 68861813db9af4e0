package org.spinloom.formats;

import java.util.BitSet;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.spinloom.core.DiffusionTensor;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.Tissue;
import org.spinloom.formats.TableText.Row;
import org.spinloom.formats.internal.checks.RelaxationTimes;

/** The columns of a table that describe a tissue: density, relaxation times, offset and diffusion, each in any of its units. */
final class PropertyColumns {
    private static final Map<String, Double> TIMES =
            Map.of("s", 1.0, "sec", 1.0, "seconds", 1.0, "ms", 1e-3, "msec", 1e-3, "us", 1e-6);
    /** Headings lose their minus signs, so 103 stands for 10⁻³. */
    private static final Map<String, Double> DIFFUSIVITIES = Map.of(
            "m2/s",
            1.0,
            "mm2/s",
            1e-6,
            "um2/ms",
            1e-9,
            "um2/s",
            1e-12,
            "103mm2/s",
            1e-9,
            "x103mm2/s",
            1e-9,
            "×103mm2/s",
            1e-9,
            "1e3mm2/s",
            1e-9,
            "106mm2/s",
            1e-12,
            "109m2/s",
            1e-9);

    private static final double LIKELY_PPM = 10;
    private static final Pattern INFINITE = Pattern.compile("(?i)\\+?(inf|infinity|∞)");

    /** In the order of {@link DiffusionTensor}. */
    private static final List<Quantity> TENSOR = Stream.of("xx", "yy", "zz", "xy", "xz", "yz")
            .map(entry -> new Quantity(List.of("d" + entry), DIFFUSIVITIES))
            .toList();

    private record Property(SpinProperty property, Quantity quantity, String usualUnit) {
        Property(SpinProperty property, List<String> names, Map<String, Double> units, String usualUnit) {
            this(property, new Quantity(names, units), usualUnit);
        }
    }

    /** All columns of the table. */
    final TableColumns columns;

    private final TextTable table;
    private final Row header;
    private final List<Property> properties;

    /** {@code larmorHz} turns offsets in ppm into frequencies. */
    PropertyColumns(TextTable table, Row header, double larmorHz, List<String> warnings) throws FormatException {
        this.table = table;
        this.header = header;
        properties = properties(larmorHz);
        // "T2 (s)" and KomaMRI's "T2s" look alike once the brackets are gone.
        List<String> names = header.fields().stream()
                .map(name -> name.replaceFirst("(?i)^t2s(?![a-z0-9])", "T2*").replaceFirst("^Δw$", "offset (rad/s)"))
                .toList();
        columns = table.columns(new Row(header.line(), names), warnings::add);
    }

    /** Returns the quantities of a table that has these columns and others. */
    static List<Quantity> quantities(double larmorHz, List<Quantity> others) {
        return Stream.of(
                        others.stream(),
                        TENSOR.stream(),
                        properties(larmorHz).stream().map(Property::quantity))
                .flatMap(Function.identity())
                .toList();
    }

    boolean has(SpinProperty property) {
        return properties.stream()
                .anyMatch(each ->
                        each.property == property && columns.of(each.quantity).isPresent());
    }

    void warnOfDoubtfulUnits(List<Row> rows, List<String> warnings) {
        for (Property each : properties) {
            columns.of(each.quantity)
                    .filter(column -> column.unit().isEmpty() && table.header != null)
                    .flatMap(column -> doubtAboutUnit(each, rows, column.index())
                            .map(doubt -> table.file + ":" + header.line() + ": "
                                    + TextTable.quote(header.field(column.index())) + " has no unit, and is read in "
                                    + each.usualUnit.replace("hz", "Hz") + ", though " + doubt))
                    .ifPresent(warnings::add);
        }
    }

    /** Returns why a column without a unit may not be in the usual one. */
    private Optional<String> doubtAboutUnit(Property property, List<Row> rows, int column) {
        double largest = rows.stream()
                .mapToDouble(row -> Math.abs(TableNumbers.decimal(row.field(column))))
                .max()
                .orElse(0);
        Map<String, Double> units = property.quantity.units();
        Predicate<String> isOther = unit -> unit.length() > 1
                && units.containsKey(unit)
                && !Objects.equals(units.get(unit), units.get(property.usualUnit));
        return table.mention(isOther)
                .map(row -> "line " + row.line() + " mentions " + row.field(0))
                .or(() -> properties.stream()
                        .flatMap(other -> columns.of(other.quantity).stream())
                        .map(TableColumns.Column::unit)
                        .filter(isOther)
                        .findFirst()
                        .map(unit -> "another column is in " + unit))
                .or(() -> Optional.of("offsets of a few Hz are often meant in ppm")
                        .filter(_ -> property.usualUnit.equals("hz") && largest > 0 && largest < LIKELY_PPM));
    }

    private static List<Property> properties(double larmorHz) {
        return List.of(
                new Property(
                        SpinProperty.DENSITY,
                        List.of("density", "protondensity", "pd", "rho", "ρ", "m0"),
                        Map.of("rel", 1.0, "relative", 1.0, "au", 1.0, "arb", 1.0, "1", 1.0, "%", 0.01),
                        "rel"),
                new Property(SpinProperty.T1_SECONDS, List.of("t1"), TIMES, "s"),
                new Property(SpinProperty.T2_SECONDS, List.of("t2"), TIMES, "s"),
                new Property(SpinProperty.T2_STAR_SECONDS, List.of("t2*", "t2star"), TIMES, "s"),
                new Property(
                        SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND,
                        List.of("offset", "offresonance", "shift", "chemicalshift", "df", "δf", "db0"),
                        Map.of("hz", 2 * Math.PI, "khz", 2e3 * Math.PI, "rad/s", 1.0, "ppm", 2e-6 * Math.PI * larmorHz),
                        "hz"),
                new Property(
                        SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND,
                        List.of("diffusion", "adc", "d"),
                        DIFFUSIVITIES,
                        "m2/s"));
    }

    Tissue tissue(Row row) throws FormatException {
        return tissue(row, Set.of());
    }

    /** Returns a row's tissue, where the cells of some properties may be empty. */
    Tissue tissue(Row row, Set<SpinProperty> optional) throws FormatException {
        Map<SpinProperty, Double> values = new EnumMap<>(SpinProperty.class);
        for (Property each : properties) {
            Optional<TableColumns.Column> column = columns.of(each.quantity);
            if (column.isPresent()
                    && !(optional.contains(each.property)
                            && row.field(column.get().index()).isEmpty())) {
                values.put(each.property, value(row, column.get(), each));
            }
        }
        // An empty tissue, such as air, often has zeros for its times.
        if (values.getOrDefault(SpinProperty.DENSITY, 1.0) == 0) {
            return Tissue.of(0, 1, 1);
        }
        Tissue tissue = Tissue.of(1, Double.POSITIVE_INFINITY, Double.POSITIVE_INFINITY);
        try {
            for (Map.Entry<SpinProperty, Double> value : values.entrySet()) {
                tissue = tissue.with(value.getKey(), value.getValue());
            }
            tissue = tensor(row).map(tissue::withDiffusionTensor).orElse(tissue);
        } catch (IllegalArgumentException e) {
            throw table.error(row, String.valueOf(e.getMessage()));
        }
        return tissue;
    }

    /** A row has a tensor if any of its cells is filled. Those off the diagonal are then 0 unless given. */
    private Optional<DiffusionTensor> tensor(Row row) throws FormatException {
        double[] d = new double[TENSOR.size()];
        BitSet given = new BitSet();
        for (int i = 0; i < d.length; i++) {
            TableColumns.Column column = columns.of(TENSOR.get(i))
                    .filter(found -> !row.field(found.index()).isEmpty())
                    .orElse(null);
            given.set(i, column != null);
            d[i] = column == null
                    ? 0
                    : table.number(row, column.index()) * DIFFUSIVITIES.getOrDefault(column.unit(), 1.0);
        }
        if (!given.isEmpty() && given.nextClearBit(0) < 3) {
            throw table.error(row, "a diffusion tensor needs Dxx, Dyy and Dzz");
        }
        return given.isEmpty()
                ? Optional.empty()
                : Optional.of(new DiffusionTensor(d[0], d[1], d[2], d[3], d[4], d[5]));
    }

    private double value(Row row, TableColumns.Column column, Property property) throws FormatException {
        boolean isTime = property.usualUnit.equals("s");
        if (isTime && INFINITE.matcher(row.field(column.index())).matches()) {
            return Double.POSITIVE_INFINITY;
        }
        double value = table.number(row, column.index());
        if (isTime && column.unit().isEmpty() && RelaxationTimes.isUnlikely(value)) {
            throw table.error(
                    row,
                    "a relaxation time of " + value
                            + " s is unlikely; give its unit in the header, as in T1 (ms) or T1 (s)");
        }
        if (isTime && value == RelaxationTimes.NO_DECAY && column.unit().matches("|ms|msec")) {
            return Double.POSITIVE_INFINITY;
        }
        String unit = column.unit().isEmpty() ? property.usualUnit : column.unit();
        return value * property.quantity.units().getOrDefault(unit, 1.0);
    }
}
