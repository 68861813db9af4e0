package org.spinloom.gpu.internal.kernel;

import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_FLOATS;
import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_INTS;
import static org.spinloom.gpu.internal.code.Buffer.SPIN_FLOATS;
import static org.spinloom.gpu.internal.code.Buffer.SPIN_INTS;
import static org.spinloom.gpu.internal.code.Buffer.WORK;
import static org.spinloom.gpu.internal.code.Expr.call;
import static org.spinloom.gpu.internal.code.Expr.num;

import java.util.ArrayList;
import java.util.List;
import org.spinloom.core.internal.program.Cohort;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.gpu.internal.code.Code;
import org.spinloom.gpu.internal.code.Expr;
import org.spinloom.gpu.internal.code.Expr.Function;

/** A work-item's spins while they evolve: their constants, their state in registers, and their phases. */
final class SpinCode {
    static final List<String> AXES = List.of("X", "Y", "Z");

    final Code code;
    final Features features;
    final Layout layout;
    final Expr r1;
    final Expr r2;
    /** x, y, z and Δf. */
    final List<Expr> values = new ArrayList<>();
    /** M/ρ − (0, 0, 1), and then those that the spin has of the drift, D0 to D2, the walk and the shift of B0. */
    final List<Expr.Variable> state = new ArrayList<>();

    private final Expr spin;
    private final Expr pitch;
    private final Expr recordIntsAt;

    SpinCode(Code code, Features features, int lanes) {
        this.code = code;
        this.features = features;
        layout = features.layout();
        spin = code.let("spin", call(Function.GLOBAL_ID).times(lanes));
        pitch = Param.PITCH.read(code);
        recordIntsAt = Param.RECORD_INTS_AT.read(code);
        for (String name : List.of("restX", "restY", "restZ", "offsetHz")) {
            values.add(code.let(name, constant(num(values.size()))));
        }
        r1 = code.let("r1", constant(num(Cohort.R1)));
        r2 = code.let("r2", constant(num(Cohort.R2)));
        AXES.forEach(axis -> state.add(code.zeros("m" + axis)));
        if (features.drifts()) {
            state.add(code.zeros("drift"));
        }
        for (int term = 0; layout.moves() && term < 9; term++) {
            state.add(code.zeros("d" + term / 3 + AXES.get(term % 3)));
        }
        if (layout.extras().walks()) {
            AXES.forEach(axis -> state.add(code.zeros("walked" + axis)));
        }
        if (layout.extras().shifts()) {
            state.add(code.zeros("shiftHz"));
        }
    }

    /** Returns what a record's weight multiplies. */
    Expr.Variable weighted(int weight) {
        return weight < 3 * layout.terms() ? displacement(weight) : state.get(state.size() - layout.weights() + weight);
    }

    /** Returns the work column of a field column. */
    Expr fieldColumn(Expr column) {
        return column.plus(features.stateColumns());
    }

    Maths.Complex field(String name, Expr column) {
        return new Maths.Complex(
                code.let(name + "Re", load(fieldColumn(column))),
                code.let(name + "Im", load(fieldColumn(column.plus(1)))));
    }

    /** Moves a record's weighted phase into the drift. */
    void bank(Expr record) {
        if (layout.weights() > 0) {
            code.set(drift(), Maths.wrap(code, plusWeighted(drift(), floatsOf(record), num(1f))));
        }
    }

    Expr.Variable drift() {
        return state.get(3);
    }

    Expr.Variable displacement(int term) {
        return state.get(4 + term);
    }

    Expr index(Expr column) {
        return spin.plus(pitch.times(column));
    }

    Expr constant(Expr column) {
        return SPIN_FLOATS.lanes(index(column));
    }

    Expr load(Expr column) {
        return WORK.lanes(index(column));
    }

    void store(Expr column, Expr value) {
        code.store(WORK, index(column), value);
    }

    /** Returns where a record's floats start. */
    Expr floatsOf(Expr record) {
        return code.let("record", record.times(layout.recordFloats()));
    }

    /** Returns sum + scale × the weighted phase of the record whose floats start at {@code floats}. */
    private Expr plusWeighted(Expr sum, Expr floats, Expr scale) {
        Expr total = sum;
        for (int term = 0; term < layout.weights(); term++) {
            Expr weight = PROGRAM_FLOATS.at(floats.plus(Layout.RECORD_WEIGHTS + term));
            total = total.plus((scale.equals(num(1f)) ? weight : weight.times(scale)).times(weighted(term)));
        }
        return total;
    }

    /** Returns the fraction of base + times × a record's phase. */
    Expr turns(Expr base, Expr record, Expr floats, int times) {
        Expr ints = code.let("recordInts", recordIntsAt.plus(record.times(Layout.RECORD_INTS)));
        Expr exact = PROGRAM_INTS.at(ints.plus(Layout.RECORD_CONSTANT));
        Expr rest = num(0f);
        for (int feature = 0; feature < 4; feature++) {
            Expr part = SPIN_INTS.lanes(index(num(feature)));
            exact = code.let(
                    "exact", call(Function.WRAPPING_MULTIPLY_ADD, part, PROGRAM_INTS.at(ints.plus(feature)), exact));
            Expr byRemainder =
                    PROGRAM_FLOATS.at(floats.plus(feature)).times(constant(num(Cohort.REMAINDERS + feature)));
            Expr byValue = PROGRAM_FLOATS
                    .at(floats.plus(Layout.RECORD_REMAINDERS + feature))
                    .times(values.get(feature));
            rest = code.let("cross", (feature == 0 ? byRemainder : rest.plus(byRemainder)).plus(byValue));
        }
        if (times != 1) {
            exact = code.let("exact", call(Function.WRAPPING_MULTIPLY_ADD, exact, num(times), num(0)));
            rest = rest.times(num((float) times));
        }
        rest = plusWeighted(rest, floats, num((float) times));
        return Maths.join(code, exact, base.equals(num(0f)) ? rest : rest.plus(base));
    }

    /** Returns the complex factor by which Mxy changes over a record taken {@code times} times. */
    Maths.Complex evolution(Expr baseTurns, Expr record, Expr floats, int times) {
        Expr turns = turns(baseTurns, record, floats, times);
        Expr seconds = PROGRAM_FLOATS.at(floats.plus(Layout.RECORD_TIME));
        Expr amplitude = Maths.decay(code, num(1f), r2, times == 1 ? seconds : seconds.times(num((float) times)));
        return Maths.phasor(code, amplitude, turns);
    }
}
