package org.spinloom.core.internal.compiler.writer;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.program.ColumnTable;
import org.spinloom.core.internal.program.FixedPoint;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.program.PropagatorTable;
import org.spinloom.core.internal.program.SamplePattern;
import org.spinloom.core.internal.program.Table;

/** The operations and tables of a program while it is being compiled. */
public final class ProgramTables {

    public final Layout layout;
    public final Table.Floats steps = new Table.Floats();

    public final List<PropagatorTable> propagatorTables = new ArrayList<>();
    final List<SamplePattern> patterns = new ArrayList<>();
    final Table.Floats sampleRows = new Table.Floats();
    private final Table.Floats parameters = new Table.Floats();
    final float[] sampleTurns;
    final double[] snapshotTurns;

    /** The operations in runs, some of which are places that are filled later. */
    private final List<List<Op>> runs = new ArrayList<>();

    private @Nullable List<Op> openRun;
    private int noPhase = -1;
    private final Table.Ints phaseInts = new Table.Ints();
    private final Table.Floats phaseFloats = new Table.Floats();

    ProgramTables(Layout layout, int samples, int instants) {
        this.layout = layout;
        sampleTurns = new float[samples];
        snapshotTurns = new double[instants];
    }

    void add(Op op) {
        if (openRun == null) {
            openRun = new ArrayList<>();
            runs.add(openRun);
        }
        openRun.add(op);
    }

    /** Returns a place after the operations so far, for those of a method that is chosen later. */
    List<Op> reserve() {
        openRun = null;
        runs.add(new ArrayList<>(2));
        return runs.getLast();
    }

    /** Adds numbers to the parameters, and returns their place. */
    public int parameters(double... numbers) {
        parameters.addAll(numbers);
        return parameters.size() - numbers.length;
    }

    /** Adds numbers to the parameters from a multiple of the alignment on, and returns their place. */
    public int alignedParameters(int alignment, float[] numbers) {
        parameters(new double[Math.floorMod(-parameters.size(), alignment)]);
        for (float number : numbers) {
            parameters.add(number);
        }
        return parameters.size() - numbers.length;
    }

    /** Returns a row of the phase table that is all zeros. */
    public int noPhase() {
        noPhase = noPhase < 0 ? phase(new double[layout.sampleFloats()], 0) : noPhase;
        return noPhase;
    }

    /** Adds a row to the phase table from kx, ky, kz, t and the weights, and returns its index. */
    public int phase(double[] row, double constantTurns) {
        for (int i = 0; i < 4; i++) {
            phaseInts.add(FixedPoint.part(row[i]));
            phaseFloats.add(row[i]);
        }
        phaseInts.add(FixedPoint.turns(constantTurns));
        for (int i = 0; i < 4; i++) {
            phaseFloats.add(FixedPoint.remainder(row[i]));
        }
        for (int i = Layout.SAMPLE_WEIGHTS; i < row.length; i++) {
            phaseFloats.add(row[i]);
        }
        return phaseInts.size() / Layout.PHASE_INTS - 1;
    }

    Program toProgram(ColumnTable columns, int patchSpins, double roundingError) {
        List<Op> ops = new ArrayList<>();
        runs.forEach(ops::addAll);
        return new Program(
                layout,
                columns,
                ops,
                phaseInts.toArray(),
                phaseFloats.toArray(),
                sampleRows.toArray(),
                steps.toArray(),
                parameters.toArray(),
                sampleTurns,
                snapshotTurns,
                List.copyOf(propagatorTables),
                List.copyOf(patterns),
                patchSpins,
                roundingError);
    }
}
