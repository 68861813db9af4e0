package org.spinloom.core.internal.cpu;

import java.util.Arrays;
import org.spinloom.core.internal.program.Cohort;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.Program;

/** A few hundred spins, as columns that stay in the cache through a whole program. See {@link Op} for the state. */
final class Tile {
    static final int SIZE = 512;

    final Program program;
    final Cohort cohort;
    final float[][] spins = columns(Cohort.FLOAT_COLUMNS);
    final float[][] state = columns(3);
    /** D0, D1 and D2, three axes each. */
    final float[][] displacement = columns(9);

    final float[] drift = new float[SIZE];
    final float[] zeros = new float[SIZE];
    final float[] ones = new float[SIZE];
    private final int[][] fixedParts = new int[Cohort.INT_COLUMNS][SIZE];
    private final int[] exact = new int[SIZE];
    private final float[] turns = new float[SIZE];
    private final float[] amplitude = new float[SIZE];
    private final float[][] factor = columns(2);

    /** The cohort's index of the first spin. */
    int first;

    int count;
    /** The count, rounded up to whole vectors. */
    int n;

    Tile(Program program, Cohort cohort) {
        this.program = program;
        this.cohort = cohort;
        Arrays.fill(ones, 1);
    }

    static float[][] columns(int count) {
        return new float[count][SIZE];
    }

    static void clear(float[][] columns) {
        for (float[] column : columns) {
            Arrays.fill(column, 0);
        }
    }

    void load(int index) {
        first = index * SIZE;
        count = Math.min(SIZE, cohort.size() - first);
        n = Math.ceilDiv(count, Lanes.COUNT) * Lanes.COUNT;
        cohort.load(first, count, spins, fixedParts);
        clear(state);
        clear(displacement);
        Arrays.fill(drift, 0);
    }

    float seconds(int record) {
        return program.recordFloats()[record * program.layout().recordFloats() + Layout.RECORD_TIME];
    }

    /** Writes the fraction of base + times × a record's phase. */
    void turns(float[] out, float[] base, int record, int times) {
        int[] ints = program.recordInts();
        float[] floats = program.recordFloats();
        int intsAt = record * Layout.RECORD_INTS;
        int at = record * program.layout().recordFloats();
        System.arraycopy(base, 0, out, 0, n);
        Arrays.fill(exact, 0, n, times * ints[intsAt + Layout.RECORD_CONSTANT]);
        for (int feature = 0; feature < 4; feature++) {
            if (floats[at + feature] != 0) {
                PhaseKernels.addProduct(
                        n,
                        exact,
                        out,
                        times * ints[intsAt + feature],
                        times * floats[at + feature],
                        times * floats[at + Layout.RECORD_REMAINDERS + feature],
                        fixedParts[feature],
                        spins[feature],
                        spins[Cohort.REMAINDERS + feature]);
            }
        }
        for (int j = 0; j < program.layout().weights(); j++) {
            if (floats[at + Layout.RECORD_WEIGHTS + j] != 0) {
                Lanes.addScaled(n, out, out, times * floats[at + Layout.RECORD_WEIGHTS + j], displacement[j]);
            }
        }
        PhaseKernels.join(n, out, exact);
    }

    /** Writes scale × the complex factor by which Mxy changes over a record taken {@code times} times. */
    void evolution(float[] re, float[] im, float[] scale, float[] baseTurns, int record, int times) {
        turns(turns, baseTurns, record, times);
        PhaseKernels.decay(n, amplitude, scale, spins[Cohort.R2], times * seconds(record));
        PhaseKernels.phasor(n, re, im, amplitude, turns);
    }

    /** Writes scale × Mxy as it is after a record's free precession. */
    void transverse(float[] re, float[] im, float[] scale, int record) {
        evolution(factor[0], factor[1], scale, drift, record, 1);
        PhaseKernels.multiply(n, re, im, state[0], state[1], factor[0], factor[1]);
    }

    void precess(int record) {
        transverse(state[0], state[1], ones, record);
        PhaseKernels.decay(n, state[2], state[2], spins[Cohort.R1], seconds(record));
        Arrays.fill(drift, 0, n, 0);
    }

    void reset(int motion, int node) {
        for (int i = 0; i < count; i++) {
            if (cohort.isReset(motion, node, first + i)) {
                state[0][i] = 0;
                state[1][i] = 0;
                state[2][i] = 0;
            }
        }
    }
}
