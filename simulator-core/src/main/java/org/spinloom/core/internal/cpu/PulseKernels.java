package org.spinloom.core.internal.cpu;

import static org.spinloom.core.internal.cpu.Lanes.COUNT;
import static org.spinloom.core.internal.cpu.Lanes.F;

import jdk.incubator.vector.FloatVector;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Polynomials;

/** One step of a pulse; see {@link Layout}. */
final class PulseKernels {
    private PulseKernels() {}

    /** The rows that {@link #rotation} and {@link #loss} write for a step. */
    static final int ROWS = 7;

    private static final int SIN = 3;
    private static final int COS = 4;
    static final int LOSS_1 = 5;
    static final int LOSS_2 = 6;

    /**
     * Writes each spin's rotation vector V, and the factors of Rodrigues' formula: sin|V|/|V| and (1 − cos|V|)/|V|².
     *
     * @param own each spin's rotation vector, or null if the step's field is the same for all
     * @param at where the step starts in the program's table
     */
    static void rotation(
            int n, float[][] step, float[] n0, float[] n1, float @Nullable [][] own, float[] steps, int at) {
        float[] outX = step[0];
        float[] outY = step[1];
        float[] outZ = step[2];
        float[] outSin = step[SIN];
        float[] outCos = step[COS];
        // With these constants, the one formula below passes a spin's own vector through, so the loop needs no branch.
        float[] first = own == null ? n0 : own[0];
        float[] second = own == null ? n1 : own[1];
        float[] third = own == null ? n0 : own[2];
        FloatVector b0x = FloatVector.broadcast(F, steps[at + Layout.STEP_B0]);
        FloatVector minusB0x = FloatVector.broadcast(F, own == null ? -steps[at + Layout.STEP_B0] : 1);
        FloatVector b0y = FloatVector.broadcast(F, steps[at + Layout.STEP_B0 + 1]);
        FloatVector b1x = FloatVector.broadcast(F, steps[at + Layout.STEP_B1]);
        FloatVector minusB1y = FloatVector.broadcast(F, own == null ? -steps[at + Layout.STEP_B1 + 1] : 1);
        float twist = steps[at + Layout.STEP_TWIST];
        for (int i = 0; i < n; i += COUNT) {
            FloatVector mean = FloatVector.fromArray(F, first, i);
            FloatVector slope = FloatVector.fromArray(F, second, i);
            FloatVector vx = mean.fma(minusB1y, slope.fma(b0y, b0x));
            FloatVector vy = mean.fma(b1x, slope.fma(minusB0x, b0y));
            FloatVector vz = FloatVector.fromArray(F, third, i).add(twist);
            vx.intoArray(outX, i);
            vy.intoArray(outY, i);
            vz.intoArray(outZ, i);
            FloatVector vv = vx.fma(vx, vy.fma(vy, vz.mul(vz)));
            FloatVector sin = vv.fma(Polynomials.SIN11, Polynomials.SIN9);
            FloatVector cos = vv.fma(-Polynomials.COS12, -Polynomials.COS10);
            sin = sin.fma(vv, FloatVector.broadcast(F, Polynomials.SIN7));
            cos = cos.fma(vv, FloatVector.broadcast(F, -Polynomials.COS8));
            sin = sin.fma(vv, FloatVector.broadcast(F, Polynomials.SIN5));
            cos = cos.fma(vv, FloatVector.broadcast(F, -Polynomials.COS6));
            sin = sin.fma(vv, FloatVector.broadcast(F, Polynomials.SIN3));
            cos = cos.fma(vv, FloatVector.broadcast(F, -Polynomials.COS4));
            sin.fma(vv, FloatVector.broadcast(F, 1)).intoArray(outSin, i);
            cos.fma(vv, FloatVector.broadcast(F, -Polynomials.COS2)).intoArray(outCos, i);
        }
    }

    /** Writes exp(−rate·seconds) − 1, in a form that is exact for short steps and stable for any. */
    static void loss(int n, float[] out, float[] rate, float seconds) {
        FloatVector minusOne = FloatVector.broadcast(F, -1);
        for (int i = 0; i < n; i += COUNT) {
            FloatVector x = FloatVector.fromArray(F, rate, i).mul(seconds);
            x = x.fma(Polynomials.EXP3, Polynomials.EXP2).mul(x).fma(x, x);
            x.div(minusOne.sub(x)).intoArray(out, i);
        }
    }

    /**
     * Rotates and relaxes the vector unit + change, where unit is 1 on one axis. Keeping the small change apart keeps
     * its precision. Mz relaxes towards {@code target}. The step is added to {@code sink}, which is either the change
     * itself or what {@link #carry} has left over.
     *
     * @param column where the vector's three columns start in {@code change} and {@code sink}
     */
    static void step(int n, float[][] step, float[][] change, float[][] sink, int column, int unitAxis, float target) {
        float[] xs = step[0];
        float[] ys = step[1];
        float[] zs = step[2];
        float[] sines = step[SIN];
        float[] cosines = step[COS];
        float[] losses1 = step[LOSS_1];
        float[] losses2 = step[LOSS_2];
        float[] dx = change[column];
        float[] dy = change[column + 1];
        float[] dz = change[column + 2];
        float[] sinkX = sink[column];
        float[] sinkY = sink[column + 1];
        float[] sinkZ = sink[column + 2];
        float unitX = unitAxis == 0 ? 1 : 0;
        float unitY = unitAxis == 1 ? 1 : 0;
        float unitZ = unitAxis == 2 ? 1 : 0;
        float aboveTarget = unitZ - target;
        for (int i = 0; i < n; i += COUNT) {
            FloatVector vx = FloatVector.fromArray(F, xs, i);
            FloatVector vy = FloatVector.fromArray(F, ys, i);
            FloatVector vz = FloatVector.fromArray(F, zs, i);
            FloatVector z = FloatVector.fromArray(F, dz, i);
            FloatVector mx = FloatVector.fromArray(F, dx, i).add(unitX);
            FloatVector my = FloatVector.fromArray(F, dy, i).add(unitY);
            FloatVector mz = z.add(unitZ);
            FloatVector cx = my.mul(vz).sub(mz.mul(vy));
            FloatVector cy = mz.mul(vx).sub(mx.mul(vz));
            FloatVector cz = mx.mul(vy).sub(my.mul(vx));
            FloatVector sin = FloatVector.fromArray(F, sines, i);
            FloatVector cos = FloatVector.fromArray(F, cosines, i);
            FloatVector rx = cy.mul(vz).sub(cz.mul(vy)).fma(cos, cx.mul(sin));
            FloatVector ry = cz.mul(vx).sub(cx.mul(vz)).fma(cos, cy.mul(sin));
            FloatVector rz = cx.mul(vy).sub(cy.mul(vx)).fma(cos, cz.mul(sin));
            FloatVector loss2 = FloatVector.fromArray(F, losses2, i);
            mx.add(rx).fma(loss2, rx).add(FloatVector.fromArray(F, sinkX, i)).intoArray(sinkX, i);
            my.add(ry).fma(loss2, ry).add(FloatVector.fromArray(F, sinkY, i)).intoArray(sinkY, i);
            z.add(aboveTarget)
                    .add(rz)
                    .fma(FloatVector.fromArray(F, losses1, i), rz)
                    .add(FloatVector.fromArray(F, sinkZ, i))
                    .intoArray(sinkZ, i);
        }
    }

    /** out = base + what a propagator adds to one axis of the state, with one weight for what Mxy causes and one for the rest. */
    static void addBlended(
            int n,
            float[] out,
            float[] base,
            float[][] propagator,
            int axis,
            float[][] state,
            float ofTransverse,
            float ofLongitudinal) {
        float[] byX = propagator[axis];
        float[] byY = propagator[3 + axis];
        float[] byZ = propagator[6 + axis];
        float[] atRest = propagator[9 + axis];
        float[] x = state[0];
        float[] y = state[1];
        float[] z = state[2];
        FloatVector first = FloatVector.broadcast(F, ofTransverse);
        FloatVector second = FloatVector.broadcast(F, ofLongitudinal);
        for (int i = 0; i < n; i += COUNT) {
            FloatVector transverse = FloatVector.fromArray(F, byX, i).mul(FloatVector.fromArray(F, x, i));
            transverse = FloatVector.fromArray(F, byY, i).fma(FloatVector.fromArray(F, y, i), transverse);
            FloatVector longitudinal = FloatVector.fromArray(F, byZ, i)
                    .fma(FloatVector.fromArray(F, z, i), FloatVector.fromArray(F, atRest, i));
            transverse
                    .fma(first, longitudinal.fma(second, FloatVector.fromArray(F, base, i)))
                    .intoArray(out, i);
        }
    }

    /** Moves as much of {@code pending} into {@code total} as float32 can hold, as in Kahan's sum. */
    static void carry(int n, float[] total, float[] pending) {
        for (int i = 0; i < n; i += COUNT) {
            FloatVector before = FloatVector.fromArray(F, total, i);
            FloatVector more = FloatVector.fromArray(F, pending, i);
            FloatVector after = before.add(more);
            after.intoArray(total, i);
            more.sub(after.sub(before)).intoArray(pending, i);
        }
    }
}
