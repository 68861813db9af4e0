package org.spinloom.gpu.internal.kernel;

import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_FLOATS;
import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_INTS;
import static org.spinloom.gpu.internal.code.Buffer.SPIN_FLOATS;
import static org.spinloom.gpu.internal.code.Buffer.SPIN_INTS;
import static org.spinloom.gpu.internal.code.Buffer.WORK;
import static org.spinloom.gpu.internal.code.Expr.call;
import static org.spinloom.gpu.internal.code.Expr.num;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.PhaseTerm;
import org.spinloom.gpu.internal.code.Code;
import org.spinloom.gpu.internal.code.Expr;
import org.spinloom.gpu.internal.code.Expr.Function;

/** A work-item's spins while they evolve: their constants, their state and variables in registers, and their phases. */
final class SpinCode {

    static final List<String> AXES = List.of("X", "Y", "Z");
    static final List<String> REST_NAMES = List.of("restX", "restY", "restZ", "offsetHz");

    final Code code;
    final KernelVariant variant;
    final Layout layout;
    final Expr r1;
    final Expr r2;

    /** x, y, z and Δf. */
    final List<Expr> rest = new ArrayList<>();

    final List<Expr.Variable> state;

    /** In the order of their rows in the work buffer. */
    private final Map<Column, List<Expr.Variable>> registers = new LinkedHashMap<>();

    private final Expr spin;
    private final Expr pitch;
    private final Expr phaseIntsAt;

    SpinCode(Code code, KernelVariant variant, int lanes) {
        this.code = code;
        this.variant = variant;
        layout = variant.layout();
        spin = code.let("spin", call(Function.GLOBAL_ID).times(lanes));
        pitch = Param.PITCH.read(code);
        phaseIntsAt = Param.PHASE_INTS_AT.read(code);
        for (String name : REST_NAMES) {
            rest.add(code.let(name, constant(Column.REST, rest.size())));
        }

        for (Column column : variant.registers()) {
            registers.put(
                    column,
                    IntStream.range(0, column.width())
                            .mapToObj(i -> code.zeros(column.width() == 1 ? column.name() : column.name() + "_" + i))
                            .toList());
        }
        state = register(layout.state());
        r1 = tissue(Column.R1);
        r2 = tissue(Column.R2);
    }

    /** Returns R1, R2 or the density, which is a register if it changes in time. */
    Expr tissue(Column property) {
        return isInRegisters(property)
                ? register(property).getFirst()
                : code.let(property.name(), constant(property, 0));
    }

    boolean isInRegisters(Column column) {
        return registers.containsKey(column);
    }

    List<Expr.Variable> register(Column column) {
        return Objects.requireNonNull(registers.get(column), column::name);
    }

    List<Expr.Variable> allRegisters() {
        return registers.values().stream().flatMap(List::stream).toList();
    }

    Expr.Variable variable(PhaseTerm term) {
        return register(term.column()).get(term.index());
    }

    Expr.Variable pendingPhase() {
        return register(KernelVariant.PENDING_PHASE).getFirst();
    }

    Expr.Variable displacement(int index) {
        return register(Column.DISPLACEMENT).get(index);
    }

    /** Returns the work row of a number of a variable. */
    Expr workRow(Column variable, Expr index) {
        return index.plus(variant.workColumns().row(variable, 0));
    }

    /** Loads two numbers of a variable that is kept in memory. */
    Maths.Complex complex(String name, Column variable, Expr index) {
        return new Maths.Complex(
                code.let(name + "Re", load(workRow(variable, index))),
                code.let(name + "Im", load(workRow(variable, index.plus(1)))));
    }

    /** Moves the phase of a row's terms into the pending phase. */
    void foldPhase(Expr phase) {
        if (!layout.terms().isEmpty()) {
            code.set(pendingPhase(), Maths.wrap(code, plusTerms(pendingPhase(), floatsOf(phase), num(1f))));
        }
    }

    Expr index(Expr row) {
        return spin.plus(pitch.times(row));
    }

    Expr constant(Column column, int index) {
        Expr at = index(num(variant.constantRow(column) + index));
        return column.holdsInts() ? SPIN_INTS.lanes(at) : SPIN_FLOATS.lanes(at);
    }

    /** Reads a row of the floats that the host gives. */
    Expr given(Expr row) {
        return SPIN_FLOATS.lanes(index(row));
    }

    Expr load(Expr row) {
        return WORK.lanes(index(row));
    }

    void store(Expr row, Expr value) {
        code.store(WORK, index(row), value);
    }

    /** Returns where the floats of a row of the phase table start. */
    Expr floatsOf(Expr phase) {
        return code.let("phaseAt", phase.times(layout.phaseFloats()));
    }

    /** Returns sum + scale × Σ weight·variable, for the row of the phase table whose floats start at {@code floats}. */
    private Expr plusTerms(Expr sum, Expr floats, Expr scale) {
        Expr total = sum;
        for (int term = 0; term < layout.terms().size(); term++) {
            Expr weight = PROGRAM_FLOATS.at(floats.plus(Layout.PHASE_WEIGHTS + term));
            total = total.plus((scale.equals(num(1f)) ? weight : weight.times(scale))
                    .times(variable(layout.terms().get(term))));
        }
        return total;
    }

    /** Returns the fraction of base + times × a row of the phase table. */
    Expr turns(Expr base, Expr phase, Expr floats, int times) {
        Expr ints = code.let("phaseInts", phaseIntsAt.plus(phase.times(Layout.PHASE_INTS)));
        Expr exact = PROGRAM_INTS.at(ints.plus(Layout.PHASE_CONSTANT));
        Expr small = num(0f);
        for (int i = 0; i < rest.size(); i++) {
            exact = code.let(
                    "exact",
                    call(
                            Function.WRAPPING_MULTIPLY_ADD,
                            constant(Column.FIXED_PARTS, i),
                            PROGRAM_INTS.at(ints.plus(i)),
                            exact));
            Expr byRemainder = PROGRAM_FLOATS.at(floats.plus(i)).times(constant(Column.REMAINDERS, i));
            Expr byValue =
                    PROGRAM_FLOATS.at(floats.plus(Layout.PHASE_REMAINDERS + i)).times(rest.get(i));
            small = code.let("cross", (i == 0 ? byRemainder : small.plus(byRemainder)).plus(byValue));
        }
        if (times != 1) {
            exact = code.let("exact", call(Function.WRAPPING_MULTIPLY_ADD, exact, num(times), num(0)));
            small = small.times(num((float) times));
        }
        small = plusTerms(small, floats, num((float) times));
        return Maths.join(code, exact, base.equals(num(0f)) ? small : small.plus(base));
    }

    /** Returns the complex factor by which Mxy changes over a row of the phase table, taken {@code times} times. */
    Maths.Complex evolution(Expr baseTurns, Expr phase, Expr floats, int times) {
        Expr turns = turns(baseTurns, phase, floats, times);
        Expr seconds = PROGRAM_FLOATS.at(floats.plus(Layout.PHASE_TIME));
        Expr amplitude = Maths.decay(code, num(1f), r2, times == 1 ? seconds : seconds.times(num((float) times)));
        return Maths.phasor(code, amplitude, turns);
    }
}
