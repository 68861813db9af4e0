package org.spinloom.core.internal.cpu;

import static org.spinloom.core.internal.cpu.Lanes.COUNT;
import static org.spinloom.core.internal.cpu.Lanes.F;

import jdk.incubator.vector.FloatVector;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Polynomials;

/** One step of a pulse; see {@link Layout}. */
final class PulseKernels {
    /** The columns of a rotation: its vector V, then sin|V|/|V| and (1 − cos|V|)/|V|². */
    static final int ROTATION_COLUMNS = 5;

    private PulseKernels() {}

    static void rotation(int n, float[][] out, float[] n0, float[] n1, float[] steps, int at) {
        float[] outX = out[0];
        float[] outY = out[1];
        float[] outZ = out[2];
        float[] outSin = out[3];
        float[] outCos = out[4];
        float b0x = steps[at + Layout.STEP_B0];
        float b0y = steps[at + Layout.STEP_B0 + 1];
        FloatVector b1x = FloatVector.broadcast(F, steps[at + Layout.STEP_B1]);
        FloatVector minusB1y = FloatVector.broadcast(F, -steps[at + Layout.STEP_B1 + 1]);
        float twist = steps[at + Layout.STEP_TWIST];
        for (int i = 0; i < n; i += COUNT) {
            FloatVector mean = FloatVector.fromArray(F, n0, i);
            FloatVector slope = FloatVector.fromArray(F, n1, i);
            FloatVector x = mean.fma(minusB1y, slope.fma(b0y, b0x));
            FloatVector y = mean.fma(b1x, slope.fma(-b0x, b0y));
            FloatVector z = mean.add(twist);
            x.intoArray(outX, i);
            y.intoArray(outY, i);
            z.intoArray(outZ, i);
            x.fma(x, y.fma(y, z.mul(z))).intoArray(outSin, i);
        }
        rodrigues(n, outSin, outCos);
    }

    /** Turns squared angles in {@code sin} into the two factors of Rodrigues' formula. */
    private static void rodrigues(int n, float[] sin, float[] cos) {
        for (int i = 0; i < n; i += COUNT) {
            FloatVector xx = FloatVector.fromArray(F, sin, i);
            FloatVector s = xx.fma(Polynomials.SIN11, Polynomials.SIN9);
            FloatVector c = xx.fma(-Polynomials.COS12, -Polynomials.COS10);
            s = s.fma(xx, FloatVector.broadcast(F, Polynomials.SIN7));
            c = c.fma(xx, FloatVector.broadcast(F, -Polynomials.COS8));
            s = s.fma(xx, FloatVector.broadcast(F, Polynomials.SIN5));
            c = c.fma(xx, FloatVector.broadcast(F, -Polynomials.COS6));
            s = s.fma(xx, FloatVector.broadcast(F, Polynomials.SIN3));
            c = c.fma(xx, FloatVector.broadcast(F, -Polynomials.COS4));
            s.fma(xx, FloatVector.broadcast(F, 1)).intoArray(sin, i);
            c.fma(xx, FloatVector.broadcast(F, -Polynomials.COS2)).intoArray(cos, i);
        }
    }

    /** out = exp(−rate·seconds) − 1, in a form that is exact for short steps and stable for any. */
    static void loss(int n, float[] out, float[] rate, float seconds) {
        FloatVector minusOne = FloatVector.broadcast(F, -1);
        for (int i = 0; i < n; i += COUNT) {
            FloatVector x = FloatVector.fromArray(F, rate, i).mul(seconds);
            FloatVector grown = x.fma(Polynomials.EXP3, Polynomials.EXP2).mul(x).fma(x, x);
            grown.div(minusOne.sub(grown)).intoArray(out, i);
        }
    }

    /**
     * Rotates and relaxes the vector unit + change, where unit is 1 on one axis. Keeping the small change apart keeps
     * its precision. Mz relaxes towards {@code target}. The step is added to {@code sink}, which is either the change
     * itself or what {@link #carry} has left over.
     */
    static void turn(
            int n,
            float[][] change,
            float[][] sink,
            int at,
            int unitAxis,
            float target,
            float[][] rotation,
            float[] loss1,
            float[] loss2) {
        float[] dx = change[at];
        float[] dy = change[at + 1];
        float[] dz = change[at + 2];
        float[] sinkX = sink[at];
        float[] sinkY = sink[at + 1];
        float[] sinkZ = sink[at + 2];
        float[] vxs = rotation[0];
        float[] vys = rotation[1];
        float[] vzs = rotation[2];
        float[] sins = rotation[3];
        float[] coss = rotation[4];
        float unitX = unitAxis == 0 ? 1 : 0;
        float unitY = unitAxis == 1 ? 1 : 0;
        float unitZ = unitAxis == 2 ? 1 : 0;
        float aboveTarget = unitZ - target;
        for (int i = 0; i < n; i += COUNT) {
            FloatVector x = FloatVector.fromArray(F, dx, i);
            FloatVector y = FloatVector.fromArray(F, dy, i);
            FloatVector z = FloatVector.fromArray(F, dz, i);
            FloatVector mx = x.add(unitX);
            FloatVector my = y.add(unitY);
            FloatVector mz = z.add(unitZ);
            FloatVector vx = FloatVector.fromArray(F, vxs, i);
            FloatVector vy = FloatVector.fromArray(F, vys, i);
            FloatVector vz = FloatVector.fromArray(F, vzs, i);
            FloatVector cx = my.mul(vz).sub(mz.mul(vy));
            FloatVector cy = mz.mul(vx).sub(mx.mul(vz));
            FloatVector cz = mx.mul(vy).sub(my.mul(vx));
            FloatVector sin = FloatVector.fromArray(F, sins, i);
            FloatVector cos = FloatVector.fromArray(F, coss, i);
            FloatVector rx = cy.mul(vz).sub(cz.mul(vy)).fma(cos, cx.mul(sin));
            FloatVector ry = cz.mul(vx).sub(cx.mul(vz)).fma(cos, cy.mul(sin));
            FloatVector rz = cx.mul(vy).sub(cy.mul(vx)).fma(cos, cz.mul(sin));
            FloatVector transverse = FloatVector.fromArray(F, loss2, i);
            mx.add(rx)
                    .fma(transverse, rx)
                    .add(FloatVector.fromArray(F, sinkX, i))
                    .intoArray(sinkX, i);
            my.add(ry)
                    .fma(transverse, ry)
                    .add(FloatVector.fromArray(F, sinkY, i))
                    .intoArray(sinkY, i);
            z.add(aboveTarget)
                    .add(rz)
                    .fma(FloatVector.fromArray(F, loss1, i), rz)
                    .add(FloatVector.fromArray(F, sinkZ, i))
                    .intoArray(sinkZ, i);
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
