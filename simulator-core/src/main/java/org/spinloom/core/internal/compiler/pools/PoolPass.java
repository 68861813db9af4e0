package org.spinloom.core.internal.compiler.pools;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.Program;

/**
 * Rewrites the free precession, readouts and snapshots of a program for spins with pools. Without RF, a spin's own phase turns all its
 * pools alike, and the rest is one matrix for all spins. So a readout is taken once for each pool with the phase alone, and the host weighs
 * its samples by what has become of that pool since the state last changed.
 */
public final class PoolPass {
    private record Timing(double firstSeconds, double dwellSeconds, int samples) {}

    private final Program program;
    private final PoolSystem pools;
    private final PoolMatrices matrices;
    private final Map<Timing, List<Op>> shown = new HashMap<>();
    private final List<Op> ops = new ArrayList<>();

    private PoolPass(Program program, PoolSystem pools) {
        this.program = program;
        this.pools = pools;
        matrices = new PoolMatrices(pools, 0, program.parameters().length);
    }

    /** Each instant of the history becomes one for each pool. */
    public static Program apply(Program program, PoolSystem pools) {
        PoolPass pass = new PoolPass(program, pools);
        program.ops().forEach(pass::rewrite);
        float[] more = pass.matrices.parameters();
        float[] parameters = Arrays.copyOf(program.parameters(), program.parameters().length + more.length);
        System.arraycopy(more, 0, parameters, program.parameters().length, more.length);
        return program.withOps(
                pass.ops,
                parameters,
                DoubleStream.of(program.snapshotTurns())
                        .flatMap(turns -> DoubleStream.generate(() -> turns).limit(pools.count()))
                        .toArray());
    }

    private void rewrite(Op op) {
        switch (op) {
            case Op.Precess(int phase) -> {
                ops.add(new Op.TurnPools(phase));
                ops.addAll(matrices.waiting(seconds(phase)));
            }
            case Op.Snapshot(int phase, int instant) -> {
                for (int pool = 0; pool < pools.count(); pool++) {
                    ops.add(matrices.show(pool, seconds(phase), -1));
                    ops.add(new Op.Snapshot(phase, instant * pools.count() + pool));
                }
            }
            case Op.ReadEven read ->
                read(read, new Timing(seconds(read.phase()), seconds(read.stepPhase()), read.samples()));
            case Op.ReadFree read -> {
                int lastRow = read.firstRow() + read.samples() - 1;
                double length = program.sampleRows()[lastRow * program.layout().sampleFloats() + Layout.SAMPLE_TIME];
                read(read, new Timing(seconds(read.phase()), length / Math.max(1, read.samples() - 1), read.samples()));
            }
            default -> ops.add(op);
        }
    }

    /** Returns the time of a row of the phase table. Its fixed-point part and its remainder are exact to 1e-12 s. */
    private double seconds(int phase) {
        int at = phase * program.layout().phaseFloats() + Layout.PHASE_TIME;
        long rough = Math.round(program.phaseFloats()[at] * 0x1p16);
        long exact = rough + (program.phaseInts()[phase * Layout.PHASE_INTS + Layout.PHASE_TIME] - (int) rough);
        return (double) exact * 0x1p-16 + program.phaseFloats()[at + Layout.PHASE_REMAINDERS];
    }

    private void read(Op read, Timing timing) {
        for (Op show : shown.computeIfAbsent(timing, this::showEach)) {
            ops.add(show);
            ops.add(read);
        }
    }

    private List<Op> showEach(Timing timing) {
        List<Op> shows = new ArrayList<>();
        for (int pool = 0; pool < pools.count(); pool++) {
            if (pools.transverseRow(pool) >= 0) {
                shows.add(matrices.show(pool, 0, matrices.place(weights(pool, timing))));
            }
        }
        return shows;
    }

    /** Returns the Mxy of all pools together at each sample, had one pool started with an Mxy of 1. */
    private double[] weights(int pool, Timing timing) {
        double[] state = new double[pools.width() + 1];
        state[pools.transverseRow(pool)] = 1;
        double[] weights = new double[2 * timing.samples];
        for (int sample = 0; sample < timing.samples; sample++) {
            state = matrices.after(sample == 0 ? timing.firstSeconds : timing.dwellSeconds)
                    .times(state);
            for (int row = 0; row < 2 * pools.mobile(); row++) {
                weights[2 * sample + row % 2] += state[row];
            }
        }
        return weights;
    }
}
