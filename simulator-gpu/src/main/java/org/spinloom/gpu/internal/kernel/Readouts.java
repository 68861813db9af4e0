package org.spinloom.gpu.internal.kernel;

import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_FLOATS;
import static org.spinloom.gpu.internal.code.Buffer.SPIN_FLOATS;
import static org.spinloom.gpu.internal.code.Buffer.WORK;
import static org.spinloom.gpu.internal.code.Expr.num;

import java.util.ArrayList;
import java.util.List;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.gpu.internal.code.Code;
import org.spinloom.gpu.internal.code.Expr;
import org.spinloom.gpu.internal.kernel.Maths.Complex;

/** The stages that take every sample from every spin. */
final class Readouts {
    private final Task task;
    private final Code code;
    private final Expr pitch;
    private final Expr start;
    private final Expr shared;
    private final Expr skip;

    Readouts(Task task) {
        this.task = task;
        code = task.code;
        pitch = task.pitch;
        start = code.let("start", pitch.times(task.field(Tables.TASK_START)));
        shared = code.let("shared", pitch.times(task.field(Tables.TASK_SHARED)));
        skip = code.let("skip", task.field(Tables.TASK_SKIP));
    }

    void even() {
        List<Expr.Variable> sums = task.newSums(Tables.EVEN_SAMPLES);
        task.forEachSpin(spin -> {
            Complex first = task.load("first", start, 0, spin);
            Complex z = task.load("z", shared, 0, spin);
            Complex leap = task.load("leap", shared, 2, spin);
            Expr.Variable re = code.let("leaptRe", first.re());
            Expr.Variable im = code.let("leaptIm", first.im());
            code.loop("leaps", num(0), skip, _ -> {
                Complex next = Maths.multiply(code, "next", new Complex(re, im), leap);
                code.set(re, next.re());
                code.set(im, next.im());
            });
            // Stepping by z⁴ keeps the chain of dependent products short.
            Complex zz = Maths.square(code, "z2", z);
            List<Complex> powers = List.of(z, zz, Maths.multiply(code, "z3", zz, z), Maths.square(code, "z4", zz));
            Complex m = new Complex(re, im);
            for (int sample = 0; sample < Tables.EVEN_SAMPLES; sample += 4) {
                m = sample == 0 ? m : Maths.multiply(code, "m" + sample, m, powers.get(3));
                code.add(sums.get(2 * sample), m.re());
                code.add(sums.get(2 * sample + 1), m.im());
                for (int i = 1; i < 4; i++) {
                    task.addProduct(sums, sample + i, m, powers.get(i - 1));
                }
            }
        });
        task.store(sums, task.field(Tables.TASK_SUMS));
    }

    void free(KernelVariant variant) {
        Layout layout = variant.layout();
        Expr rows = code.let("rows", Param.ROWS_AT.read(code).plus(skip.times(layout.sampleFloats())));
        List<Expr.Variable> sums = task.newSums(Tables.FREE_SAMPLES);
        task.forEachSpin(spin -> {
            List<Expr> factors = new ArrayList<>();
            for (String name : SpinCode.REST_NAMES) {
                factors.add(code.let(
                        name,
                        SPIN_FLOATS.lanes(spin.plus(pitch.times(variant.constantRow(Column.REST) + factors.size())))));
            }
            for (int term = 0; term < layout.terms().size(); term++) {
                factors.add(code.let(
                        "term", WORK.lanes(shared.plus(pitch.times(1 + term)).plus(spin))));
            }
            Expr r2 = layout.changingTissue().contains(Column.R2)
                    ? WORK.lanes(
                            shared.plus(pitch.times(1 + layout.terms().size())).plus(spin))
                    : SPIN_FLOATS.lanes(spin.plus(pitch.times(variant.constantRow(Column.R2))));
            Expr decay = Maths.decay(code, num(1f), r2, PROGRAM_FLOATS.at(rows.plus(Layout.SAMPLE_TIME)));
            Expr dwellDecay = code.let("dwellDecay", WORK.lanes(shared.plus(spin)));
            Complex m = task.load("first", start, 0, spin);
            for (int sample = 0; sample < Tables.FREE_SAMPLES; sample++) {
                Expr factor = sample == 0 ? decay : dwellDecay;
                m = new Complex(code.let("mRe", m.re().times(factor)), code.let("mIm", m.im().times(factor)));
                Expr row = rows.plus(sample * layout.sampleFloats());
                Expr forward = code.let("turns", Maths.weighted(row, factors, 0));
                task.addProduct(
                        sums,
                        sample,
                        m,
                        Maths.quickTurn(
                                code, code.let("back", Maths.nearest(forward).minus(forward))));
            }
        });
        task.store(sums, task.field(Tables.TASK_SUMS));
    }
}
