package org.spinloom.core.internal.cpu;

import static org.spinloom.core.internal.cpu.Lanes.COUNT;
import static org.spinloom.core.internal.cpu.Lanes.F;

import java.util.Arrays;
import jdk.incubator.vector.FloatVector;

/** The products of the pools' propagators. */
final class PoolKernels {
    private PoolKernels() {}

    /** out = base + Σ a[at + j·stride]·b[first + j] for j below 3. */
    static void addThreeProducts(
            int n, float[] out, float[] base, float[][] a, int at, int stride, float[][] b, int first) {
        float[] a0 = a[at];
        float[] a1 = a[at + stride];
        float[] a2 = a[at + 2 * stride];
        float[] b0 = b[first];
        float[] b1 = b[first + 1];
        float[] b2 = b[first + 2];
        for (int i = 0; i < n; i += COUNT) {
            FloatVector sum = FloatVector.fromArray(F, base, i);
            sum = FloatVector.fromArray(F, a0, i).fma(FloatVector.fromArray(F, b0, i), sum);
            sum = FloatVector.fromArray(F, a1, i).fma(FloatVector.fromArray(F, b1, i), sum);
            FloatVector.fromArray(F, a2, i)
                    .fma(FloatVector.fromArray(F, b2, i), sum)
                    .intoArray(out, i);
        }
    }

    /** sum += a·b. */
    static void addProduct(int n, float[] sum, float[] a, float[] b) {
        for (int i = 0; i < n; i += COUNT) {
            FloatVector.fromArray(F, a, i)
                    .fma(FloatVector.fromArray(F, b, i), FloatVector.fromArray(F, sum, i))
                    .intoArray(sum, i);
        }
    }

    /** out = Σ weights[term] × that row of a table. The last terms are the smallest, and come first so that they are not rounded away. */
    static void weightedSum(float[] out, float[] table, int at, float[] weights, int terms) {
        int n = out.length;
        Arrays.fill(out, 0);
        int term = terms;
        for (; term >= 4; term -= 4) {
            addFourRows(out, table, at + (term - 4) * n, weights, term - 4);
        }
        for (; term > 0; term--) {
            FloatVector weight = FloatVector.broadcast(F, weights[term - 1]);
            for (int i = 0; i < n; i += COUNT) {
                FloatVector.fromArray(F, table, at + (term - 1) * n + i)
                        .fma(weight, FloatVector.fromArray(F, out, i))
                        .intoArray(out, i);
            }
        }
    }

    private static void addFourRows(float[] out, float[] table, int at, float[] weights, int first) {
        int n = out.length;
        FloatVector w0 = FloatVector.broadcast(F, weights[first]);
        FloatVector w1 = FloatVector.broadcast(F, weights[first + 1]);
        FloatVector w2 = FloatVector.broadcast(F, weights[first + 2]);
        FloatVector w3 = FloatVector.broadcast(F, weights[first + 3]);
        for (int i = 0; i < n; i += COUNT) {
            FloatVector sum = FloatVector.fromArray(F, table, at + 3 * n + i).fma(w3, FloatVector.fromArray(F, out, i));
            sum = FloatVector.fromArray(F, table, at + 2 * n + i).fma(w2, sum);
            sum = FloatVector.fromArray(F, table, at + n + i).fma(w1, sum);
            FloatVector.fromArray(F, table, at + i).fma(w0, sum).intoArray(out, i);
        }
    }
}
