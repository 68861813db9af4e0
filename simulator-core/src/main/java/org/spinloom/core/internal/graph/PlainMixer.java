package org.spinloom.core.internal.graph;

import java.util.Arrays;
import org.spinloom.core.internal.cpu.PhaseKernels;

/** Mixes the states of spins without pools, each lane with its own T1 and T2. */
final class PlainMixer implements Mixer {
    private final SpinLanes lanes;
    private final int n;
    private final float[] matrix;
    private final float[][] recovered;
    private final float[] ones;
    private final float[] zeros;
    private final float[] kept;
    private final float[] re;
    private final float[] im;

    PlainMixer(SpinLanes lanes) {
        this.lanes = lanes;
        n = lanes.count;
        matrix = new float[9 * n];
        recovered = new float[3][n];
        ones = new float[n];
        zeros = new float[n];
        kept = new float[n];
        re = new float[n];
        im = new float[n];
        Arrays.fill(ones, 1);
    }

    @Override
    public double[] start() {
        return new double[] {1};
    }

    @Override
    public int mobile() {
        return 1;
    }

    @Override
    public void prepare(Timeline.Pulse pulse, float[][] propagator, float[] turns) {
        PhaseKernels.decay(n, kept, ones, lanes.r2, (float) pulse.freeSeconds());
        PhaseKernels.turn(n, re, im, ones, zeros, kept, turns);
        PhaseKernels.decay(n, kept, ones, lanes.r1, (float) pulse.freeSeconds());
        for (int row = 0; row < 3; row++) {
            StateKernels.combine(n, matrix, row, propagator, re, im, kept, recovered[row]);
        }
    }

    @Override
    public void mix(float[] plus, float[] minus, float[] along, float[] peaks) {
        StateKernels.mix(n, matrix, plus, minus, along, peaks);
    }

    @Override
    public float[][] recovered() {
        return recovered;
    }

    @Override
    public int prepareCost() {
        return 150;
    }

    @Override
    public int mixCost() {
        return 45;
    }
}
