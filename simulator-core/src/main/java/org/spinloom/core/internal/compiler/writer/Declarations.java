package org.spinloom.core.internal.compiler.writer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.IntSupplier;
import java.util.stream.Stream;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.ColumnTable;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.PhaseTerm;
import org.spinloom.core.internal.program.PoolShape;
import org.spinloom.core.internal.program.SampledColumns;
import org.spinloom.core.internal.program.Transform;
import org.spinloom.core.internal.spins.ColumnLoader;

/** Collects what the effects say that a program's spins consist of, and makes the {@link Layout} from it. */
public final class Declarations {

    private final List<Column> constants = new ArrayList<>();
    private final List<Column> variables = new ArrayList<>();
    private final List<PhaseTerm> terms = new ArrayList<>();
    private final List<SampledColumns> sampled = new ArrayList<>();
    private final Map<Column, IntSupplier> series = new LinkedHashMap<>();
    private final Map<Column, ColumnLoader> loaders = new HashMap<>();
    private final Set<Column> ofTheSpins = new HashSet<>();
    private List<Transform> transforms = List.of();
    private PoolShape pools = PoolShape.NONE;
    private int coils;
    private int channels;

    /** Declares a column that the host gives once. */
    public void constant(Column column, ColumnLoader.OfFloats loader) {
        constants.add(column);
        loaders.put(column, loader);
    }

    public void intConstant(Column column, ColumnLoader.OfInts loader) {
        constants.add(column);
        loaders.put(column, loader);
    }

    /** Declares a column that the host gives in parts. Their number is asked for when the program is complete. */
    public void series(Column column, IntSupplier parts, ColumnLoader.OfFloats loader) {
        series.put(column, parts);
        loaders.put(column, loader);
    }

    /** Says that some columns follow from the spins and their motions alone, and so are the same under every sequence and scanner. */
    public void followFromTheSpins(Column... columns) {
        ofTheSpins.addAll(List.of(columns));
    }

    public boolean allFollowFromTheSpins() {
        return ofTheSpins.containsAll(loaders.keySet());
    }

    /** Declares a variable whose first {@code count} numbers are terms of the phase, and returns the index of the first term. */
    public int terms(Column variable, int count, PhaseTerm.Kind kind) {
        variables.add(variable);
        for (int index = 0; index < count; index++) {
            terms.add(new PhaseTerm(variable, index, kind));
        }
        return terms.size() - count;
    }

    /** Declares variables that are set from a series, and returns the number by which {@link Op.Interpolate} names them. */
    public int sampled(Column samples, List<Column> targets) {
        return sampled(new SampledColumns(samples, List.copyOf(targets)));
    }

    public int sampled(SampledColumns columns) {
        sampled.add(columns);
        return sampled.size() - 1;
    }

    /** Declares that operations change R1, R2 or the density. */
    public void changes(Column property) {
        variables.add(property);
    }

    public void transforms(List<Transform> all) {
        transforms = List.copyOf(all);
    }

    /** Declares the variables that readouts and pulses are multiplied by, and returns those that have any numbers. */
    public List<Column> coilMaps(int receiveCoils, int transmitChannels) {
        coils = receiveCoils;
        channels = transmitChannels;
        List<Column> maps = Stream.of(Column.sensitivities(coils), Column.gains(channels))
                .filter(column -> column.width() > 0)
                .toList();
        variables.addAll(maps);
        return maps;
    }

    public void pools(PoolShape shape) {
        pools = shape;
        variables.add(shape.column());
    }

    public Layout layout() {
        return new Layout(
                Column.MAGNETISATION,
                List.copyOf(constants),
                List.copyOf(variables),
                List.copyOf(terms),
                List.copyOf(sampled),
                transforms,
                coils,
                channels,
                pools);
    }

    public ColumnTable columns() {
        ColumnTable table = ColumnTable.of(constants);
        for (Map.Entry<Column, IntSupplier> column : series.entrySet()) {
            table = table.plus(column.getKey(), column.getValue().getAsInt());
        }
        return table;
    }

    public Map<Column, ColumnLoader> loaders() {
        return Map.copyOf(loaders);
    }
}
