package org.spinloom.core.internal.cpu;

import java.util.Arrays;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.PropagatorTable;

/** Runs {@link Op.LookUp} for a tile. Each spin reads a cell of its own, so here the lanes of a vector are the entries of one propagator. */
final class TableReader {
    private final Tile tile;
    private final float[][] variables;
    private final float[][] linear;
    private final float[][] square;
    private final int[] starts = new int[Tile.SIZE];
    private final float[] terms;
    private final float[] entries = new float[TableKernels.BLOCK * PropagatorTable.STRIDE];

    TableReader(Tile tile) {
        this.tile = tile;
        int most = tile.program.propagatorTables().stream()
                .mapToInt(PropagatorTable::terms)
                .max()
                .orElse(0);
        variables = Tile.rows(most == 0 ? 0 : PropagatorTable.VARIABLES);
        terms = new float[most * TableKernels.BLOCK];
        Arrays.fill(terms, 1);
        float[][] displacement = tile.column(Column.DISPLACEMENT);
        linear = Arrays.copyOfRange(displacement, 3, 6);
        square = Arrays.copyOfRange(displacement, 6, 9);
    }

    /** Writes the propagators of spins that have the given phase by the operation's row. */
    void lookUp(Op.LookUp op, float[] turns, float[][] propagator) {
        PropagatorTable table = tile.program.propagatorTables().get(op.table());
        int n = tile.n;
        TableKernels.place(n, starts, variables[PropagatorTable.PLACE], turns, table);
        int gradientAt = op.phase() * tile.layout.phaseFloats();
        tile.addWeighted(
                variables[PropagatorTable.SPEED], tile.zeros, tile.program.phaseFloats(), gradientAt, linear, 3);
        tile.addWeighted(
                variables[PropagatorTable.BEND], tile.zeros, tile.program.phaseFloats(), gradientAt, square, 3);
        for (int variable = PropagatorTable.R1; variable <= PropagatorTable.BEND; variable++) {
            float[] quantity = variable == PropagatorTable.R1
                    ? tile.r1
                    : variable == PropagatorTable.R2 ? tile.r2 : variables[variable];
            TableKernels.normalise(
                    n, variables[variable], quantity, table.centres()[variable], table.scales()[variable]);
        }
        Arrays.fill(variables[PropagatorTable.AMPLITUDE], 0, n, tile.program.parameters()[op.amplitudeAt()]);
        // The kernel takes four spins at a time.
        Arrays.fill(starts, n, Math.ceilDiv(n, 4) * 4, 0);
        for (int first = 0; first < n; first += TableKernels.BLOCK) {
            int count = Math.min(TableKernels.BLOCK, n - first);
            TableKernels.multiplyOut(terms, table, variables, first);
            for (int spin = 0; spin < count; spin += 4) {
                for (int entry = 0; entry < propagator.length; entry += Lanes.COUNT) {
                    TableKernels.fourSpins(
                            entries, spin, entry, table.coefficients(), starts, first, terms, table.terms());
                }
            }
            for (int entry = 0; entry < propagator.length; entry++) {
                TableKernels.transpose(propagator[entry], first, count, entries, entry);
            }
        }
    }
}
