package org.spinloom.core.internal.graph;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorSpecies;

/** What a pulse does to the states of many lanes. A state's array has the real parts of {@code n} lanes, and then the imaginary parts. */
final class StateKernels {

    static final VectorSpecies<Float> F = FloatVector.SPECIES_PREFERRED;
    static final int COUNT = F.length();

    /** Is added to each state at each pulse. Without it, lanes that fade would come to hold subnormal numbers, which are very slow. */
    static final float SPECK = 1e-11f;

    private StateKernels() {}

    static int padded(int count) {
        return Math.ceilDiv(count, COUNT) * COUNT;
    }

    /**
     * Makes one row of the matrix that takes M through a free time and then a pulse. The matrix has nine vectors for each vector of
     * lanes, and its columns for Mx and My are halved, as {@link #mix} needs them.
     *
     * @param re with {@code im}, the factor of Mxy in the free time
     * @param kept the share of Mz's distance from equilibrium that is left after it
     * @param recovered gets what recovery adds to this row's component
     */
    static void combine(
            int n,
            float[] matrix,
            int row,
            float[][] propagator,
            float[] re,
            float[] im,
            float[] kept,
            float[] recovered) {
        float[] ofX = propagator[row];
        float[] ofY = propagator[3 + row];
        float[] ofZ = propagator[6 + row];
        float[] constant = propagator[9 + row];
        for (int i = 0; i < n; i += COUNT) {
            FloatVector x = FloatVector.fromArray(F, ofX, i).mul(0.5f);
            FloatVector y = FloatVector.fromArray(F, ofY, i).mul(0.5f);
            FloatVector z = FloatVector.fromArray(F, ofZ, i);
            FloatVector c = FloatVector.fromArray(F, re, i);
            FloatVector s = FloatVector.fromArray(F, im, i);
            FloatVector e = FloatVector.fromArray(F, kept, i);
            int at = 9 * i + 3 * row * COUNT;
            x.fma(c, y.mul(s)).intoArray(matrix, at);
            y.mul(c).sub(x.mul(s)).intoArray(matrix, at + COUNT);
            z.mul(e).intoArray(matrix, at + 2 * COUNT);
            z.fma(e.neg().add(1), FloatVector.fromArray(F, constant, i)).intoArray(recovered, i);
        }
    }

    /**
     * Mixes F(k), F(−k) and Z(k) in place, and writes the largest squared magnitude of each to {@code peaks}. The parts of Mx and My
     * at k are (F(k) + F*(−k))/2 and (F(k) − F*(−k))/2i, and the matrix acts on those as on real numbers.
     */
    static void mix(int n, float[] matrix, float[] plus, float[] minus, float[] along, float[] peaks) {
        // The bits of floats that are not negative sort as they do, and the larger of two ints is one instruction.
        IntVector plusPeak = IntVector.zero(IntVector.SPECIES_PREFERRED);
        IntVector minusPeak = plusPeak;
        IntVector alongPeak = plusPeak;
        FloatVector speck = FloatVector.broadcast(F, SPECK);
        for (int i = 0, at = 0; i < n; i += COUNT, at += 9 * COUNT) {
            FloatVector a = FloatVector.fromArray(F, plus, i);
            FloatVector b = FloatVector.fromArray(F, minus, i);
            FloatVector xRe = a.add(b);
            FloatVector yIm = b.sub(a);
            a = FloatVector.fromArray(F, plus, n + i);
            b = FloatVector.fromArray(F, minus, n + i);
            FloatVector xIm = a.sub(b);
            FloatVector yRe = a.add(b);
            FloatVector zRe = FloatVector.fromArray(F, along, i);
            FloatVector zIm = FloatVector.fromArray(F, along, n + i);

            FloatVector m = FloatVector.fromArray(F, matrix, at + 6 * COUNT);
            a = m.fma(xRe, speck);
            b = m.fma(xIm, speck);
            m = FloatVector.fromArray(F, matrix, at + 7 * COUNT);
            a = m.fma(yRe, a);
            b = m.fma(yIm, b);
            m = FloatVector.fromArray(F, matrix, at + 8 * COUNT);
            a = m.fma(zRe, a);
            b = m.fma(zIm, b);
            a.intoArray(along, i);
            b.intoArray(along, n + i);
            alongPeak = a.fma(a, b.mul(b)).reinterpretAsInts().max(alongPeak);

            m = FloatVector.fromArray(F, matrix, at);
            a = m.fma(xRe, speck);
            b = m.fma(xIm, speck);
            m = FloatVector.fromArray(F, matrix, at + 3 * COUNT);
            xRe = m.mul(xRe);
            xIm = m.mul(xIm);
            m = FloatVector.fromArray(F, matrix, at + COUNT);
            a = m.fma(yRe, a);
            b = m.fma(yIm, b);
            m = FloatVector.fromArray(F, matrix, at + 4 * COUNT);
            yRe = m.fma(yRe, xRe);
            yIm = m.fma(yIm, xIm);
            m = FloatVector.fromArray(F, matrix, at + 2 * COUNT);
            xRe = m.fma(zRe, a);
            xIm = m.fma(zIm, b);
            m = FloatVector.fromArray(F, matrix, at + 5 * COUNT);
            yRe = m.fma(zRe, yRe);
            yIm = m.fma(zIm, yIm);

            a = xRe.sub(yIm);
            b = xIm.add(yRe);
            a.intoArray(plus, i);
            b.intoArray(plus, n + i);
            plusPeak = a.fma(a, b.mul(b)).reinterpretAsInts().max(plusPeak);
            a = xRe.add(yIm);
            b = yRe.sub(xIm);
            a.intoArray(minus, i);
            b.intoArray(minus, n + i);
            minusPeak = a.fma(a, b.mul(b)).reinterpretAsInts().max(minusPeak);
        }
        peaks[0] = Float.intBitsToFloat(plusPeak.reduceLanes(VectorOperators.MAX));
        peaks[1] = Float.intBitsToFloat(minusPeak.reduceLanes(VectorOperators.MAX));
        peaks[2] = Float.intBitsToFloat(alongPeak.reduceLanes(VectorOperators.MAX));
    }

    /** Returns the largest sum, over some rows, of a lane's squared magnitudes. */
    static float peak(int n, int rows, float[] state) {
        IntVector peak = IntVector.zero(IntVector.SPECIES_PREFERRED);
        for (int i = 0; i < n; i += COUNT) {
            FloatVector sum = FloatVector.zero(F);
            for (int at = i; at < 2 * n * rows; at += n) {
                FloatVector part = FloatVector.fromArray(F, state, at);
                sum = part.fma(part, sum);
            }
            peak = sum.reinterpretAsInts().max(peak);
        }
        return Float.intBitsToFloat(peak.reduceLanes(VectorOperators.MAX));
    }

    /** Multiplies all parts of a state by a real factor for each lane. */
    static void scale(int n, float[] state, float[] factors) {
        for (int i = 0; i < n; i += COUNT) {
            FloatVector factor = FloatVector.fromArray(F, factors, i);
            for (int at = i; at < state.length; at += n) {
                FloatVector.fromArray(F, state, at).mul(factor).intoArray(state, at);
            }
        }
    }
}
