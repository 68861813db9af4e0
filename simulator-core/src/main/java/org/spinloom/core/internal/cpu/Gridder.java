package org.spinloom.core.internal.cpu;

import java.util.Arrays;
import org.spinloom.core.internal.model.GriddingWindow;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Op;

/**
 * Runs evenly spaced readouts for an array of coils as non-uniform Fourier transforms. Each spin is spread on a few points
 * of a grid, at its frequency, so its cost does not grow with the samples. The coils of one group share the vectors.
 */
final class Gridder {
    private static final int POINTS = 2 * Op.MAX_SAMPLES;
    private static final int STAGES = Integer.numberOfTrailingZeros(POINTS);
    private static final int GROUP = Lanes.COUNT / 2;

    /** The window's aliases grow with a spin's imaginary offset, here by e^(2π·0.1) at most. */
    private static final double MOST_DECAY_A_SAMPLE = 2 * Math.PI * 0.1 / POINTS;

    /** Spins in one call of the kernel. Many short calls get it compiled sooner. */
    private static final int RUN = 64;

    /** Rough costs, in units of one vector of samples by recurrence: a spin's footprint, its spreading, and a transform. */
    private static final int PLACING = 20;

    private static final int SPREADING = 8;
    private static final int TRANSFORM = 4000;

    private static final float[][] ROOTS = new float[STAGES][];
    private static final float[] SCALES = new float[Op.MAX_SAMPLES];

    static {
        for (int stage = 0; stage < STAGES; stage++) {
            int half = 1 << stage;
            ROOTS[stage] = new float[2 * half];
            for (int j = 0; j < half; j++) {
                ROOTS[stage][2 * j] = (float) StrictMath.cos(Math.PI * j / half);
                ROOTS[stage][2 * j + 1] = (float) -StrictMath.sin(Math.PI * j / half);
            }
        }
        for (int distance = 0; distance < SCALES.length; distance++) {
            SCALES[distance] = (float) (1 / GriddingWindow.transform((double) distance / POINTS));
        }
    }

    private final Tile tile;
    private final SampleSink sink;
    private final int coils;

    /** Two, because echo-planar lines alternate. */
    private final Footprints[] kept;

    /** For each group of coils, one vector for each spin. */
    private final float[][] maps;

    private final float[] grid = new float[(POINTS + GriddingWindow.TAPS) * Lanes.COUNT];
    private final float[] samples = new float[2 * Op.MAX_SAMPLES];
    private int oldest;
    private boolean hasMaps;
    private float fastestDecay;

    Gridder(Tile tile, SampleSink sink, int coils) {
        this.tile = tile;
        this.sink = sink;
        this.coils = coils;
        kept = new Footprints[] {new Footprints(tile), new Footprints(tile)};
        maps = new float[Math.ceilDiv(coils, GROUP)][Tile.SIZE * Lanes.COUNT];
    }

    void forget() {
        for (Footprints footprints : kept) {
            footprints.forget();
        }
        fastestDecay = -1;
    }

    void forgetMaps() {
        hasMaps = false;
    }

    /** Returns whether gridding a readout is as exact as the recurrence, and cheaper. That depends on the tile alone. */
    boolean suits(int count, int stepPhase) {
        if (coils * count * (tile.n / Lanes.COUNT)
                < PLACING * tile.n + maps.length * (SPREADING * tile.n + TRANSFORM)) {
            return false;
        }
        if (fastestDecay < 0) {
            for (int spin = 0; spin < tile.count; spin++) {
                fastestDecay = Math.max(fastestDecay, tile.r2[spin]);
            }
        }
        return fastestDecay * tile.seconds(stepPhase) <= MOST_DECAY_A_SAMPLE;
    }

    /** Adds the samples of a readout to the sum, given Mxy at the first of them, which it overwrites. */
    void read(float[] re, float[] im, int first, int count, int stepPhase) {
        Footprints footprints = footprints(stepPhase, count);
        CoilKernels.multiply(tile.n, re, im, re, im, footprints.toMiddle[0], footprints.toMiddle[1]);
        if (!hasMaps) {
            interleaveMaps();
        }
        for (int group = 0; group < maps.length; group++) {
            Arrays.fill(grid, 0);
            for (int from = 0; from < tile.count; from += RUN) {
                GridKernels.spread(
                        from,
                        Math.min(from + RUN, tile.count),
                        grid,
                        re,
                        im,
                        maps[group],
                        footprints.starts,
                        footprints.weights);
            }
            for (int i = 0; i < GriddingWindow.TAPS * Lanes.COUNT; i++) {
                grid[i] += grid[POINTS * Lanes.COUNT + i];
            }
            for (int stage = STAGES - 1; stage >= 0; stage--) {
                GridKernels.butterflies(grid, POINTS, 1 << stage, ROOTS[stage]);
            }
            for (int coil = group * GROUP; coil < Math.min(coils, (group + 1) * GROUP); coil++) {
                deliver(coil, first, count);
            }
        }
    }

    private Footprints footprints(int stepPhase, int count) {
        for (Footprints footprints : kept) {
            if (footprints.isFor(stepPhase, count)) {
                return footprints;
            }
        }
        Footprints footprints = kept[oldest];
        oldest = (oldest + 1) % kept.length;
        footprints.place(stepPhase, count, POINTS);
        return footprints;
    }

    private void interleaveMaps() {
        hasMaps = true;
        for (int column = 0; column < 2 * coils; column++) {
            float[] from = tile.column(Column.sensitivities(coils))[column];
            float[] to = maps[column / Lanes.COUNT];
            for (int spin = 0; spin < tile.count; spin++) {
                to[spin * Lanes.COUNT + column % Lanes.COUNT] = from[spin];
            }
        }
    }

    /** The transform has left the middle sample at frequency 0, and the frequencies with their bits reversed. */
    private void deliver(int coil, int first, int count) {
        for (int sample = 0; sample < count; sample++) {
            int frequency = sample - count / 2;
            int at = (Integer.reverse(frequency) >>> (Integer.SIZE - STAGES)) * Lanes.COUNT + 2 * (coil % GROUP);
            float scale = SCALES[Math.abs(frequency)];
            samples[2 * sample] = scale * grid[at];
            samples[2 * sample + 1] = scale * grid[at + 1];
        }
        sink.add(coil * tile.program.samples() + first, count, samples);
    }
}
