package org.spinloom.core.internal.cpu;

import static org.spinloom.core.internal.cpu.Lanes.COUNT;
import static org.spinloom.core.internal.cpu.Lanes.F;
import static org.spinloom.core.internal.cpu.Lanes.I;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import org.spinloom.core.internal.program.FixedPoint;
import org.spinloom.core.internal.program.Polynomials;
import org.spinloom.core.internal.program.SamplePattern;

/** The work of a {@link SamplePattern}: factors at its nodes, their sums with kept starts, and the samples between the nodes. */
final class PatternKernels {
    private PatternKernels() {}

    /** Writes exp(−rate·seconds), where that exponent is within {@link SamplePattern#MAX_DECAY}. */
    static void slightDecay(int n, float[] out, float[] rate, float seconds) {
        FloatVector one = FloatVector.broadcast(F, 1);
        for (int i = 0; i < n; i += COUNT) {
            FloatVector u = FloatVector.fromArray(F, rate, i).mul(-seconds);
            FloatVector decay =
                    u.fma(Polynomials.EXP5, Polynomials.EXP4).fma(u, FloatVector.broadcast(F, Polynomials.EXP3));
            decay.fma(u, FloatVector.broadcast(F, Polynomials.EXP2))
                    .fma(u, one)
                    .fma(u, one)
                    .intoArray(out, i);
        }
    }

    /** Replaces amplitudes, and turns from −½ to ½, by the amplitude times the cosine and the sine of 2π·turns. */
    static void toCosAndSin(int n, float[] amplitudes, float[] turns) {
        FloatVector one = FloatVector.broadcast(F, 1);
        for (int i = 0; i < n; i += COUNT) {
            FloatVector x = FloatVector.fromArray(F, turns, i);

            FloatVector xx = x.mul(x);
            FloatVector s = xx.fma(Polynomials.TURN_SIN11, Polynomials.TURN_SIN9);
            FloatVector c = xx.fma(Polynomials.TURN_COS10, Polynomials.TURN_COS8);
            s = s.fma(xx, FloatVector.broadcast(F, Polynomials.TURN_SIN7));
            c = c.fma(xx, FloatVector.broadcast(F, Polynomials.TURN_COS6));
            s = s.fma(xx, FloatVector.broadcast(F, Polynomials.TURN_SIN5));
            c = c.fma(xx, FloatVector.broadcast(F, Polynomials.TURN_COS4));
            s = s.fma(xx, FloatVector.broadcast(F, Polynomials.TURN_SIN3));
            c = c.fma(xx, FloatVector.broadcast(F, Polynomials.TURN_COS2));
            FloatVector amplitude = FloatVector.fromArray(F, amplitudes, i);
            s.fma(xx, FloatVector.broadcast(F, Polynomials.TURN_SIN1))
                    .mul(x.mul(amplitude))
                    .intoArray(turns, i);
            c.fma(xx, one).mul(amplitude).intoArray(amplitudes, i);
        }
    }

    /** Writes the sums of a·(cos − i·sin) at four nodes, as {@link ReadoutKernels} does for samples. */
    static void oneStart(int n, float[] sums, int at, float[][] factors, float[][] a) {
        float[] aRe = a[0];
        float[] aIm = a[1];
        float[] cos0 = factors[0];
        float[] sin0 = factors[1];
        float[] cos1 = factors[2];
        float[] sin1 = factors[3];
        float[] cos2 = factors[4];
        float[] sin2 = factors[5];
        float[] cos3 = factors[6];
        float[] sin3 = factors[7];
        FloatVector aRe0 = FloatVector.zero(F);
        FloatVector aIm0 = aRe0;
        FloatVector aRe1 = aRe0;
        FloatVector aIm1 = aRe0;
        FloatVector aRe2 = aRe0;
        FloatVector aIm2 = aRe0;
        FloatVector aRe3 = aRe0;
        FloatVector aIm3 = aRe0;
        for (int i = 0; i < n; i += COUNT) {
            FloatVector ax = FloatVector.fromArray(F, aRe, i);
            FloatVector ay = FloatVector.fromArray(F, aIm, i);
            FloatVector aMinus = ax.neg();
            FloatVector c = FloatVector.fromArray(F, cos0, i);
            FloatVector s = FloatVector.fromArray(F, sin0, i);
            aRe0 = ay.fma(s, ax.fma(c, aRe0));
            aIm0 = aMinus.fma(s, ay.fma(c, aIm0));
            c = FloatVector.fromArray(F, cos1, i);
            s = FloatVector.fromArray(F, sin1, i);
            aRe1 = ay.fma(s, ax.fma(c, aRe1));
            aIm1 = aMinus.fma(s, ay.fma(c, aIm1));
            c = FloatVector.fromArray(F, cos2, i);
            s = FloatVector.fromArray(F, sin2, i);
            aRe2 = ay.fma(s, ax.fma(c, aRe2));
            aIm2 = aMinus.fma(s, ay.fma(c, aIm2));
            c = FloatVector.fromArray(F, cos3, i);
            s = FloatVector.fromArray(F, sin3, i);
            aRe3 = ay.fma(s, ax.fma(c, aRe3));
            aIm3 = aMinus.fma(s, ay.fma(c, aIm3));
        }
        aRe0.intoArray(sums, at);
        aIm0.intoArray(sums, at + COUNT);
        aRe1.intoArray(sums, at + 2 * COUNT);
        aIm1.intoArray(sums, at + 3 * COUNT);
        aRe2.intoArray(sums, at + 4 * COUNT);
        aIm2.intoArray(sums, at + 5 * COUNT);
        aRe3.intoArray(sums, at + 6 * COUNT);
        aIm3.intoArray(sums, at + 7 * COUNT);
    }

    /** Gives the bits of two calls of {@link #oneStart} with fewer loads. It needs 32 registers. */
    static void twoStarts(int n, float[] sums, int at, float[][] factors, float[][] a, float[][] b) {
        float[] aRe = a[0];
        float[] aIm = a[1];
        float[] bRe = b[0];
        float[] bIm = b[1];
        float[] cos0 = factors[0];
        float[] sin0 = factors[1];
        float[] cos1 = factors[2];
        float[] sin1 = factors[3];
        float[] cos2 = factors[4];
        float[] sin2 = factors[5];
        float[] cos3 = factors[6];
        float[] sin3 = factors[7];
        FloatVector aRe0 = FloatVector.zero(F);
        FloatVector aIm0 = aRe0;
        FloatVector aRe1 = aRe0;
        FloatVector aIm1 = aRe0;
        FloatVector aRe2 = aRe0;
        FloatVector aIm2 = aRe0;
        FloatVector aRe3 = aRe0;
        FloatVector aIm3 = aRe0;
        FloatVector bRe0 = aRe0;
        FloatVector bIm0 = aRe0;
        FloatVector bRe1 = aRe0;
        FloatVector bIm1 = aRe0;
        FloatVector bRe2 = aRe0;
        FloatVector bIm2 = aRe0;
        FloatVector bRe3 = aRe0;
        FloatVector bIm3 = aRe0;
        for (int i = 0; i < n; i += COUNT) {
            FloatVector ax = FloatVector.fromArray(F, aRe, i);
            FloatVector ay = FloatVector.fromArray(F, aIm, i);
            FloatVector aMinus = ax.neg();
            FloatVector bx = FloatVector.fromArray(F, bRe, i);
            FloatVector by = FloatVector.fromArray(F, bIm, i);
            FloatVector bMinus = bx.neg();
            FloatVector c = FloatVector.fromArray(F, cos0, i);
            FloatVector s = FloatVector.fromArray(F, sin0, i);
            aRe0 = ay.fma(s, ax.fma(c, aRe0));
            aIm0 = aMinus.fma(s, ay.fma(c, aIm0));
            bRe0 = by.fma(s, bx.fma(c, bRe0));
            bIm0 = bMinus.fma(s, by.fma(c, bIm0));
            c = FloatVector.fromArray(F, cos1, i);
            s = FloatVector.fromArray(F, sin1, i);
            aRe1 = ay.fma(s, ax.fma(c, aRe1));
            aIm1 = aMinus.fma(s, ay.fma(c, aIm1));
            bRe1 = by.fma(s, bx.fma(c, bRe1));
            bIm1 = bMinus.fma(s, by.fma(c, bIm1));
            c = FloatVector.fromArray(F, cos2, i);
            s = FloatVector.fromArray(F, sin2, i);
            aRe2 = ay.fma(s, ax.fma(c, aRe2));
            aIm2 = aMinus.fma(s, ay.fma(c, aIm2));
            bRe2 = by.fma(s, bx.fma(c, bRe2));
            bIm2 = bMinus.fma(s, by.fma(c, bIm2));
            c = FloatVector.fromArray(F, cos3, i);
            s = FloatVector.fromArray(F, sin3, i);
            aRe3 = ay.fma(s, ax.fma(c, aRe3));
            aIm3 = aMinus.fma(s, ay.fma(c, aIm3));
            bRe3 = by.fma(s, bx.fma(c, bRe3));
            bIm3 = bMinus.fma(s, by.fma(c, bIm3));
        }
        aRe0.intoArray(sums, at);
        aIm0.intoArray(sums, at + COUNT);
        aRe1.intoArray(sums, at + 2 * COUNT);
        aIm1.intoArray(sums, at + 3 * COUNT);
        aRe2.intoArray(sums, at + 4 * COUNT);
        aIm2.intoArray(sums, at + 5 * COUNT);
        aRe3.intoArray(sums, at + 6 * COUNT);
        aIm3.intoArray(sums, at + 7 * COUNT);
        bRe0.intoArray(sums, at + 8 * COUNT);
        bIm0.intoArray(sums, at + 9 * COUNT);
        bRe1.intoArray(sums, at + 10 * COUNT);
        bIm1.intoArray(sums, at + 11 * COUNT);
        bRe2.intoArray(sums, at + 12 * COUNT);
        bIm2.intoArray(sums, at + 13 * COUNT);
        bRe3.intoArray(sums, at + 14 * COUNT);
        bIm3.intoArray(sums, at + 15 * COUNT);
    }

    /** Writes the turns of a patch's centre, given in grains, at each sample. */
    static void centreTurns(int padded, float[] turns, int[] ofGrains, int[] centre) {
        for (int i = 0; i < padded; i += COUNT) {
            IntVector exact = IntVector.fromArray(I, ofGrains, i).mul(centre[0]);
            exact = IntVector.fromArray(I, ofGrains, padded + i).mul(centre[1]).add(exact);
            exact = IntVector.fromArray(I, ofGrains, 2 * padded + i)
                    .mul(centre[2])
                    .add(exact);
            exact = IntVector.fromArray(I, ofGrains, 3 * padded + i)
                    .mul(centre[3])
                    .add(exact);
            ((FloatVector) exact.convert(VectorOperators.I2F, 0))
                    .mul(FixedPoint.TURNS_PER_UNIT)
                    .intoArray(turns, i);
        }
    }

    /** Writes one vector of samples, from sums at the nodes whose real and imaginary parts alternate. */
    static void interpolate(float[] re, float[] im, int sample, SamplePattern pattern, float[] sums) {
        float[] weights = pattern.weights();
        int padded = pattern.paddedSamples();
        int nodes = pattern.nodes() * pattern.ends();
        FloatVector re0 = FloatVector.zero(F);
        FloatVector im0 = re0;
        FloatVector re1 = re0;
        FloatVector im1 = re0;
        for (int node = 0; node < nodes; node += 2) {
            FloatVector first = FloatVector.fromArray(F, weights, node * padded + sample);
            FloatVector second = FloatVector.fromArray(F, weights, (node + 1) * padded + sample);
            re0 = first.fma(FloatVector.broadcast(F, sums[2 * node]), re0);
            im0 = first.fma(FloatVector.broadcast(F, sums[2 * node + 1]), im0);
            re1 = second.fma(FloatVector.broadcast(F, sums[2 * node + 2]), re1);
            im1 = second.fma(FloatVector.broadcast(F, sums[2 * node + 3]), im1);
        }
        re0.add(re1).intoArray(re, sample);
        im0.add(im1).intoArray(im, sample);
    }
}
