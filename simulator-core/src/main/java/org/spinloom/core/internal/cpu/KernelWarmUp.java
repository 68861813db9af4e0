package org.spinloom.core.internal.cpu;

import java.util.List;
import org.spinloom.core.internal.program.SamplePattern;

/** Calls the usual kernels on a few numbers, often enough for Java to compile them. Until then they are a hundred times slower. */
public final class KernelWarmUp {
    private static final int CALLS = 400;

    private KernelWarmUp() {}

    /** Starts on another thread, so that the kernels are ready when the inputs have been read. */
    public static void start() {
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()) {
            Thread.ofPlatform().name("spinloom-warm-up").daemon().start(KernelWarmUp::run);
        }
    }

    static void run() {
        int n = 2 * Lanes.COUNT;
        float[][] rows = Tile.rows(2 * SamplePattern.NODE_GROUP);
        float[] a = rows[0];
        float[] b = rows[1];
        WeightedSum sum = new WeightedSum();
        sum.gather(n, a, 0, rows, 0);
        SamplePattern pattern = new SamplePattern(0, SamplePattern.NODE_GROUP, 1, n, a, a, new int[0]);
        List<Runnable> kernels = List.of(
                () -> PulseKernels.step(n, rows, rows, rows, 0, 2, 1),
                () -> PulseKernels.rotation(n, rows, a, b, null, a, 0),
                () -> PhaseKernels.turn(n, a, b, a, b, a, b),
                () -> PhaseKernels.decay(n, a, a, b, 0),
                () -> PatternKernels.oneStart(n, a, 0, rows, rows),
                () -> PatternKernels.toCosAndSin(n, a, b),
                () -> PatternKernels.interpolate(a, b, 0, pattern, a),
                () -> PatternKernels.slightDecay(n, a, b, 0),
                () -> PhaseKernels.fraction(n, a, sum),
                () -> ReadoutKernels.fold(a, Lanes.COUNT),
                () -> CoilKernels.multiply(n, a, b, a, b, a, b),
                () -> PulseKernels.loss(n, a, b, 0),
                () -> sum.sum(n, a, b),
                () -> Lanes.addScaled(n, a, a, 0, b));
        for (Runnable kernel : kernels) {
            for (int call = 0; call < CALLS; call++) {
                kernel.run();
            }
        }
    }
}
