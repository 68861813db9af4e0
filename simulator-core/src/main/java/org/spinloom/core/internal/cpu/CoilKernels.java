package org.spinloom.core.internal.cpu;

import static org.spinloom.core.internal.cpu.Lanes.COUNT;
import static org.spinloom.core.internal.cpu.Lanes.F;

import jdk.incubator.vector.FloatVector;

/** Complex products with the maps of receive coils and transmit channels. */
final class CoilKernels {
    private CoilKernels() {}

    /** out = a·b. */
    static void multiply(int n, float[] outRe, float[] outIm, float[] aRe, float[] aIm, float[] bRe, float[] bIm) {
        for (int i = 0; i < n; i += COUNT) {
            FloatVector re = FloatVector.fromArray(F, aRe, i);
            FloatVector im = FloatVector.fromArray(F, aIm, i);
            FloatVector c = FloatVector.fromArray(F, bRe, i);
            FloatVector s = FloatVector.fromArray(F, bIm, i);
            im.neg().fma(s, re.mul(c)).intoArray(outRe, i);
            im.fma(c, re.mul(s)).intoArray(outIm, i);
        }
    }

    /** Writes the two vectors of Σ m·map, as {@link ReadoutKernels} does for a sample. */
    static void dot(int n, float[] sums, int at, float[] mRe, float[] mIm, float[] mapRe, float[] mapIm) {
        FloatVector reRe = FloatVector.zero(F);
        FloatVector imIm = reRe;
        FloatVector reIm = reRe;
        FloatVector imRe = reRe;
        for (int i = 0; i < n; i += COUNT) {
            FloatVector re = FloatVector.fromArray(F, mRe, i);
            FloatVector im = FloatVector.fromArray(F, mIm, i);
            FloatVector c = FloatVector.fromArray(F, mapRe, i);
            FloatVector s = FloatVector.fromArray(F, mapIm, i);
            reRe = re.fma(c, reRe);
            imIm = im.fma(s, imIm);
            reIm = re.fma(s, reIm);
            imRe = im.fma(c, imRe);
        }
        reRe.sub(imIm).intoArray(sums, at);
        reIm.add(imRe).intoArray(sums, at + COUNT);
    }

    /** out = base + gain·(re + i·im). */
    static void addProduct(
            int n,
            float[] outRe,
            float[] outIm,
            float[] baseRe,
            float[] baseIm,
            float[] gainRe,
            float[] gainIm,
            float re,
            float im) {
        FloatVector c = FloatVector.broadcast(F, re);
        FloatVector s = FloatVector.broadcast(F, im);
        FloatVector minusS = s.neg();
        for (int i = 0; i < n; i += COUNT) {
            FloatVector x = FloatVector.fromArray(F, gainRe, i);
            FloatVector y = FloatVector.fromArray(F, gainIm, i);
            y.fma(minusS, x.fma(c, FloatVector.fromArray(F, baseRe, i))).intoArray(outRe, i);
            y.fma(c, x.fma(s, FloatVector.fromArray(F, baseIm, i))).intoArray(outIm, i);
        }
    }

    /** Replaces the first three of the columns b0x, b0y, b1x and b1y by the rotation vector of {@link Layout}. */
    static void rotation(int n, float[][] b, float[] n0, float[] n1) {
        float[] xs = b[0];
        float[] ys = b[1];
        float[] zs = b[2];
        float[] last = b[3];
        for (int i = 0; i < n; i += COUNT) {
            FloatVector mean = FloatVector.fromArray(F, n0, i);
            FloatVector slope = FloatVector.fromArray(F, n1, i);
            FloatVector b0x = FloatVector.fromArray(F, xs, i);
            FloatVector b0y = FloatVector.fromArray(F, ys, i);
            FloatVector b1x = FloatVector.fromArray(F, zs, i);
            FloatVector b1y = FloatVector.fromArray(F, last, i);
            slope.fma(b0y, b0x).sub(mean.mul(b1y)).intoArray(xs, i);
            mean.fma(b1x, b0y).sub(slope.mul(b0x)).intoArray(ys, i);
            b0x.mul(b1y).sub(b0y.mul(b1x)).add(mean).intoArray(zs, i);
        }
    }
}
