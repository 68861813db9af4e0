package org.spinloom.core.internal.program;

import java.io.Serializable;

/**
 * The course of k and t through a readout, from its first sample on. Spins are summed at its nodes, which are rows of the
 * sample table. Either the nodes are the samples, or the pattern is <i>interpolated</i>.
 *
 * <p>Then there are fewer nodes, and a spin's phase at them is taken relative to the centre of its patch. A patch is small, so
 * the sum over its spins changes slowly. Each sample is a weighted sum of those at the nodes, turned by the centre's phase.
 *
 * @param nodes a multiple of {@link #NODE_GROUP}, so the last may be padding
 * @param ends 2 if the coils' maps change during the readout, and otherwise 1. It is then kept twice in a row, with the maps of two
 *     instants, and the weights lead from the one to the other
 * @param weights end after end and node after node, its weight in each of the {@link #paddedSamples}. It is empty unless the pattern is interpolated
 * @param grains the units of {@link Column#PATCH_CENTRE}
 * @param centreTurns for x, y, z and Δf, the phase of one grain at each of the padded samples, in units of 2⁻³² turns
 */
@SuppressWarnings("ArrayRecordComponent") // Patterns are never compared, and they share their weights.
public record SamplePattern(
        int firstRow, int nodes, int ends, int samples, float[] weights, float[] grains, int[] centreTurns)
        implements Serializable {
    public static final int NODE_GROUP = 4;
    public static final int SAMPLE_GROUP = 16;
    public static final int MAX_SAMPLES = 256;

    /** No spin decays by more than exp(−this) within a pattern, so that six terms of Taylor's series give its decay to 4e-7. */
    public static final double MAX_DECAY = 0.25;

    public static SamplePattern ofSamples(int firstRow, int samples) {
        return new SamplePattern(
                firstRow,
                Math.ceilDiv(samples, NODE_GROUP) * NODE_GROUP,
                1,
                samples,
                new float[0],
                new float[0],
                new int[0]);
    }

    public static int padded(int samples) {
        return Math.ceilDiv(samples, SAMPLE_GROUP) * SAMPLE_GROUP;
    }

    /** Returns which of an operation's readouts a start belongs to. Starts count through the ends, then the coils, then the readouts. */
    public int readoutOf(int start, int coils) {
        return start / (ends * coils) * ends + start % ends;
    }

    public int coilOf(int start, int coils) {
        return start / ends % coils;
    }

    public int paddedSamples() {
        return padded(samples);
    }

    public boolean isInterpolated() {
        return weights.length > 0;
    }
}
