package org.spinloom.core.internal.cpu;

import static org.spinloom.core.internal.cpu.Lanes.COUNT;
import static org.spinloom.core.internal.cpu.Lanes.F;
import static org.spinloom.core.internal.cpu.Lanes.I;
import static org.spinloom.core.internal.cpu.Lanes.ROUNDER;

import jdk.incubator.vector.FloatVector;
import jdk.incubator.vector.IntVector;
import jdk.incubator.vector.VectorOperators;
import org.spinloom.core.internal.program.FixedPoint;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Polynomials;

/** Free precession: exact phases, rotation about z, and decay. */
public final class PhaseKernels {
    private PhaseKernels() {}

    /**
     * out = the fraction, from −½ to ½, of base + times × a row of the phase table without its terms. The products are split
     * as {@link FixedPoint} describes.
     */
    static void turns(int n, float[] out, float[] base, Tile tile, int phase, int times) {
        // One loop for both would run out of registers.
        remainders(n, out, base, tile, phase, times);
        addFixed(n, out, tile, phase, times);
    }

    private static void remainders(int n, float[] out, float[] base, Tile tile, int phase, int times) {
        float[] floats = tile.program.phaseFloats();
        int at = phase * tile.layout.phaseFloats();
        int small = at + Layout.PHASE_REMAINDERS;
        FloatVector kx = FloatVector.broadcast(F, times * floats[at]);
        FloatVector ky = FloatVector.broadcast(F, times * floats[at + 1]);
        FloatVector kz = FloatVector.broadcast(F, times * floats[at + 2]);
        FloatVector t = FloatVector.broadcast(F, times * floats[at + 3]);
        FloatVector smallKx = FloatVector.broadcast(F, times * floats[small]);
        FloatVector smallKy = FloatVector.broadcast(F, times * floats[small + 1]);
        FloatVector smallKz = FloatVector.broadcast(F, times * floats[small + 2]);
        FloatVector smallT = FloatVector.broadcast(F, times * floats[small + 3]);
        float[] x = tile.rest[0];
        float[] y = tile.rest[1];
        float[] z = tile.rest[2];
        float[] f = tile.rest[3];
        float[] smallX = tile.remainders[0];
        float[] smallY = tile.remainders[1];
        float[] smallZ = tile.remainders[2];
        float[] smallF = tile.remainders[3];
        for (int i = 0; i < n; i += COUNT) {
            FloatVector rest = FloatVector.fromArray(F, smallX, i).mul(kx);
            FloatVector more = FloatVector.fromArray(F, x, i).mul(smallKx);
            rest = FloatVector.fromArray(F, smallY, i).fma(ky, rest);
            more = FloatVector.fromArray(F, y, i).fma(smallKy, more);
            rest = FloatVector.fromArray(F, smallZ, i).fma(kz, rest);
            more = FloatVector.fromArray(F, z, i).fma(smallKz, more);
            rest = FloatVector.fromArray(F, smallF, i).fma(t, rest);
            more = FloatVector.fromArray(F, f, i).fma(smallT, more);
            rest.add(more).add(FloatVector.fromArray(F, base, i)).intoArray(out, i);
        }
    }

    private static void addFixed(int n, float[] turns, Tile tile, int phase, int times) {
        int[] ints = tile.program.phaseInts();
        int at = phase * Layout.PHASE_INTS;
        IntVector constant = IntVector.broadcast(I, times * ints[at + Layout.PHASE_CONSTANT]);
        IntVector partX = IntVector.broadcast(I, times * ints[at]);
        IntVector partY = IntVector.broadcast(I, times * ints[at + 1]);
        IntVector partZ = IntVector.broadcast(I, times * ints[at + 2]);
        IntVector partT = IntVector.broadcast(I, times * ints[at + 3]);
        FloatVector unit = FloatVector.broadcast(F, FixedPoint.TURNS_PER_UNIT);
        int[] intX = tile.fixedParts[0];
        int[] intY = tile.fixedParts[1];
        int[] intZ = tile.fixedParts[2];
        int[] intF = tile.fixedParts[3];
        for (int i = 0; i < n; i += COUNT) {
            IntVector exact = IntVector.fromArray(I, intX, i).mul(partX).add(constant);
            exact = IntVector.fromArray(I, intY, i).mul(partY).add(exact);
            exact = IntVector.fromArray(I, intZ, i).mul(partZ).add(exact);
            exact = IntVector.fromArray(I, intF, i).mul(partT).add(exact);
            FloatVector rest = FloatVector.fromArray(F, turns, i);
            rest = rest.sub(rest.add(ROUNDER).sub(ROUNDER));
            FloatVector sum = ((FloatVector) exact.convert(VectorOperators.I2F, 0)).fma(unit, rest);
            sum.sub(sum.add(ROUNDER).sub(ROUNDER)).intoArray(turns, i);
        }
    }

    /** Writes the fraction, from −½ to ½, of a sum. In one loop with its sine, the chain of dependent steps would stall the processor. */
    static void fraction(int n, float[] out, WeightedSum turns) {
        float[] a = turns.columns[0];
        float[] b = turns.columns[1];
        float[] c = turns.columns[2];
        float[] d = turns.columns[3];
        FloatVector wa = FloatVector.broadcast(F, turns.weights[0]);
        FloatVector wb = FloatVector.broadcast(F, turns.weights[1]);
        FloatVector wc = FloatVector.broadcast(F, turns.weights[2]);
        FloatVector wd = FloatVector.broadcast(F, turns.weights[3]);
        for (int i = 0; i < n; i += COUNT) {
            FloatVector sum = FloatVector.fromArray(F, a, i).mul(wa);
            sum = FloatVector.fromArray(F, b, i).fma(wb, sum);
            sum = FloatVector.fromArray(F, c, i).fma(wc, sum);
            sum = FloatVector.fromArray(F, d, i).fma(wd, sum);
            sum.sub(sum.add(ROUNDER).sub(ROUNDER)).intoArray(out, i);
        }
    }

    /** Drops the whole turns. */
    static void wrap(int n, float[] turns) {
        for (int i = 0; i < n; i += COUNT) {
            FloatVector x = FloatVector.fromArray(F, turns, i);
            x.sub(x.add(ROUNDER).sub(ROUNDER)).intoArray(turns, i);
        }
    }

    /** out = in·amplitude·exp(−2πi·turns), to float32's precision, for turns from −½ to ½. The output may be the input. */
    public static void turn(
            int n, float[] outRe, float[] outIm, float[] inRe, float[] inIm, float[] amplitude, float[] turns) {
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
            FloatVector factorRe = c.mul(qRe).sub(s.mul(qIm));
            FloatVector factorIm = s.fma(qRe, c.mul(qIm));
            FloatVector re = FloatVector.fromArray(F, inRe, i);
            FloatVector im = FloatVector.fromArray(F, inIm, i);
            re.fma(factorRe, im.mul(factorIm).neg()).intoArray(outRe, i);
            re.fma(factorIm, im.mul(factorRe)).intoArray(outIm, i);
        }
    }

    /** out = in·exp(−rate·seconds). A decay below 2⁻⁶⁰ gives 0, which keeps slow denormal numbers away. */
    public static void decay(int n, float[] out, float[] in, float[] rate, float seconds) {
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
