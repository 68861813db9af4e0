package org.spinloom.gpu.internal.kernel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.stream.IntStream;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.program.PropagatorTable;
import org.spinloom.core.internal.program.SamplePattern;
import org.spinloom.core.internal.program.Table;

/** Lays out a program's propagator tables and sample patterns for a device; see {@link Tables}. */
final class Headers {
    /** What follows the transforms. */
    final Table.Ints ints = new Table.Ints();

    private final List<float[]> floats = new ArrayList<>();

    /** Where the header of each table and pattern starts, counted from the transforms. */
    final int[] ofTables;

    final int[] ofPatterns;

    private final IdentityHashMap<float[], Integer> places = new IdentityHashMap<>();
    private int floatsEnd;

    /** A look-up may use {@link LookingUp#scratchRows} from a work row on. */
    Headers(Program program, int scratchRow) {
        floatsEnd = aligned(program.parameters().length);
        int start = Tables.TRANSFORM_INTS * program.layout().transforms().size();
        ofTables = new int[program.propagatorTables().size()];
        for (int i = 0; i < ofTables.length; i++) {
            ofTables[i] = start + ints.size();
            add(program.propagatorTables().get(i), scratchRow);
        }
        ofPatterns = new int[program.patterns().size()];
        float[] noGrains = new float[4];
        for (int i = 0; i < ofPatterns.length; i++) {
            SamplePattern pattern = program.patterns().get(i);
            ofPatterns[i] = start + ints.size();
            boolean centred = pattern.isInterpolated() && program.patchSpins() > 0;
            ints.add(centred ? program.columns().row(Column.PATCH_CENTRE, 0) : 0);
            ints.add(place(centred ? pattern.grains() : noGrains));
            ints.add(place(centred ? pattern.weights() : noGrains));
            ints.add(pattern.nodes() * pattern.ends());
            ints.add(pattern.paddedSamples());
            IntStream.of(pattern.centreTurns()).forEach(ints::add);
        }
    }

    /** Rounds up to a place from which any vector can be read. */
    static int aligned(int place) {
        return Math.ceilDiv(place, PropagatorTable.STRIDE) * PropagatorTable.STRIDE;
    }

    private int place(float[] numbers) {
        return places.computeIfAbsent(numbers, _ -> {
            int at = floatsEnd;
            floats.add(numbers);
            floatsEnd = Math.addExact(at, aligned(numbers.length));
            return at;
        });
    }

    private void add(PropagatorTable table, int scratchRow) {
        float[] numbers = Arrays.copyOf(
                new float[] {table.cellsPerTurn(), table.firstCell(), table.firstCell() + table.cells() - 1},
                3 + 2 * PropagatorTable.VARIABLES);
        System.arraycopy(table.centres(), 0, numbers, 3, PropagatorTable.VARIABLES);
        System.arraycopy(table.scales(), 0, numbers, 3 + PropagatorTable.VARIABLES, PropagatorTable.VARIABLES);
        ints.add(place(numbers));
        ints.add(place(table.coefficients()));
        ints.add(table.terms());
        ints.add(scratchRow);
        for (int term = 0; term < table.terms(); term++) {
            ints.add(table.parents()[term]);
            ints.add(table.variables()[term]);
        }
    }

    /** Returns how many floats the parameters and all that follows them take. */
    int floatsEnd() {
        return floatsEnd;
    }

    /** Writes the floats into a buffer in which the parameters start at a place. */
    void writeFloats(float[] all, int parametersAt) {
        floats.forEach(numbers -> System.arraycopy(numbers, 0, all, parametersAt + place(numbers), numbers.length));
    }
}
