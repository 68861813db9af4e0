package org.spinloom.core.internal.graph;

import static org.spinloom.core.internal.graph.StateKernels.COUNT;
import static org.spinloom.core.internal.graph.StateKernels.F;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import jdk.incubator.vector.FloatVector;
import org.spinloom.core.internal.cpu.PhaseKernels;
import org.spinloom.core.internal.pools.Matrix;
import org.spinloom.core.internal.pools.PoolSystem;

/** Mixes the states of lanes that all have the same pools (Malik et al. 2018, doi:10.1002/mrm.27040). Rows count as in {@link PoolSystem}. */
final class PoolMixer implements Mixer {
    private static final int MOST_KEPT = 8;

    /** A pulse after a free time, in picoseconds. */
    private record Step(PulseType type, long picoseconds) {}

    /** What a step does to each lane without its own precession: M becomes columns·M + constant. Entries go by column, then row. */
    @SuppressWarnings("ArrayRecordComponent") // They are never compared.
    private record Action(float[][] columns, float[][] constant) {}

    private final PoolSystem pools;
    private final Matrix free;
    private final int n;
    private final int width;
    private final int mobile;

    /** The width, rounded up to pairs of rows. */
    private final int height;

    private final Map<Step, Action> actions = new HashMap<>();

    /** For each vector of lanes, each pair of rows and each column: two vectors. The columns of Mx and My are halved. */
    private final float[] matrix;

    /** The real and the imaginary vector of each component of M, before and after. */
    private final float[] before;

    private final float[] after;

    private final float[] ones;
    private final float[] zeros;
    private final float[] cos;
    private final float[] sin;
    private float[][] recovered = {};

    PoolMixer(PoolSystem pools, int lanes) {
        this.pools = pools;
        free = pools.free(0);
        n = lanes;
        width = pools.width();
        mobile = pools.mobile();
        height = width + width % 2;
        matrix = new float[height * width * n];
        before = new float[2 * width * COUNT];
        after = new float[2 * height * COUNT];
        ones = new float[n];
        zeros = new float[n];
        cos = new float[n];
        sin = new float[n];
        Arrays.fill(ones, 1);
    }

    @Override
    public double[] start() {
        return IntStream.range(0, pools.count()).mapToDouble(pools::startMz).toArray();
    }

    @Override
    public int mobile() {
        return mobile;
    }

    /** The lane's own precession commutes with relaxation and exchange, so it can come first and turn the columns of a matrix that is kept. */
    @Override
    public void prepare(Timeline.Pulse pulse, float[][] propagator, float[] turns) {
        if (actions.size() > MOST_KEPT) {
            actions.clear();
        }
        Action action = actions.computeIfAbsent(
                new Step(pulse.type(), Math.round(1e12 * pulse.freeSeconds())),
                step -> action(propagator, (double) step.picoseconds / 1e12));
        recovered = action.constant;
        PhaseKernels.turn(n, cos, sin, ones, zeros, ones, turns);
        for (int row = 0; row < width; row++) {
            for (int column = 0; column < 2 * mobile; column += 2) {
                turnColumns(
                        action.columns[column * width + row],
                        action.columns[(column + 1) * width + row],
                        place(row, column));
            }
            for (int column = 2 * mobile; column < width; column++) {
                copyColumn(action.columns[column * width + row], place(row, column));
            }
        }
    }

    private int place(int row, int column) {
        return (2 * (row / 2 * width + column) + row % 2) * COUNT;
    }

    private void turnColumns(float[] ofX, float[] ofY, int first) {
        for (int i = 0, at = first; i < n; i += COUNT, at += height * width * COUNT) {
            FloatVector x = FloatVector.fromArray(F, ofX, i).mul(0.5f);
            FloatVector y = FloatVector.fromArray(F, ofY, i).mul(0.5f);
            FloatVector c = FloatVector.fromArray(F, cos, i);
            FloatVector s = FloatVector.fromArray(F, sin, i);
            x.fma(c, y.mul(s)).intoArray(matrix, at);
            y.mul(c).sub(x.mul(s)).intoArray(matrix, at + 2 * COUNT);
        }
    }

    private void copyColumn(float[] ofZ, int first) {
        for (int i = 0, at = first; i < n; i += COUNT, at += height * width * COUNT) {
            FloatVector.fromArray(F, ofZ, i).intoArray(matrix, at);
        }
    }

    private Action action(float[][] propagator, double seconds) {
        Matrix waiting = free.exp(seconds);
        // The system counts Mz from each pool's size, and the graph from 0.
        double[] empty = new double[width + 1];
        IntStream.range(0, pools.count()).forEach(pool -> empty[pools.longitudinalRow(pool)] = -pools.size(pool));
        empty[width] = 1;
        double[] regrown = waiting.times(empty);
        Action action = new Action(new float[width * width][n], new float[width][]);
        for (int row = 0; row < width; row++) {
            action.constant[row] = propagator[width * width + row].clone();
            for (int between = 0; between < width; between++) {
                addScaled(
                        action.constant[row],
                        (float) (regrown[between] - empty[between]),
                        propagator[between * width + row]);
                for (int column = 0; column < width; column++) {
                    addScaled(
                            action.columns[column * width + row],
                            (float) waiting.get(between, column),
                            propagator[between * width + row]);
                }
            }
        }
        return action;
    }

    /** Factors too small to matter are left out, since they would give subnormal numbers. */
    private void addScaled(float[] sum, float factor, float[] values) {
        for (int lane = 0; lane < n && Math.abs(factor) > 1e-12f; lane++) {
            sum[lane] += factor * values[lane];
        }
    }

    @Override
    public void mix(float[] plus, float[] minus, float[] along, float[] peaks) {
        for (int lane = 0; lane < n; lane += COUNT) {
            split(lane, plus, minus, along);
            multiply(lane * height * width);
            join(lane, plus, minus, along);
        }
        peaks[0] = StateKernels.peak(n, mobile, plus);
        peaks[1] = StateKernels.peak(n, mobile, minus);
        peaks[2] = StateKernels.peak(n, width - 2 * mobile, along);
    }

    /** Twice the parts of Mx and My at k are F(k) + F*(−k) and (F(k) − F*(−k))/i. */
    private void split(int lane, float[] plus, float[] minus, float[] along) {
        for (int pool = 0, from = lane, at = 0; pool < mobile; pool++, from += 2 * n, at += 4 * COUNT) {
            FloatVector a = FloatVector.fromArray(F, plus, from);
            FloatVector b = FloatVector.fromArray(F, minus, from);
            a.add(b).intoArray(before, at);
            b.sub(a).intoArray(before, at + 3 * COUNT);
            a = FloatVector.fromArray(F, plus, from + n);
            b = FloatVector.fromArray(F, minus, from + n);
            a.sub(b).intoArray(before, at + COUNT);
            a.add(b).intoArray(before, at + 2 * COUNT);
        }
        for (int at = 4 * mobile * COUNT, from = lane; at < before.length; at += COUNT, from += n) {
            FloatVector.fromArray(F, along, from).intoArray(before, at);
        }
    }

    private void multiply(int first) {
        for (int out = 0, at = first; out < after.length; out += 4 * COUNT) {
            FloatVector upperRe = FloatVector.broadcast(F, StateKernels.SPECK);
            FloatVector upperIm = upperRe;
            FloatVector lowerRe = upperRe;
            FloatVector lowerIm = upperRe;
            for (int in = 0; in < before.length; in += 2 * COUNT, at += 2 * COUNT) {
                FloatVector re = FloatVector.fromArray(F, before, in);
                FloatVector im = FloatVector.fromArray(F, before, in + COUNT);
                FloatVector upper = FloatVector.fromArray(F, matrix, at);
                FloatVector lower = FloatVector.fromArray(F, matrix, at + COUNT);
                upperRe = upper.fma(re, upperRe);
                upperIm = upper.fma(im, upperIm);
                lowerRe = lower.fma(re, lowerRe);
                lowerIm = lower.fma(im, lowerIm);
            }
            upperRe.intoArray(after, out);
            upperIm.intoArray(after, out + COUNT);
            lowerRe.intoArray(after, out + 2 * COUNT);
            lowerIm.intoArray(after, out + 3 * COUNT);
        }
    }

    private void join(int lane, float[] plus, float[] minus, float[] along) {
        for (int pool = 0, to = lane, at = 0; pool < mobile; pool++, to += 2 * n, at += 4 * COUNT) {
            FloatVector xRe = FloatVector.fromArray(F, after, at);
            FloatVector xIm = FloatVector.fromArray(F, after, at + COUNT);
            FloatVector yRe = FloatVector.fromArray(F, after, at + 2 * COUNT);
            FloatVector yIm = FloatVector.fromArray(F, after, at + 3 * COUNT);
            xRe.sub(yIm).intoArray(plus, to);
            xIm.add(yRe).intoArray(plus, to + n);
            xRe.add(yIm).intoArray(minus, to);
            yRe.sub(xIm).intoArray(minus, to + n);
        }
        for (int at = 4 * mobile * COUNT, to = lane; at < before.length; at += COUNT, to += n) {
            FloatVector.fromArray(F, after, at).intoArray(along, to);
        }
    }

    @Override
    public float[][] recovered() {
        return recovered;
    }

    @Override
    public int prepareCost() {
        return 100 + 3 * width * width;
    }

    @Override
    public int mixCost() {
        return 8 * width + width * height;
    }
}
