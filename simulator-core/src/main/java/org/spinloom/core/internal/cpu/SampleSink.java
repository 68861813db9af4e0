package org.spinloom.core.internal.cpu;

import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.program.Program;

/** Adds a tile's samples to the signal, with the weights that {@link Op.ShowPools} gave last. */
final class SampleSink {
    private final SignalSum sum;
    private final float[] parameters;
    int weightsAt = -1;

    SampleSink(SignalSum sum, Program program) {
        this.sum = sum;
        parameters = program.parameters();
    }

    /** Real and imaginary parts alternate. */
    void add(int firstSample, int count, float[] parts) {
        sum.add(firstSample, count, parts, 0, parameters, weightsAt);
    }
}
