package org.spinloom.core.internal.cpu;

import java.util.Arrays;
import org.spinloom.core.internal.program.Cohort;
import org.spinloom.core.internal.program.Extras;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Members;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.Program;

/** A few hundred spins, as columns that stay in the cache through a whole program. See {@link Op} for the state. */
final class Tile {
    /** The most spins in a tile. A readout's six columns then fit a first-level cache of 32 KB. */
    static final int SIZE = 1024;

    private static final int SMALLEST = 128;

    final Program program;
    final Members members;
    final float[][] spins = columns(Cohort.FLOAT_COLUMNS);
    final float[][] state = columns(3);
    /** D0, D1 and D2, three axes each. */
    final float[][] displacement = columns(9);

    /** The displacement by diffusion. */
    final float[][] walked = columns(3);

    /** See {@link Extras}. */
    final float[][] fields;

    /** What the weights of a record multiply. */
    final float[][] weighted;

    final float[] drift = new float[SIZE];
    final float[] zeros = new float[SIZE];
    final float[] ones = new float[SIZE];
    final int[][] fixedParts = new int[Cohort.INT_COLUMNS][SIZE];
    private final float[][] recorded = columns(3);
    private final Terms terms = new Terms();
    private final float[] turns = new float[SIZE];
    private final float[] amplitude = new float[SIZE];

    /** The cohort's index of the first spin. */
    int first;

    int count;
    /** The count, rounded up to whole vectors. */
    int n;

    Tile(Members members) {
        this.program = members.program();
        this.members = members;
        Arrays.fill(ones, 1);
        Extras extras = program.layout().extras();
        fields = columns(extras.fieldColumns());
        int moved = 3 * program.layout().terms();
        weighted = new float[program.layout().weights()][];
        Arrays.setAll(
                weighted,
                i -> i < moved
                        ? displacement[i]
                        : extras.walks() && i < moved + 3 ? walked[i - moved] : fields[extras.shiftAt()]);
    }

    /** Returns the spins in a tile. A small cohort gets a number of tiles that 2, 4 or 8 threads can share evenly. */
    static int spinsEach(int spins) {
        int tiles = Math.ceilDiv(spins, 8 * SIZE) * 8;
        return Math.max(SMALLEST, Math.ceilDiv(spins, 16 * tiles) * 16);
    }

    static float[][] columns(int count) {
        return new float[count][SIZE];
    }

    static void clear(float[][] columns) {
        for (float[] column : columns) {
            Arrays.fill(column, 0);
        }
    }

    /** Takes the spins from {@code from} on, but none from {@code limit} on. */
    void load(int from, int limit) {
        first = from;
        count = Math.min(spinsEach(members.size()), limit - first);
        n = Math.ceilDiv(count, Lanes.COUNT) * Lanes.COUNT;
        members.load(first, count, spins, fixedParts);
        members.loadState(first, count, state);
        clear(displacement);
        clear(walked);
        clear(fields);
        Arrays.fill(drift, 0);
    }

    float seconds(int record) {
        return program.recordFloats()[record * program.layout().recordFloats() + Layout.RECORD_TIME];
    }

    /** Writes the fraction of base + times × a record's phase. */
    void turns(float[] out, float[] base, int record, int times) {
        Layout layout = program.layout();
        float[] rest = base;
        if (layout.weights() > 0) {
            terms.gather(
                    n,
                    program.recordFloats(),
                    record * layout.recordFloats() + Layout.RECORD_WEIGHTS,
                    weighted,
                    layout.weights());
            terms.sum(n, out, zeros);
            Lanes.addScaled(n, out, base, times, out);
            rest = out;
        }
        PhaseKernels.turns(n, out, rest, this, record, times);
    }

    /** Moves a record's weighted phase into the drift. */
    void bank(int record) {
        if (weighted.length > 0) {
            addWeighted(
                    drift,
                    drift,
                    program.recordFloats(),
                    record * program.layout().recordFloats() + Layout.RECORD_WEIGHTS,
                    weighted,
                    weighted.length);
            PhaseKernels.wrap(n, drift);
        }
    }

    /** out = base + Σ weights[at + j]·columns[j] for j below {@code count}. */
    void addWeighted(float[] out, float[] base, float[] weights, int at, float[][] columns, int count) {
        terms.gather(n, weights, at, columns, count);
        terms.sum(n, out, base);
    }

    /** Writes the complex factor by which Mxy changes over a record taken {@code times} times. */
    void factor(float[] re, float[] im, int record, int times) {
        turns(turns, zeros, record, times);
        PhaseKernels.decay(n, amplitude, ones, spins[Cohort.R2], times * seconds(record));
        PhaseKernels.turn(n, re, im, ones, zeros, amplitude, turns);
    }

    /** Writes scale × Mxy as it is after a record's free precession. */
    void transverse(float[] re, float[] im, float[] scale, int record) {
        turns(turns, drift, record, 1);
        PhaseKernels.decay(n, amplitude, scale, spins[Cohort.R2], seconds(record));
        PhaseKernels.turn(n, re, im, state[0], state[1], amplitude, turns);
    }

    void precess(int record) {
        transverse(state[0], state[1], ones, record);
        PhaseKernels.decay(n, state[2], state[2], spins[Cohort.R1], seconds(record));
        Arrays.fill(drift, 0, n, 0);
    }

    void record(int record, int instant) {
        transverse(recorded[0], recorded[1], ones, record);
        PhaseKernels.decay(n, recorded[2], state[2], spins[Cohort.R1], seconds(record));
        members.record(instant, first, count, recorded);
    }

    void reset(int motion, int node) {
        for (int i = 0; i < count; i++) {
            if (members.isReset(motion, node, first + i)) {
                state[0][i] = 0;
                state[1][i] = 0;
                state[2][i] = 0;
            }
        }
    }
}
