package org.spinloom.core.internal.cpu;

import static org.spinloom.core.internal.cpu.Lanes.COUNT;
import static org.spinloom.core.internal.cpu.Lanes.F;
import static org.spinloom.core.internal.cpu.Lanes.I;
import static org.spinloom.core.internal.cpu.Lanes.ROUNDER;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import org.spinloom.core.internal.program.Fixed;
import org.spinloom.core.internal.program.Polynomials;

/** Free precession: exact phases, rotation about z, and decay. */
final class PhaseKernels {
    private PhaseKernels() {}

    /** Adds the product of a weight and a spin feature, each split as {@link Fixed} describes. */
    static void addProduct(
            int n,
            int[] exact,
            float[] rest,
            int part,
            float value,
            float remainder,
            int[] parts,
            float[] values,
            float[] remainders) {
        FloatVector wholeWeight = FloatVector.broadcast(F, value);
        FloatVector smallWeight = FloatVector.broadcast(F, remainder);
        for (int i = 0; i < n; i += COUNT) {
            IntVector.fromArray(I, parts, i)
                    .mul(part)
                    .add(IntVector.fromArray(I, exact, i))
                    .intoArray(exact, i);
            FloatVector sum =
                    FloatVector.fromArray(F, remainders, i).fma(wholeWeight, FloatVector.fromArray(F, rest, i));
            FloatVector.fromArray(F, values, i).fma(smallWeight, sum).intoArray(rest, i);
        }
    }

    /** turns = the fraction, from −½ to ½, of turns + exact·2⁻³². */
    static void join(int n, float[] turns, int[] exact) {
        FloatVector unit = FloatVector.broadcast(F, Fixed.TURNS_PER_UNIT);
        for (int i = 0; i < n; i += COUNT) {
            FloatVector rest = FloatVector.fromArray(F, turns, i);
            rest = rest.sub(rest.add(ROUNDER).sub(ROUNDER));
            FloatVector sum =
                    ((FloatVector) IntVector.fromArray(I, exact, i).convert(VectorOperators.I2F, 0)).fma(unit, rest);
            sum.sub(sum.add(ROUNDER).sub(ROUNDER)).intoArray(turns, i);
        }
    }

    /** Drops the whole turns. */
    static void wrap(int n, float[] turns) {
        for (int i = 0; i < n; i += COUNT) {
            FloatVector x = FloatVector.fromArray(F, turns, i);
            x.sub(x.add(ROUNDER).sub(ROUNDER)).intoArray(turns, i);
        }
    }

    /** re + i·im = amplitude·exp(−2πi·turns), to float32's precision, for turns from −½ to ½. */
    static void phasor(int n, float[] re, float[] im, float[] amplitude, float[] turns) {
        FloatVector one = FloatVector.broadcast(F, 1);
        for (int i = 0; i < n; i += COUNT) {
            FloatVector quarters = FloatVector.fromArray(F, turns, i).mul(-4);
            FloatVector q = quarters.add(ROUNDER).sub(ROUNDER);
            FloatVector x = quarters.sub(q).mul((float) (Math.PI / 2));
            FloatVector xx = x.mul(x);
            FloatVector s =
                    xx.fma(Polynomials.SIN9, Polynomials.SIN7).fma(xx, FloatVector.broadcast(F, Polynomials.SIN5));
            s = s.fma(xx, FloatVector.broadcast(F, Polynomials.SIN3)).mul(xx).fma(x, x);
            FloatVector c =
                    xx.fma(Polynomials.COS10, Polynomials.COS8).fma(xx, FloatVector.broadcast(F, Polynomials.COS6));
            c = c.fma(xx, FloatVector.broadcast(F, Polynomials.COS4));
            c = c.fma(xx, FloatVector.broadcast(F, Polynomials.COS2)).fma(xx, one);
            // For q from −2 to 2, i^q = (1 − |q|) + i·q·(2 − |q|).
            FloatVector a = FloatVector.fromArray(F, amplitude, i);
            FloatVector even = one.sub(q.abs());
            FloatVector qRe = even.mul(a);
            FloatVector qIm = even.fma(q, q).mul(a);
            c.mul(qRe).sub(s.mul(qIm)).intoArray(re, i);
            s.fma(qRe, c.mul(qIm)).intoArray(im, i);
        }
    }

    /** out = a·b for complex columns. The output may be an input. */
    static void multiply(int n, float[] outRe, float[] outIm, float[] aRe, float[] aIm, float[] bRe, float[] bIm) {
        for (int i = 0; i < n; i += COUNT) {
            FloatVector ar = FloatVector.fromArray(F, aRe, i);
            FloatVector ai = FloatVector.fromArray(F, aIm, i);
            FloatVector br = FloatVector.fromArray(F, bRe, i);
            FloatVector bi = FloatVector.fromArray(F, bIm, i);
            ar.fma(br, ai.mul(bi).neg()).intoArray(outRe, i);
            ar.fma(bi, ai.mul(br)).intoArray(outIm, i);
        }
    }

    /** out = in·exp(−rate·seconds). A decay below 2⁻⁶⁰ gives 0, which keeps slow denormal numbers away. */
    static void decay(int n, float[] out, float[] in, float[] rate, float seconds) {
        float doublings = (float) (-seconds / Math.log(2));
        for (int i = 0; i < n; i += COUNT) {
            FloatVector y = FloatVector.fromArray(F, rate, i).mul(doublings);
            y = y.blend(-127f, y.lt(-60f));
            FloatVector shifted = y.add(ROUNDER);
            FloatVector x = y.sub(shifted.sub(ROUNDER)).mul(Polynomials.LN2);
            FloatVector p =
                    x.fma(Polynomials.EXP7, Polynomials.EXP6).fma(x, FloatVector.broadcast(F, Polynomials.EXP5));
            p = p.fma(x, FloatVector.broadcast(F, Polynomials.EXP4)).fma(x, FloatVector.broadcast(F, Polynomials.EXP3));
            p = p.fma(x, FloatVector.broadcast(F, Polynomials.EXP2)).mul(x).fma(x, x);
            // The low bits of the shifted number hold the exponent.
            FloatVector power = shifted.reinterpretAsInts()
                    .add(127)
                    .lanewise(VectorOperators.LSHL, 23)
                    .reinterpretAsFloats();
            FloatVector scaled = FloatVector.fromArray(F, in, i).mul(power);
            scaled.fma(p, scaled).intoArray(out, i);
        }
    }
}
