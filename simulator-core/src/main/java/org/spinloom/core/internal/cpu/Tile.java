package org.spinloom.core.internal.cpu;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.PhaseTerm;
import org.spinloom.core.internal.program.PoolShape;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.spins.EngineInput;
import org.spinloom.core.internal.spins.SpinSource;

/** A few hundred spins, as rows of floats that stay in the cache through a whole program. */
final class Tile {

    /** The most spins in a tile. A readout's six rows then fit a first-level cache of 32 KB. */
    static final int SIZE = 1024;

    private static final int SMALLEST = 128;

    /** The most that a propagator of pools takes in a tile, so that a few fit the second-level cache. */
    private static final int PROPAGATOR_FLOATS = 1 << 15;

    final Program program;
    final Layout layout;

    /** x, y, z and Δf. */
    final float[][] rest;

    final float[][] remainders;
    final int[][] fixedParts;
    final float[] r1;
    final float[] r2;
    final float[] density;
    final float[][] state;

    /** The variable of each phase term. */
    final float[][] termVariables;

    final float[] zeros = new float[SIZE];
    final float[] ones = new float[SIZE];

    /** The cohort's index of the first spin. */
    int first;

    int count;

    /** The count, rounded up to whole vectors. */
    int n;

    private final EngineInput input;
    private final Map<Column, float[][]> floats = new HashMap<>();
    private final Map<Column, int[][]> ints = new HashMap<>();

    /** The phase that the variables' earlier values have caused since the state last changed. */
    private final float[] pendingPhase = new float[SIZE];

    private final float[][] scratch;
    private final WeightedSum sum = new WeightedSum();
    private final float[] turns = new float[SIZE];
    private final float[] amplitude = new float[SIZE];

    Tile(EngineInput input) {
        this.input = input;
        program = input.program();
        layout = program.layout();
        Arrays.fill(ones, 1);
        rest = column(Column.REST);
        remainders = column(Column.REMAINDERS);
        fixedParts = intColumn(Column.FIXED_PARTS);
        r1 = column(Column.R1)[0];
        r2 = column(Column.R2)[0];
        density = column(Column.DENSITY)[0];
        state = column(layout.state());
        scratch = rows(state.length);
        termVariables = layout.terms().stream().map(this::variable).toArray(float[][]::new);
    }

    /** Returns the spins in a tile, which is a patch if there are any. Otherwise a small cohort gets a number of tiles that 2, 4 or 8 threads can share evenly. */
    static int spinsEach(Program program, int spins) {
        if (program.patchSpins() > 0) {
            return program.patchSpins();
        }
        int tiles = Math.ceilDiv(spins, 8 * SIZE) * 8;
        int even = Math.max(SMALLEST, Math.ceilDiv(spins, 16 * tiles) * 16);
        PoolShape pools = program.layout().pools();
        return pools.isPresent()
                ? Math.min(even, Math.max(SMALLEST / 2, Integer.highestOneBit(PROPAGATOR_FLOATS / pools.entries())))
                : even;
    }

    static float[][] rows(int count) {
        return new float[count][SIZE];
    }

    /** Returns rows that are no longer than this program's tiles, for what must stay in the cache. */
    float[][] shortRows(int count) {
        return new float[count][spinsEach(program, input.spins().size())];
    }

    static void clear(float[][] rows) {
        for (float[] row : rows) {
            Arrays.fill(row, 0);
        }
    }

    /** Returns the rows of a constant or a variable. Those of a column that the program lacks stay zero. */
    float[][] column(Column column) {
        return floats.computeIfAbsent(column, _ -> rows(column.width()));
    }

    int[][] intColumn(Column column) {
        return ints.computeIfAbsent(column, _ -> new int[column.width()][SIZE]);
    }

    float[] variable(PhaseTerm term) {
        return column(term.column())[term.index()];
    }

    /** Takes the spins from {@code from} up to {@code to}. */
    void load(int from, int to) {
        first = from;
        count = to - from;
        n = Math.ceilDiv(count, Lanes.COUNT) * Lanes.COUNT;
        clear(state);
        Arrays.fill(pendingPhase, 0);
        layout.variables().forEach(variable -> clear(column(variable)));
        for (Column constant : layout.constants()) {
            if (constant.holdsInts()) {
                input.spins().loadInts(constant, first, count, intColumn(constant));
                for (int[] row : intColumn(constant)) {
                    Arrays.fill(row, count, n, row[0]);
                }
            } else {
                fetch(constant, 0, column(constant));
            }
        }
    }

    /** Gets a part of a column from the host, and pads it to whole vectors. */
    void fetch(Column column, int part, float[][] out) {
        input.spins().load(column, part, first, count, out);
        for (int row = 0; row < column.width(); row++) {
            SpinSource.pad(column, out[row], 0, count, n);
        }
    }

    /** Returns the time that a row of the phase table stands for. */
    float seconds(int phase) {
        return program.phaseFloats()[phase * layout.phaseFloats() + Layout.PHASE_TIME];
    }

    private int weightsAt(int phase) {
        return phase * layout.phaseFloats() + Layout.PHASE_WEIGHTS;
    }

    /** Writes the fraction of base + times × a row of the phase table. */
    void turns(float[] out, float[] base, int phase, int times) {
        float[] others = base;
        if (termVariables.length > 0) {
            addWeighted(out, zeros, program.phaseFloats(), weightsAt(phase), termVariables, termVariables.length);
            Lanes.addScaled(n, out, base, times, out);
            others = out;
        }
        PhaseKernels.turns(n, out, others, this, phase, times);
    }

    /** Moves the phase of a row's terms into the pending phase. */
    void foldPhase(int phase) {
        if (termVariables.length > 0) {
            addWeighted(
                    pendingPhase,
                    pendingPhase,
                    program.phaseFloats(),
                    weightsAt(phase),
                    termVariables,
                    termVariables.length);
            PhaseKernels.wrap(n, pendingPhase);
        }
    }

    /** out = base + Σ weights[at + j]·rows[j] for j below {@code terms}. */
    void addWeighted(float[] out, float[] base, float[] weights, int at, float[][] rows, int terms) {
        sum.gather(n, weights, at, rows, terms);
        sum.sum(n, out, base);
    }

    /** Writes the complex factor by which Mxy changes over a row of the phase table, taken {@code times} times. */
    void factor(float[] re, float[] im, int phase, int times) {
        turns(turns, zeros, phase, times);
        PhaseKernels.decay(n, amplitude, ones, r2, times * seconds(phase));
        PhaseKernels.turn(n, re, im, ones, zeros, amplitude, turns);
    }

    /** Writes scale × Mxy as it is after free precession. */
    void transverse(float[] re, float[] im, float[] scale, int phase) {
        turns(turns, pendingPhase, phase, 1);
        PhaseKernels.decay(n, amplitude, scale, r2, seconds(phase));
        PhaseKernels.turn(n, re, im, state[0], state[1], amplitude, turns);
    }

    private void precessInto(float[][] out, int phase) {
        transverse(out[0], out[1], ones, phase);
        PhaseKernels.decay(n, out[2], state[2], r1, seconds(phase));
    }

    void precess(int phase) {
        precessInto(state, phase);
        Arrays.fill(pendingPhase, 0, n, 0);
    }

    /** Writes the factor by which free precession turns Mxy, and clears the pending phase. */
    void takePhase(float[] re, float[] im, int phase) {
        turns(turns, pendingPhase, phase, 1);
        PhaseKernels.turn(n, re, im, ones, zeros, ones, turns);
        Arrays.fill(pendingPhase, 0, n, 0);
    }

    void snapshot(Op.Snapshot op) {
        precessInto(scratch, op.phase());
        input.states().accept(op.instant(), first, count, scratch);
    }

    void reset(Op.Reset op) {
        fetch(Column.flowFlags(op.motion()), op.node(), scratch);
        for (float[] row : layout.pools().isPresent() ? column(layout.pools().column()) : state) {
            for (int i = 0; i < count; i++) {
                row[i] = scratch[0][i] == 0 ? 0 : row[i];
            }
        }
    }
}
