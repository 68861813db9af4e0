package org.spinloom.gpu.internal.check;

import java.util.function.IntFunction;
import org.spinloom.gpu.internal.worker.Work;

/** One input for a kernel, with the float64 answer that was worked out without it. */
public final class Trial {
    public final String label;
    /** The work for a work-group size. */
    public final IntFunction<Work> work;
    /** NaN where the output is padding. */
    public final double[] expected;

    public final double allowed;
    /** Describes the input behind an element of the output. */
    final IntFunction<String> input;

    Trial(String label, IntFunction<Work> work, double[] expected, double allowed, IntFunction<String> input) {
        this.label = label;
        this.work = work;
        this.expected = expected;
        this.allowed = allowed;
        this.input = input;
    }

    /** Returns the first element that is wrong, or −1. */
    int firstWrong(float[] out) {
        for (int i = 0; i < expected.length; i++) {
            if (!Double.isNaN(expected[i]) && !(i < out.length && Math.abs(out[i] - expected[i]) <= allowed)) {
                return i;
            }
        }
        return -1;
    }
}
