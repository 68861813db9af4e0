package org.spinloom.core.internal.cpu;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorSpecies;

/**
 * The vector shape, and linear operations on columns of {@code n} floats, where n is a multiple of {@link #COUNT}.
 *
 * <p>Every kernel of this package is one small loop from arrays to arrays. No vector crosses a call, where the JIT
 * compiler might box it. They use only correctly rounded operations, so interpreted and compiled code give the same
 * bits; {@code reduceLanes}, {@code SIN} and {@code EXP} do not.
 */
final class Lanes {
    static final VectorSpecies<Float> F = FloatVector.SPECIES_PREFERRED;
    static final VectorSpecies<Integer> I = IntVector.SPECIES_PREFERRED;
    static final int COUNT = F.length();

    /** AVX-512 and Arm have 32 vector registers, and AVX2 has 16. */
    static final boolean MANY_REGISTERS = COUNT >= 16 || "aarch64".equals(System.getProperty("os.arch"));

    /** Adding and then subtracting this rounds a float below 2²² to the nearest integer. */
    static final float ROUNDER = 0x1.8p23f;

    private Lanes() {}

    /** out = base + a·x. */
    static void addScaled(int n, float[] out, float[] base, float a, float[] x) {
        FloatVector va = FloatVector.broadcast(F, a);
        for (int i = 0; i < n; i += COUNT) {
            FloatVector.fromArray(F, x, i)
                    .fma(va, FloatVector.fromArray(F, base, i))
                    .intoArray(out, i);
        }
    }

    /** out = base + a·x + b·y. */
    static void addTwoScaled(int n, float[] out, float[] base, float a, float[] x, float b, float[] y) {
        FloatVector va = FloatVector.broadcast(F, a);
        FloatVector vb = FloatVector.broadcast(F, b);
        for (int i = 0; i < n; i += COUNT) {
            FloatVector first = FloatVector.fromArray(F, x, i).fma(va, FloatVector.fromArray(F, base, i));
            FloatVector.fromArray(F, y, i).fma(vb, first).intoArray(out, i);
        }
    }

    /** out = base + Σ a[j]·b[j] over three pairs of columns, where {@code a} is read with a stride of 3 from {@code at}. */
    static void addProducts(int n, float[] out, float[] base, float[][] a, int at, float[][] b) {
        float[] a0 = a[at];
        float[] a1 = a[at + 3];
        float[] a2 = a[at + 6];
        float[] b0 = b[0];
        float[] b1 = b[1];
        float[] b2 = b[2];
        for (int i = 0; i < n; i += COUNT) {
            FloatVector sum = FloatVector.fromArray(F, base, i);
            sum = FloatVector.fromArray(F, a0, i).fma(FloatVector.fromArray(F, b0, i), sum);
            sum = FloatVector.fromArray(F, a1, i).fma(FloatVector.fromArray(F, b1, i), sum);
            sum = FloatVector.fromArray(F, a2, i).fma(FloatVector.fromArray(F, b2, i), sum);
            sum.intoArray(out, i);
        }
    }
}
