package org.spinloom.gpu.internal.kernel;

import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_FLOATS;
import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_INTS;
import static org.spinloom.gpu.internal.code.Expr.num;

import java.util.List;
import java.util.function.Function;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.SampledColumns;
import org.spinloom.gpu.internal.code.Buffer;
import org.spinloom.gpu.internal.code.Code;
import org.spinloom.gpu.internal.code.Expr;
import org.spinloom.gpu.internal.kernel.Maths.Complex;

/** The stage that interprets instructions. All work-items take the same branches. */
final class Evolution {
    /** The fields of the current instruction; see {@link Tables}. */
    record Instruction(Expr kind, Expr phase, Expr a, Expr b, Expr c) {}

    private Evolution() {}

    static void write(SpinCode spin, int lanes) {
        Code code = spin.code;
        Expr first = Param.FIRST.read(code);
        Expr end = code.let("end", first.plus(Param.COUNT.read(code)));
        for (int row = 0; spin.layout.exchangesStates() && row < spin.state.size(); row++) {
            code.set(spin.state.get(row), spin.constant(spin.layout.state(), row));
        }
        List<Expr.Variable> registers = spin.allRegisters();
        code.when(first.above(num(0)), () -> {
            for (int row = 0; row < registers.size(); row++) {
                code.set(registers.get(row), spin.load(num(row)));
            }
        });
        code.loop("op", first, end, index -> {
            Expr at = code.let("at", index.times(Tables.INSTRUCTION_INTS));
            Instruction op = new Instruction(
                    code.let("kind", PROGRAM_INTS.at(at)),
                    code.let("phase", PROGRAM_INTS.at(at.plus(1))),
                    code.let("a", PROGRAM_INTS.at(at.plus(2))),
                    code.let("b", PROGRAM_INTS.at(at.plus(3))),
                    code.let("c", PROGRAM_INTS.at(at.plus(4))));
            code.comment("Free precession, up to a pulse or to a readout's first sample.");
            code.when(op.kind.below(num(Tables.START_READOUT + 1)), () -> precess(spin, op));
            code.comment("What several readouts share.");
            code.when(op.kind.is(Tables.SHARE_EVEN), () -> shareEven(spin, op));
            code.when(op.kind.is(Tables.SHARE_FREE), () -> shareFree(spin, op));
            if (spin.variant.shortCuts()) {
                code.when(op.kind.is(Tables.FACTORS), () -> Patterns.factors(spin, op));
            }
            if (spin.layout.pools().isPresent()) {
                Exchange.write(spin, op, lanes);
            } else {
                Pulses.write(spin, op, lanes);
            }
            if (spin.layout.moves()) {
                code.comment("A new stretch of the motion.");
                code.when(op.kind.is(Tables.LOCATE), () -> Locating.write(spin, op));
            }
            for (int i = 0; i < spin.layout.sampled().size(); i++) {
                SampledColumns sampled = spin.layout.sampled().get(i);
                code.comment("New values from " + sampled.samples().name() + ".");
                code.when(op.kind.is(Tables.INTERPOLATE + i), () -> interpolate(spin, op, sampled));
            }
            if (spin.isInRegisters(Column.WALKED)) {
                code.comment("A step of diffusion.");
                code.when(op.kind.is(Tables.WALK), () -> Walking.write(spin, op));
            }
            if (spin.layout.exchangesStates()) {
                code.comment("The state, for the history.");
                code.when(op.kind.is(Tables.SNAPSHOT), () -> snapshot(spin, op));
            }
            if (spin.variant.resets()) {
                code.comment("Inflow: flagged spins return to equilibrium.");
                code.when(op.kind.is(Tables.RESET), () -> {
                    Expr kept = code.let("kept", spin.given(op.a));
                    spin.state.forEach(m -> code.set(m, m.times(kept)));
                    if (spin.layout.pools().isPresent()) {
                        Exchange.reset(spin, kept);
                    }
                });
            }
        });
        for (int row = 0; row < registers.size(); row++) {
            spin.store(num(row), registers.get(row));
        }
    }

    private static void precess(SpinCode spin, Instruction op) {
        Code code = spin.code;
        Expr floats = spin.floatsOf(op.phase);
        Complex m = transverse(spin, op, floats);
        code.when(op.kind.above(num(Tables.PRECESS)), () -> {
            Expr density = spin.tissue(Column.DENSITY);
            Complex start =
                    new Complex(code.let("startRe", density.times(m.re())), code.let("startIm", density.times(m.im())));
            if (spin.layout.coils() == 0) {
                spin.store(op.a, start.re());
                spin.store(op.a.plus(1), start.im());
            } else {
                code.loop("coil", num(0), num(spin.layout.coils()), coil -> {
                    Expr column = code.let("column", coil.plus(coil));
                    Complex seen = Maths.multiply(
                            code,
                            "seen",
                            start,
                            spin.complex("sensitivity", Column.sensitivities(spin.layout.coils()), column));
                    spin.store(op.a.plus(column), seen.re());
                    spin.store(op.a.plus(column).plus(1), seen.im());
                });
            }
        });
        code.when(op.kind.is(Tables.PRECESS), () -> {
            code.set(spin.state.get(0), m.re());
            code.set(spin.state.get(1), m.im());
            Expr seconds = PROGRAM_FLOATS.at(floats.plus(Layout.PHASE_TIME));
            code.set(spin.state.get(2), Maths.decay(code, spin.state.get(2), spin.r1, seconds));
            if (spin.layout.terms().size() > 0) {
                code.set(spin.pendingPhase(), num(0f));
            }
        });
    }

    private static Complex transverse(SpinCode spin, Instruction op, Expr floats) {
        Complex factor =
                spin.evolution(spin.layout.terms().size() > 0 ? spin.pendingPhase() : num(0f), op.phase, floats, 1);
        return Maths.multiply(spin.code, "now", new Complex(spin.state.get(0), spin.state.get(1)), factor);
    }

    private static void snapshot(SpinCode spin, Instruction op) {
        Expr floats = spin.floatsOf(op.phase);
        Complex m = transverse(spin, op, floats);
        List<Expr> state = List.of(
                m.re(),
                m.im(),
                Maths.decay(spin.code, spin.state.get(2), spin.r1, PROGRAM_FLOATS.at(floats.plus(Layout.PHASE_TIME))));
        Expr history = Param.HISTORY_AT.read(spin.code);
        for (int row = 0; row < state.size(); row++) {
            spin.code.store(
                    Buffer.OUT, history.plus(spin.index(op.a.times(state.size()).plus(row))), state.get(row));
        }
    }

    private static void interpolate(SpinCode spin, Instruction op, SampledColumns sampled) {
        Code code = spin.code;

        spin.foldPhase(op.phase);
        Expr at = code.let("weightsAt", Param.PARAMETERS_AT.read(code).plus(op.a));
        Function<Expr, Expr> value = row -> {
            Expr first = code.let("sampleRow", op.b.plus(row));
            Expr middle = code.let("middle", spin.given(first.plus(op.c)));
            Expr sum = middle.plus(PROGRAM_FLOATS.at(at).times(spin.given(first).minus(middle)));
            for (int part = 2; part < sampled.parts(); part++) {
                sum = sum.plus(PROGRAM_FLOATS
                        .at(at.plus(part - 1))
                        .times(spin.given(first.plus(op.c.times(part))).minus(middle)));
            }
            return sum;
        };
        int next = 0;
        for (Column variable : sampled.variables()) {
            int start = next;
            if (spin.isInRegisters(variable)) {
                for (int i = 0; i < variable.width(); i++) {
                    code.set(spin.register(variable).get(i), value.apply(num(start + i)));
                }
            } else {
                code.loop(
                        "row",
                        num(0),
                        num(variable.width()),
                        i -> spin.store(spin.workRow(variable, i), value.apply(i.plus(start))));
            }
            next += variable.width();
        }
    }

    private static void shareEven(SpinCode spin, Instruction op) {
        Expr floats = spin.floatsOf(op.phase);
        Complex one = spin.evolution(num(0f), op.phase, floats, 1);
        spin.store(op.a, one.re());
        spin.store(op.a.plus(1), one.im());
        Complex group = spin.evolution(num(0f), op.phase, floats, Tables.EVEN_SAMPLES);
        spin.store(op.a.plus(2), group.re());
        spin.store(op.a.plus(3), group.im());
    }

    private static void shareFree(SpinCode spin, Instruction op) {
        Expr row = Param.ROWS_AT.read(spin.code).plus(op.b.times(spin.layout.sampleFloats()));
        spin.store(op.a, Maths.decay(spin.code, num(1f), spin.r2, PROGRAM_FLOATS.at(row.plus(Layout.SAMPLE_TIME))));
        for (int term = 0; term < spin.layout.terms().size(); term++) {
            spin.store(op.a.plus(1 + term), spin.variable(spin.layout.terms().get(term)));
        }
        if (spin.isInRegisters(Column.R2)) {
            spin.store(op.a.plus(1 + spin.layout.terms().size()), spin.r2);
        }
    }
}
