package org.spinloom.core.internal.cpu;

import static org.spinloom.core.internal.cpu.Lanes.COUNT;
import static org.spinloom.core.internal.cpu.Lanes.F;

import jdk.incubator.vector.FloatVector;

/** The step of an extended phase graph with ideal pulses (Weigel 2015, doi:10.1002/jmri.24619). Each order holds {@link #TISSUES} numbers. */
public final class OrderKernels {
    public static final int TISSUES = 16;

    private OrderKernels() {}

    /**
     * Relaxes and turns the states up to an order, and then tips them about x. The part of My at k is (F(k) − F*(−k))/2i.
     *
     * @param f the real and imaginary parts of F, which has order 0 at {@code origin}
     * @param z those of Z, from order 0 on
     * @param kept exp(−t/T1) and exp(−t/T2)
     * @param turn the cosine and sine of the angle by which F turns
     * @param flip those of the flip angle
     */
    public static void step(
            int orders, float[][] f, int origin, float[][] z, float[][] kept, float[] turn, float[] flip) {
        float[] fRe = f[0];
        float[] fIm = f[1];
        float[] zRe = z[0];
        float[] zIm = z[1];
        FloatVector cos = FloatVector.broadcast(F, flip[0]);
        FloatVector sin = FloatVector.broadcast(F, flip[1]);
        FloatVector halfVersine = FloatVector.broadcast(F, (flip[0] - 1) / 2);
        FloatVector minusHalfSin = FloatVector.broadcast(F, -flip[1] / 2);
        for (int lane = 0; lane < TISSUES; lane += COUNT) {
            FloatVector e1 = FloatVector.fromArray(F, kept[0], lane);
            FloatVector e2 = FloatVector.fromArray(F, kept[1], lane);
            FloatVector c = e2.mul(turn[0]);
            FloatVector s = e2.mul(turn[1]);
            FloatVector minusS = s.neg();
            FloatVector regrown = e1.neg().add(1);
            for (int order = 0; order <= orders; order++) {
                int along = order * TISSUES + lane;
                int plus = (origin + order) * TISSUES + lane;
                int minus = (origin - order) * TISSUES + lane;
                FloatVector re = FloatVector.fromArray(F, fRe, plus);
                FloatVector im = FloatVector.fromArray(F, fIm, plus);
                FloatVector aRe = im.fma(minusS, re.mul(c));
                FloatVector aIm = im.fma(c, re.mul(s));
                re = FloatVector.fromArray(F, fRe, minus);
                im = FloatVector.fromArray(F, fIm, minus);
                FloatVector bRe = im.fma(minusS, re.mul(c));
                FloatVector bIm = im.fma(c, re.mul(s));
                re = FloatVector.fromArray(F, zRe, along).fma(e1, regrown);
                im = FloatVector.fromArray(F, zIm, along).mul(e1);
                regrown = FloatVector.zero(F);
                FloatVector twiceYRe = aIm.add(bIm);
                FloatVector twiceYIm = bRe.sub(aRe);
                FloatVector changeRe = twiceYRe.fma(halfVersine, re.mul(sin));
                FloatVector changeIm = twiceYIm.fma(halfVersine, im.mul(sin));
                twiceYRe.fma(minusHalfSin, re.mul(cos)).intoArray(zRe, along);
                twiceYIm.fma(minusHalfSin, im.mul(cos)).intoArray(zIm, along);
                aRe.sub(changeIm).intoArray(fRe, plus);
                aIm.add(changeRe).intoArray(fIm, plus);
                bRe.add(changeIm).intoArray(fRe, minus);
                bIm.add(changeRe).intoArray(fIm, minus);
            }
        }
    }
}
