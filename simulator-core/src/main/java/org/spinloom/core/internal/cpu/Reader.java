package org.spinloom.core.internal.cpu;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.program.Cohort;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;

/** Runs the readouts of a tile. */
final class Reader {
    /** Two, because echo-planar lines alternate. */
    private static final int KEPT_STEPS = 2;

    private final Tile tile;
    private final SignalSum sum;
    private final float[] re = new float[Tile.SIZE];
    private final float[] im = new float[Tile.SIZE];
    private final Terms phase = new Terms();
    /** What the entries of a sample row multiply. */
    private final float[][] features;

    /** The number of receive maps, and what one of them, or one sample, makes of re and im. */
    private final int coils;

    private final @Nullable Gridder gridder;

    private final float[][] seen = Tile.columns(2);
    private final float[] turns = new float[Tile.SIZE];

    private final float[] dwellDecay = new float[Tile.SIZE];
    private final float[][] laneSums;
    /** For each kept step record, z and z², real and imaginary. */
    private final float[][][] powers = new float[KEPT_STEPS][4][Tile.SIZE];

    private final int[] keptRecords = new int[KEPT_STEPS];
    private int oldest;
    private float keptDwell;

    Reader(Tile tile, SignalSum sum) {
        this.tile = tile;
        this.sum = sum;
        coils = tile.program.layout().extras().coils();
        gridder = coils > 1 ? new Gridder(tile, sum, coils) : null;
        laneSums = new float[Math.max(1, coils)][2 * Op.MAX_SAMPLES * Lanes.COUNT];
        features = new float[4 + tile.weighted.length][];
        Arrays.setAll(features, i -> i < 4 ? tile.spins[i] : tile.weighted[i - 4]);
    }

    /** Drops what was kept for other spins or other displacements. */
    void forget() {
        Arrays.fill(keptRecords, -1);
        keptDwell = -1;
        if (gridder != null) {
            gridder.forget();
        }
    }

    /** Drops what was kept for other values of the maps. */
    void forgetMaps() {
        if (gridder != null) {
            gridder.forgetMaps();
        }
    }

    void uniform(int anchor, int first, int count, int stepRecord) {
        tile.transverse(re, im, tile.spins[Cohort.DENSITY], anchor);
        if (gridder != null && gridder.suits(count, stepRecord)) {
            gridder.read(re, im, first, count, stepRecord);
            return;
        }
        float[][] z = powersOf(stepRecord);
        if (coils == 0) {
            recur(re, im, z, count);
            deliver(laneSums[0], first, count);
        }
        for (int coil = 0; coil < coils; coil++) {
            CoilKernels.multiply(tile.n, seen[0], seen[1], re, im, tile.fields[2 * coil], tile.fields[2 * coil + 1]);
            recur(seen[0], seen[1], z, count);
            deliver(laneSums[0], coil * tile.program.samples() + first, count);
        }
    }

    private void recur(float[] mRe, float[] mIm, float[][] z, int count) {
        for (int sample = 0; sample < count; sample += Lanes.MANY_REGISTERS ? 8 : 4) {
            if (Lanes.MANY_REGISTERS) {
                ReadoutKernels.eightSamples(tile.n, laneSums[0], 2 * sample * Lanes.COUNT, mRe, mIm, z);
            } else {
                ReadoutKernels.fourSamples(tile.n, laneSums[0], 2 * sample * Lanes.COUNT, mRe, mIm, z);
            }
        }
    }

    private float[][] powersOf(int record) {
        for (int i = 0; i < KEPT_STEPS; i++) {
            if (keptRecords[i] == record) {
                return powers[i];
            }
        }
        float[][] z = powers[oldest];
        keptRecords[oldest] = record;
        oldest = (oldest + 1) % KEPT_STEPS;
        tile.factor(z[0], z[1], record, 1);
        tile.factor(z[2], z[3], record, 2);
        return z;
    }

    void free(int anchor, int first, int count, int firstRow) {
        Layout layout = tile.program.layout();
        float[] rows = tile.program.sampleRows();
        int n = tile.n;
        float dwell = count > 1 ? rows[(firstRow + 1) * layout.sampleFloats() + Layout.SAMPLE_TIME] : keptDwell;
        if (dwell != keptDwell) {
            keptDwell = dwell;
            PhaseKernels.decay(n, dwellDecay, tile.ones, tile.spins[Cohort.R2], dwell);
        }
        tile.transverse(re, im, tile.spins[Cohort.DENSITY], anchor);
        for (int sample = 0; sample < count; sample++) {
            int at = (firstRow + sample) * layout.sampleFloats();
            phase.gather(n, rows, at, features, layout.sampleFloats());
            if (coils == 0) {
                ReadoutKernels.oneSample(n, laneSums[0], 2 * sample * Lanes.COUNT, re, im, phase, dwellDecay);
            } else {
                receive(sample);
            }
        }
        for (int coil = 0; coil < laneSums.length; coil++) {
            deliver(laneSums[coil], coil * tile.program.samples() + first, count);
        }
    }

    /** Turns the spins to a free sample once, for all coils. */
    private void receive(int sample) {
        int n = tile.n;
        phase.sum(n, turns, tile.zeros);
        PhaseKernels.wrap(n, turns);
        PhaseKernels.turn(n, seen[0], seen[1], re, im, tile.ones, turns);
        CoilKernels.multiply(n, re, im, re, im, dwellDecay, tile.zeros);
        for (int coil = 0; coil < coils; coil++) {
            CoilKernels.dot(
                    n,
                    laneSums[coil],
                    2 * sample * Lanes.COUNT,
                    seen[0],
                    seen[1],
                    tile.fields[2 * coil],
                    tile.fields[2 * coil + 1]);
        }
    }

    private void deliver(float[] sums, int first, int count) {
        ReadoutKernels.fold(sums, 2 * count);
        sum.add(first, count, sums, 0);
    }
}
