package org.spinloom.core.internal.cpu;

import java.util.Arrays;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;

/** Runs the readouts of a tile. */
final class Reader {
    /** Two, because echo-planar lines alternate. */
    private static final int KEPT_STEPS = 2;

    private final Tile tile;
    final SampleSink sink;
    private final float[] re = new float[Tile.SIZE];
    private final float[] im = new float[Tile.SIZE];
    private final WeightedSum samplePhase = new WeightedSum();
    /** What the entries of a sample row multiply. */
    private final float[][] factors;

    private final float[][] sensitivities;

    /** The number of receive maps, and what one of them, or one sample, makes of re and im. */
    private final int coils;

    private final @Nullable Gridder gridder;

    private final float[][] seen = Tile.rows(2);
    private final float[] turns = new float[Tile.SIZE];

    private final float[] dwellDecay = new float[Tile.SIZE];
    private final float[][] laneSums;
    /** For each kept phase from sample to sample, z and z², real and imaginary. */
    private final float[][][] powers = new float[KEPT_STEPS][4][Tile.SIZE];

    private final int[] keptPhases = new int[KEPT_STEPS];
    private int oldest;
    private float keptDwell;

    Reader(Tile tile, SignalSum sum) {
        this.tile = tile;
        sink = new SampleSink(sum, tile.program);
        coils = tile.layout.coils();
        gridder = coils > 1 ? new Gridder(tile, sink, coils) : null;
        laneSums = new float[Math.max(1, coils)][2 * Op.MAX_SAMPLES * Lanes.COUNT];
        factors = Stream.concat(Stream.of(tile.rest), Stream.of(tile.termVariables))
                .toArray(float[][]::new);
        sensitivities = tile.column(Column.sensitivities(coils));
    }

    /** Drops what was kept for other spins, or for other values of their phase terms. */
    void forget() {
        Arrays.fill(keptPhases, -1);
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

    void even(Op.ReadEven op) {
        int first = op.firstSample();
        int count = op.samples();
        int stepPhase = op.stepPhase();
        tile.transverse(re, im, tile.density, op.phase());
        if (gridder != null && gridder.suits(count, stepPhase)) {
            gridder.read(re, im, first, count, stepPhase);
            return;
        }
        float[][] z = powersOf(stepPhase);
        if (coils == 0) {
            recur(re, im, z, count);
            deliver(laneSums[0], first, count);
        }
        for (int coil = 0; coil < coils; coil++) {
            CoilKernels.multiply(
                    tile.n, seen[0], seen[1], re, im, sensitivities[2 * coil], sensitivities[2 * coil + 1]);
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

    private float[][] powersOf(int phase) {
        for (int i = 0; i < KEPT_STEPS; i++) {
            if (keptPhases[i] == phase) {
                return powers[i];
            }
        }
        float[][] z = powers[oldest];
        keptPhases[oldest] = phase;
        oldest = (oldest + 1) % KEPT_STEPS;
        tile.factor(z[0], z[1], phase, 1);
        tile.factor(z[2], z[3], phase, 2);
        return z;
    }

    void free(Op.ReadFree op) {
        int count = op.samples();
        int firstRow = op.firstRow();
        Layout layout = tile.layout;
        float[] rows = tile.program.sampleRows();
        int n = tile.n;
        float dwell = count > 1 ? rows[(firstRow + 1) * layout.sampleFloats() + Layout.SAMPLE_TIME] : keptDwell;
        if (dwell != keptDwell) {
            keptDwell = dwell;
            PhaseKernels.decay(n, dwellDecay, tile.ones, tile.r2, dwell);
        }
        tile.transverse(re, im, tile.density, op.phase());
        for (int sample = 0; sample < count; sample++) {
            int at = (firstRow + sample) * layout.sampleFloats();
            samplePhase.gather(n, rows, at, factors, layout.sampleFloats());
            PhaseKernels.fraction(n, turns, samplePhase);
            if (coils == 0) {
                ReadoutKernels.oneSample(n, laneSums[0], 2 * sample * Lanes.COUNT, re, im, turns, dwellDecay);
            } else {
                receive(sample);
            }
        }
        for (int coil = 0; coil < laneSums.length; coil++) {
            deliver(laneSums[coil], coil * tile.program.samples() + op.firstSample(), count);
        }
    }

    /** Turns the spins to a free sample once, for all coils. */
    private void receive(int sample) {
        int n = tile.n;

        PhaseKernels.turn(n, seen[0], seen[1], re, im, tile.ones, turns);
        CoilKernels.multiply(n, re, im, re, im, dwellDecay, tile.zeros);
        for (int coil = 0; coil < coils; coil++) {
            CoilKernels.dot(
                    n,
                    laneSums[coil],
                    2 * sample * Lanes.COUNT,
                    seen[0],
                    seen[1],
                    sensitivities[2 * coil],
                    sensitivities[2 * coil + 1]);
        }
    }

    private void deliver(float[] sums, int first, int count) {
        ReadoutKernels.fold(sums, 2 * count);
        sink.add(first, count, sums);
    }
}
