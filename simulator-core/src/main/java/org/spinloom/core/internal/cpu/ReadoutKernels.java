package org.spinloom.core.internal.cpu;

import static org.spinloom.core.internal.cpu.Lanes.COUNT;
import static org.spinloom.core.internal.cpu.Lanes.F;
import static org.spinloom.core.internal.cpu.Lanes.I;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorMask;
import jdk.incubator.vector.VectorOperators;
import jdk.incubator.vector.VectorShuffle;
import org.spinloom.core.internal.program.Polynomials;

/** Sums over a tile's spins. A sample leaves two vectors, real and imaginary, and {@link #fold} adds their lanes. */
final class ReadoutKernels {
    private ReadoutKernels() {}

    /** Writes the sums of m, m·z, m·z² and m·z³, and leaves m·z⁴ in m. */
    static void fourSamples(int n, float[] sums, int at, float[] mRe, float[] mIm, float[][] z) {
        float[] zRe = z[0];
        float[] zIm = z[1];
        float[] zzRe = z[2];
        float[] zzIm = z[3];
        FloatVector re0 = FloatVector.zero(F);
        FloatVector im0 = re0;
        FloatVector re1 = re0;
        FloatVector im1 = re0;
        FloatVector re2 = re0;
        FloatVector im2 = re0;
        FloatVector re3 = re0;
        FloatVector im3 = re0;
        for (int i = 0; i < n; i += COUNT) {
            FloatVector re = FloatVector.fromArray(F, mRe, i);
            FloatVector im = FloatVector.fromArray(F, mIm, i);
            FloatVector c = FloatVector.fromArray(F, zRe, i);
            FloatVector s = FloatVector.fromArray(F, zIm, i);
            FloatVector cc = FloatVector.fromArray(F, zzRe, i);
            FloatVector ss = FloatVector.fromArray(F, zzIm, i);
            FloatVector minusIm = im.neg();
            re0 = re0.add(re);
            im0 = im0.add(im);
            re1 = minusIm.fma(s, re.fma(c, re1));
            im1 = im.fma(c, re.fma(s, im1));
            FloatVector nextRe = minusIm.fma(ss, re.mul(cc));
            FloatVector nextIm = im.fma(cc, re.mul(ss));
            minusIm = nextIm.neg();
            re2 = re2.add(nextRe);
            im2 = im2.add(nextIm);
            re3 = minusIm.fma(s, nextRe.fma(c, re3));
            im3 = nextIm.fma(c, nextRe.fma(s, im3));
            minusIm.fma(ss, nextRe.mul(cc)).intoArray(mRe, i);
            nextIm.fma(cc, nextRe.mul(ss)).intoArray(mIm, i);
        }
        re0.intoArray(sums, at);
        im0.intoArray(sums, at + COUNT);
        re1.intoArray(sums, at + 2 * COUNT);
        im1.intoArray(sums, at + 3 * COUNT);
        re2.intoArray(sums, at + 4 * COUNT);
        im2.intoArray(sums, at + 5 * COUNT);
        re3.intoArray(sums, at + 6 * COUNT);
        im3.intoArray(sums, at + 7 * COUNT);
    }

    /** Gives the bits of two calls of {@link #fourSamples} with half the loads and stores. It needs 32 registers. */
    static void eightSamples(int n, float[] sums, int at, float[] mRe, float[] mIm, float[][] z) {
        float[] zRe = z[0];
        float[] zIm = z[1];
        float[] zzRe = z[2];
        float[] zzIm = z[3];
        FloatVector re0 = FloatVector.zero(F);
        FloatVector im0 = re0;
        FloatVector re1 = re0;
        FloatVector im1 = re0;
        FloatVector re2 = re0;
        FloatVector im2 = re0;
        FloatVector re3 = re0;
        FloatVector im3 = re0;
        FloatVector re4 = re0;
        FloatVector im4 = re0;
        FloatVector re5 = re0;
        FloatVector im5 = re0;
        FloatVector re6 = re0;
        FloatVector im6 = re0;
        FloatVector re7 = re0;
        FloatVector im7 = re0;
        for (int i = 0; i < n; i += COUNT) {
            FloatVector re = FloatVector.fromArray(F, mRe, i);
            FloatVector im = FloatVector.fromArray(F, mIm, i);
            FloatVector c = FloatVector.fromArray(F, zRe, i);
            FloatVector s = FloatVector.fromArray(F, zIm, i);
            FloatVector cc = FloatVector.fromArray(F, zzRe, i);
            FloatVector ss = FloatVector.fromArray(F, zzIm, i);
            FloatVector minusS = s.neg();
            FloatVector minusSs = ss.neg();
            re0 = re0.add(re);
            im0 = im0.add(im);
            re1 = im.fma(minusS, re.fma(c, re1));
            im1 = im.fma(c, re.fma(s, im1));
            FloatVector next = im.fma(minusSs, re.mul(cc));
            im = im.fma(cc, re.mul(ss));
            re = next;
            re2 = re2.add(re);
            im2 = im2.add(im);
            re3 = im.fma(minusS, re.fma(c, re3));
            im3 = im.fma(c, re.fma(s, im3));
            next = im.fma(minusSs, re.mul(cc));
            im = im.fma(cc, re.mul(ss));
            re = next;
            re4 = re4.add(re);
            im4 = im4.add(im);
            re5 = im.fma(minusS, re.fma(c, re5));
            im5 = im.fma(c, re.fma(s, im5));
            next = im.fma(minusSs, re.mul(cc));
            im = im.fma(cc, re.mul(ss));
            re = next;
            re6 = re6.add(re);
            im6 = im6.add(im);
            re7 = im.fma(minusS, re.fma(c, re7));
            im7 = im.fma(c, re.fma(s, im7));
            im.fma(minusSs, re.mul(cc)).intoArray(mRe, i);
            im.fma(cc, re.mul(ss)).intoArray(mIm, i);
        }
        re0.intoArray(sums, at);
        im0.intoArray(sums, at + COUNT);
        re1.intoArray(sums, at + 2 * COUNT);
        im1.intoArray(sums, at + 3 * COUNT);
        re2.intoArray(sums, at + 4 * COUNT);
        im2.intoArray(sums, at + 5 * COUNT);
        re3.intoArray(sums, at + 6 * COUNT);
        im3.intoArray(sums, at + 7 * COUNT);
        re4.intoArray(sums, at + 8 * COUNT);
        im4.intoArray(sums, at + 9 * COUNT);
        re5.intoArray(sums, at + 10 * COUNT);
        im5.intoArray(sums, at + 11 * COUNT);
        re6.intoArray(sums, at + 12 * COUNT);
        im6.intoArray(sums, at + 13 * COUNT);
        re7.intoArray(sums, at + 14 * COUNT);
        im7.intoArray(sums, at + 15 * COUNT);
    }

    /** Writes the sum of m·exp(−2πi·turns), for turns from −½ to ½, and multiplies m by the decay of one dwell. */
    static void oneSample(int n, float[] sums, int at, float[] mRe, float[] mIm, float[] turns, float[] decay) {
        FloatVector sumRe = FloatVector.zero(F);
        FloatVector sumIm = sumRe;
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
            s = s.fma(xx, FloatVector.broadcast(F, Polynomials.TURN_SIN1)).mul(x);
            c = c.fma(xx, FloatVector.broadcast(F, 1));
            FloatVector re = FloatVector.fromArray(F, mRe, i);
            FloatVector im = FloatVector.fromArray(F, mIm, i);
            sumRe = im.fma(s, re.fma(c, sumRe));
            sumIm = re.neg().fma(s, im.fma(c, sumIm));
            FloatVector e = FloatVector.fromArray(F, decay, i);
            re.mul(e).intoArray(mRe, i);
            im.mul(e).intoArray(mIm, i);
        }
        sumRe.intoArray(sums, at);
        sumIm.intoArray(sums, at + COUNT);
    }

    /** Replaces the first {@code vectors} floats by the sums of as many vectors, each added in one fixed tree. */
    static void fold(float[] sums, int vectors) {
        int left = Math.ceilDiv(vectors, COUNT) * COUNT;
        for (int distance = 1; distance < COUNT; distance *= 2) {
            left /= 2;
            foldPairs(sums, left, distance);
        }
    }

    /** Merges each pair of vectors into one, by adding the lanes that lie {@code distance} apart. */
    private static void foldPairs(float[] sums, int pairs, int distance) {
        IntVector lanes = IntVector.zero(I).addIndex(1);
        VectorMask<Float> upper =
                lanes.and(distance).compare(VectorOperators.NE, 0).cast(F);
        VectorShuffle<Float> swap =
                lanes.lanewise(VectorOperators.XOR, distance).toShuffle().cast(F);
        for (int i = 0; i < pairs * COUNT; i += COUNT) {
            FloatVector a = FloatVector.fromArray(F, sums, 2 * i);
            FloatVector b = FloatVector.fromArray(F, sums, 2 * i + COUNT);
            a.blend(b, upper).add(b.blend(a, upper).rearrange(swap)).intoArray(sums, i);
        }
    }
}
