package org.spinloom.gpu.internal.kernel;

import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_FLOATS;
import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_INTS;
import static org.spinloom.gpu.internal.code.Buffer.WORK;
import static org.spinloom.gpu.internal.code.Expr.call;
import static org.spinloom.gpu.internal.code.Expr.num;

import java.util.List;
import java.util.stream.IntStream;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.program.PropagatorTable;
import org.spinloom.gpu.internal.code.Code;
import org.spinloom.gpu.internal.code.Expr;
import org.spinloom.gpu.internal.code.Expr.Function;
import org.spinloom.gpu.internal.code.Type;
import org.spinloom.gpu.internal.kernel.Evolution.Instruction;

/** Fills a propagator from a {@link PropagatorTable}. Each spin reads a cell of its own, so there the lanes are the propagator's entries. */
final class LookingUp {
    private static final int ENTRIES = 12;

    /** The scratch rows: the variables, the cell, one spin's entries, and the terms. */
    private static final int CELL = PropagatorTable.VARIABLES;

    private static final int SUMS = CELL + 1;
    private static final int TERMS = SUMS + ENTRIES;

    private LookingUp() {}

    static int scratchRows(Program program) {
        return program.propagatorTables().stream()
                .mapToInt(table -> TERMS + table.terms())
                .max()
                .orElse(0);
    }

    static void write(SpinCode spin, Instruction op, int lanes) {
        Code code = spin.code;
        Expr header = code.let("header", Param.TRANSFORMS_AT.read(code).plus(op.a()));
        Expr parameters = Param.PARAMETERS_AT.read(code);
        Expr scratch = code.let("scratch", PROGRAM_INTS.at(header.plus(Tables.TABLE_SCRATCH_ROW)));
        Expr count = code.let("terms", PROGRAM_INTS.at(header.plus(Tables.TABLE_TERM_COUNT)));
        variables(
                spin,
                op,
                code.let("numbers", parameters.plus(PROGRAM_INTS.at(header.plus(Tables.TABLE_FLOATS_AT)))),
                scratch);
        spin.store(
                scratch.plus(PropagatorTable.AMPLITUDE),
                code.let("amplitude", Type.FLOATS, PROGRAM_FLOATS.at(parameters.plus(op.b()))));
        Expr terms = code.let("termRows", scratch.plus(TERMS));
        spin.store(terms, code.let("one", Type.FLOATS, num(1f)));
        code.loop("term", num(1), count, term -> {
            Expr at = code.let("termAt", header.plus(term.times(2)).plus(Tables.TABLE_TERMS));
            spin.store(
                    terms.plus(term),
                    spin.load(terms.plus(PROGRAM_INTS.at(at)))
                            .times(spin.load(scratch.plus(PROGRAM_INTS.at(at.plus(1))))));
        });
        Expr coefficients =
                code.let("coefficients", parameters.plus(PROGRAM_INTS.at(header.plus(Tables.TABLE_COEFFICIENTS_AT))));
        code.loop("lane", num(0), num(lanes), lane -> {
            Expr cell =
                    call(Function.TO_INT, WORK.at(spin.index(scratch.plus(CELL)).plus(lane)));
            Expr cellAt = code.let("cellAt", coefficients.plus(cell.times(count).times(PropagatorTable.STRIDE)));
            List<Expr.Variable> sums = IntStream.range(0, Math.ceilDiv(ENTRIES, lanes))
                    .mapToObj(_ -> code.zeros("entries"))
                    .toList();
            code.comment("The small terms come first, so that they are not rounded away.");
            code.loop("done", num(0), count, done -> {
                Expr term = code.let("term", count.minus(done).minus(num(1)));
                Expr weight =
                        code.let("weight", WORK.at(spin.index(terms.plus(term)).plus(lane)));
                Expr at = code.let("entriesAt", cellAt.plus(term.times(PropagatorTable.STRIDE)));
                for (int i = 0; i < sums.size(); i++) {
                    code.add(sums.get(i), weight.times(PROGRAM_FLOATS.lanes(at.plus(i * lanes))));
                }
            });
            for (int i = 0; i < sums.size(); i++) {
                spin.store(lanes == 1 ? op.c().plus(i) : scratch.plus(SUMS + i), sums.get(i));
            }
            for (int entry = 0; lanes > 1 && entry < ENTRIES; entry++) {
                code.store(
                        WORK,
                        spin.index(op.c().plus(entry)).plus(lane),
                        WORK.at(spin.index(scratch.plus(SUMS + entry / lanes)).plus(entry % lanes)));
            }
        });
    }

    private static void variables(SpinCode spin, Instruction op, Expr numbers, Expr scratch) {
        Code code = spin.code;
        Expr floats = spin.floatsOf(op.phase());
        Expr place = code.let("place", Pulses.frequency(spin, op, floats).times(PROGRAM_FLOATS.at(numbers)));
        Expr nearest = code.let("nearestCell", Maths.nearest(place));
        spin.store(scratch.plus(PropagatorTable.PLACE), place.minus(nearest).times(num(2f)));
        Expr first = code.let("firstCell", PROGRAM_FLOATS.at(numbers.plus(1)));
        spin.store(
                scratch.plus(CELL),
                limited(code, nearest, first, PROGRAM_FLOATS.at(numbers.plus(2)))
                        .minus(first));
        for (int variable = PropagatorTable.R1; variable <= PropagatorTable.BEND; variable++) {
            Expr quantity = switch (variable) {
                case PropagatorTable.R1 -> spin.r1;
                case PropagatorTable.R2 -> spin.r2;
                default -> Pulses.alongGradient(spin, floats, variable == PropagatorTable.SPEED ? 1 : 2);
            };
            Expr scaled = quantity.minus(PROGRAM_FLOATS.at(numbers.plus(3 + variable)))
                    .times(PROGRAM_FLOATS.at(numbers.plus(3 + PropagatorTable.VARIABLES + variable)));
            spin.store(
                    scratch.plus(variable), limited(code, code.let("scaled", Type.FLOATS, scaled), num(-1f), num(1f)));
        }
    }

    static Expr limited(Code code, Expr value, Expr low, Expr high) {
        Expr raised = code.let("raised", value.below(low).then(low, value));
        return code.let("limited", raised.above(high).then(high, raised));
    }
}
