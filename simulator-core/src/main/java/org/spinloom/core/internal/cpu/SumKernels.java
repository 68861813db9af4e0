package org.spinloom.core.internal.cpu;

import static org.spinloom.core.internal.cpu.Lanes.COUNT;
import static org.spinloom.core.internal.cpu.Lanes.F;

import jdk.incubator.vector.FloatVector;

/** Sums of rows that start anywhere. */
public final class SumKernels {
    private SumKernels() {}

    /** Adds {@code count} numbers of a row to as many sums. */
    public static void add(int count, float[] sums, int sumsAt, float[] row, int rowAt) {
        int whole = F.loopBound(count);
        for (int i = 0; i < whole; i += COUNT) {
            FloatVector.fromArray(F, sums, sumsAt + i)
                    .add(FloatVector.fromArray(F, row, rowAt + i))
                    .intoArray(sums, sumsAt + i);
        }
        for (int i = whole; i < count; i++) {
            sums[sumsAt + i] += row[rowAt + i];
        }
    }
}
