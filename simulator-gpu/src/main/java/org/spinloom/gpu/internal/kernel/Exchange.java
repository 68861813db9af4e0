package org.spinloom.gpu.internal.kernel;

import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_FLOATS;
import static org.spinloom.gpu.internal.code.Expr.num;

import java.util.function.BinaryOperator;
import java.util.function.UnaryOperator;
import org.spinloom.core.internal.program.PoolShape;
import org.spinloom.gpu.internal.code.Code;
import org.spinloom.gpu.internal.code.Expr;
import org.spinloom.gpu.internal.code.Type;
import org.spinloom.gpu.internal.kernel.Evolution.Instruction;
import org.spinloom.gpu.internal.kernel.Maths.Complex;

/** The operations on pools. Their state may be large, so it stays in the work buffer, and loops go over its rows. */
final class Exchange {
    private final SpinCode spin;
    private final Code code;
    private final PoolShape shape;
    private final int stateRow;
    private final int scratchRow;

    private Exchange(SpinCode spin) {
        this.spin = spin;
        code = spin.code;
        shape = spin.layout.pools();
        stateRow = spin.variant.workColumns().row(shape.column(), 0);
        scratchRow = spin.variant.firstFreeRow();
    }

    /** Returns how many rows after the variables are used within an operation. */
    static int scratchRows(PoolShape shape) {
        return shape.isPresent() ? Math.max(shape.width(), PoolLookUp.SCRATCH_ROWS) : 0;
    }

    static void write(SpinCode spin, Instruction op, int lanes) {
        Exchange pools = new Exchange(spin);
        Code code = spin.code;
        code.comment("The spin's own precession, which turns all pools alike.");
        code.when(op.kind().is(Tables.TURN_POOLS), () -> pools.precess(op));
        code.comment("Relaxation, exchange or a pulse, by a matrix that all spins share.");
        code.when(op.kind().is(Tables.MIX_POOLS), () -> pools.mix(op));
        code.comment("What the next readout or snapshot sees of the pools.");
        code.when(op.kind().is(Tables.SHOW_POOLS), () -> pools.show(op));
        code.comment("The pools' propagator from a table.");
        code.when(
                op.kind().is(Tables.LOOK_UP_POOLS),
                () -> pools.turnPropagator(op.c(), PoolLookUp.write(spin, op, lanes)));
        code.when(op.kind().is(Tables.APPLY_POOLS), () -> pools.apply(op.c()));
    }

    static void reset(SpinCode spin, Expr kept) {
        Exchange pools = new Exchange(spin);
        spin.code.loop(
                "row",
                num(pools.stateRow),
                num(pools.stateRow + pools.shape.width()),
                row -> spin.store(row, spin.load(row).times(kept)));
    }

    private void precess(Instruction op) {
        boolean pends = !spin.layout.terms().isEmpty();
        Complex factor =
                spin.evolution(pends ? spin.pendingPhase() : num(0f), op.phase(), spin.floatsOf(op.phase()), 1);
        code.loop(
                "pool", num(0), num(shape.mobile()), pool -> turn(pool.times(2).plus(stateRow), 1, factor));
        if (pends) {
            code.set(spin.pendingPhase(), num(0f));
        }
    }

    /** Multiplies the complex number in two rows, which are some rows apart. */
    private void turn(Expr reRow, int apart, Complex factor) {
        Expr row = code.let("reRow", reRow);
        Complex turned = Maths.multiply(
                code,
                "turned",
                new Complex(code.let("oldRe", spin.load(row)), code.let("oldIm", spin.load(row.plus(apart)))),
                factor);
        spin.store(row, turned.re());
        spin.store(row.plus(apart), turned.im());
    }

    /** The table is for a field along x. This turns the state to there before the pulse, and back after it. */
    private void turnPropagator(Expr firstRow, Complex phase) {
        int width = shape.width();
        code.loop("pool", num(0), num(shape.mobile()), pool -> {
            code.loop(
                    "row",
                    num(0),
                    num(width),
                    row -> turn(firstRow.plus(pool.times(2 * width)).plus(row), width, phase));
            code.loop(
                    "column",
                    num(0),
                    num(width + 1),
                    column -> turn(firstRow.plus(column.times(width)).plus(pool.times(2)), 1, phase));
        });
    }

    /** Returns the product of a row of a matrix, whose last column is the constant, with some rows of the state. */
    private Expr product(UnaryOperator<Expr> entry, Expr first, Expr columns) {
        Expr.Variable sum = code.let("sum", Type.FLOATS, entry.apply(columns));
        code.loop(
                "column",
                num(0),
                columns,
                column -> code.add(
                        sum,
                        entry.apply(column).times(spin.load(first.plus(column).plus(stateRow)))));
        return sum;
    }

    /** Adds to some rows of the state their product with a matrix, which is given by row and column. */
    private void change(Expr first, Expr rows, BinaryOperator<Expr> entry) {
        code.loop(
                "row",
                num(0),
                rows,
                row -> spin.store(row.plus(scratchRow), product(column -> entry.apply(row, column), first, rows)));
        code.loop("row", num(0), rows, row -> {
            Expr target = code.let("target", first.plus(row).plus(stateRow));
            spin.store(target, spin.load(target).plus(spin.load(row.plus(scratchRow))));
        });
    }

    private Expr matrixAt(Instruction op) {
        return code.let("matrixAt", Param.PARAMETERS_AT.read(code).plus(op.c()));
    }

    private void mix(Instruction op) {
        Expr at = matrixAt(op);
        change(
                op.a(),
                op.b(),
                (row, column) ->
                        PROGRAM_FLOATS.at(at.plus(row.times(op.b().plus(1))).plus(column)));
    }

    private void apply(Expr firstRow) {
        change(
                num(0),
                num(shape.width()),
                (row, column) ->
                        spin.load(firstRow.plus(column.times(shape.width())).plus(row)));
    }

    private void show(Instruction op) {
        Expr at = matrixAt(op);
        for (int axis = 0; axis < spin.state.size(); axis++) {
            Expr rowAt = at.plus(axis * (shape.width() + 1));
            code.set(
                    spin.state.get(axis),
                    product(column -> PROGRAM_FLOATS.at(rowAt.plus(column)), num(0), num(shape.width())));
        }
    }
}
