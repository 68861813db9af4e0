package org.spinloom.gpu.internal.kernel;

import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_FLOATS;
import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_INTS;
import static org.spinloom.gpu.internal.code.Expr.num;

import java.util.List;
import java.util.function.Function;
import org.spinloom.core.internal.program.Cohort;
import org.spinloom.core.internal.program.Extras;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.gpu.internal.code.Buffer;
import org.spinloom.gpu.internal.code.Code;
import org.spinloom.gpu.internal.code.Expr;
import org.spinloom.gpu.internal.kernel.Maths.Complex;

/** The stage that interprets operations. All work-items take the same branches. */
final class Evolution {
    /** The fields of the current operation; see {@link Tables}. */
    record Operation(Expr kind, Expr phase, Expr a, Expr b, Expr c) {}

    private Evolution() {}

    static void write(SpinCode spin) {
        Code code = spin.code;
        Expr first = Param.FIRST.read(code);
        Expr end = code.let("end", first.plus(Param.COUNT.read(code)));
        for (int axis = 0; spin.features.states() && axis < 3; axis++) {
            code.set(spin.state.get(axis), spin.constant(num(Cohort.FLOAT_COLUMNS + axis)));
        }
        code.when(first.above(num(0)), () -> {
            for (int column = 0; column < spin.state.size(); column++) {
                code.set(spin.state.get(column), spin.load(num(column)));
            }
        });
        code.loop("op", first, end, index -> {
            Expr at = code.let("at", index.times(Op.SIZE));
            Operation op = new Operation(
                    code.let("kind", PROGRAM_INTS.at(at)),
                    code.let("phase", PROGRAM_INTS.at(at.plus(Op.PHASE))),
                    code.let("a", PROGRAM_INTS.at(at.plus(Op.A))),
                    code.let("b", PROGRAM_INTS.at(at.plus(Op.B))),
                    code.let("c", PROGRAM_INTS.at(at.plus(Op.C))));
            code.comment("Free precession, up to a pulse or to a readout's first sample.");
            code.when(op.kind.below(num(Op.READ_FREE + 1)), () -> precess(spin, op));
            code.comment("What several readouts share.");
            code.when(op.kind.is(Tables.SHARE_UNIFORM), () -> shareUniform(spin, op));
            code.when(op.kind.is(Tables.SHARE_FREE), () -> shareFree(spin, op));
            Pulses.write(spin, op);
            if (spin.layout.moves()) {
                code.comment("A new stretch of the motion.");
                code.when(op.kind.is(Op.LOCATE), () -> Locating.write(spin, op));
            }
            if (spin.layout.extras().fieldColumns() > 0) {
                code.comment("The maps' values from now on.");
                code.when(op.kind.is(Op.FIELDS), () -> blend(spin, op));
            }
            if (spin.layout.extras().walks()) {
                code.comment("A step of diffusion.");
                code.when(op.kind.is(Op.WALK), () -> Walking.write(spin, op));
            }
            if (spin.features.states()) {
                code.comment("The state, for the history.");
                code.when(op.kind.is(Op.RECORD), () -> record(spin, op));
            }
            if (spin.features.resets()) {
                code.comment("Inflow: flagged spins return to equilibrium.");
                code.when(op.kind.is(Op.RESET), () -> {
                    Expr kept = code.let("kept", spin.constant(op.a));
                    spin.state.subList(0, 3).forEach(m -> code.set(m, m.times(kept)));
                });
            }
        });
        for (int column = 0; column < spin.state.size(); column++) {
            spin.store(num(column), spin.state.get(column));
        }
    }

    private static void precess(SpinCode spin, Operation op) {
        Code code = spin.code;
        Expr floats = spin.floatsOf(op.phase);
        Complex m = transverse(spin, op, floats);
        code.when(op.kind.above(num(Op.PRECESS)), () -> {
            Expr density = code.let("density", spin.constant(num(Cohort.DENSITY)));
            Complex start =
                    new Complex(code.let("startRe", density.times(m.re())), code.let("startIm", density.times(m.im())));
            if (spin.layout.extras().coils() == 0) {
                spin.store(op.a, start.re());
                spin.store(op.a.plus(1), start.im());
            } else {
                code.loop("coil", num(0), num(spin.layout.extras().coils()), coil -> {
                    Expr column = code.let("column", coil.plus(coil));
                    Complex seen = Maths.multiply(code, "seen", start, spin.field("sensitivity", column));
                    spin.store(op.a.plus(column), seen.re());
                    spin.store(op.a.plus(column).plus(1), seen.im());
                });
            }
        });
        code.when(op.kind.is(Op.PRECESS), () -> {
            code.set(spin.state.get(0), m.re());
            code.set(spin.state.get(1), m.im());
            Expr seconds = PROGRAM_FLOATS.at(floats.plus(Layout.RECORD_TIME));
            code.set(spin.state.get(2), Maths.decay(code, spin.state.get(2), spin.r1, seconds));
            if (spin.layout.weights() > 0) {
                code.set(spin.drift(), num(0f));
            }
        });
    }

    private static Complex transverse(SpinCode spin, Operation op, Expr floats) {
        Complex factor = spin.evolution(spin.layout.weights() > 0 ? spin.drift() : num(0f), op.phase, floats, 1);
        return Maths.multiply(spin.code, "now", new Complex(spin.state.get(0), spin.state.get(1)), factor);
    }

    private static void record(SpinCode spin, Operation op) {
        Expr floats = spin.floatsOf(op.phase);
        Complex m = transverse(spin, op, floats);
        List<Expr> state = List.of(
                m.re(),
                m.im(),
                Maths.decay(spin.code, spin.state.get(2), spin.r1, PROGRAM_FLOATS.at(floats.plus(Layout.RECORD_TIME))));
        Expr history = Param.HISTORY_AT.read(spin.code);
        for (int axis = 0; axis < 3; axis++) {
            spin.code.store(Buffer.OUT, history.plus(spin.index(op.a.times(3).plus(axis))), state.get(axis));
        }
    }

    private static void blend(SpinCode spin, Operation op) {
        Code code = spin.code;
        Extras extras = spin.layout.extras();
        spin.bank(op.phase);
        Expr at = code.let("weightsAt", Param.STATIONS_AT.read(code).plus(op.a));
        Function<Expr, Expr> blended = column -> {
            Expr first = code.let("knot", op.b.plus(column));
            Expr middle = code.let("middle", spin.constant(first.plus(op.c)));
            return middle.plus(PROGRAM_FLOATS.at(at).times(spin.constant(first).minus(middle)))
                    .plus(PROGRAM_FLOATS
                            .at(at.plus(1))
                            .times(spin.constant(first.plus(op.c.times(2))).minus(middle)));
        };
        if (extras.shiftAt() > 0) {
            code.loop(
                    "field",
                    num(0),
                    num(extras.shiftAt()),
                    column -> spin.store(spin.fieldColumn(column), blended.apply(column)));
        }
        if (extras.shifts()) {
            code.set(spin.state.getLast(), blended.apply(num(extras.shiftAt())));
        }
    }

    private static void shareUniform(SpinCode spin, Operation op) {
        Expr floats = spin.floatsOf(op.phase);
        Complex one = spin.evolution(num(0f), op.phase, floats, 1);
        spin.store(op.a, one.re());
        spin.store(op.a.plus(1), one.im());
        Complex group = spin.evolution(num(0f), op.phase, floats, Tables.UNIFORM_SAMPLES);
        spin.store(op.a.plus(2), group.re());
        spin.store(op.a.plus(3), group.im());
    }

    private static void shareFree(SpinCode spin, Operation op) {
        Expr row = Param.ROWS_AT.read(spin.code).plus(op.b.times(spin.layout.sampleFloats()));
        spin.store(op.a, Maths.decay(spin.code, num(1f), spin.r2, PROGRAM_FLOATS.at(row.plus(Layout.SAMPLE_TIME))));
        for (int term = 0; term < spin.layout.weights(); term++) {
            spin.store(op.a.plus(1 + term), spin.weighted(term));
        }
    }
}
