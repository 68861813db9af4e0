package org.spinloom.gpu.internal.kernel;

import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_FLOATS;
import static org.spinloom.gpu.internal.code.Buffer.WORK;
import static org.spinloom.gpu.internal.code.Expr.call;
import static org.spinloom.gpu.internal.code.Expr.num;

import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.PoolTable;
import org.spinloom.gpu.internal.code.Code;
import org.spinloom.gpu.internal.code.Expr;
import org.spinloom.gpu.internal.code.Expr.Function;
import org.spinloom.gpu.internal.code.Type;
import org.spinloom.gpu.internal.kernel.Evolution.Instruction;
import org.spinloom.gpu.internal.kernel.Maths.Complex;

/** Fills a propagator from a {@link PoolTable}. Each spin reads a cell of its own, so there the lanes are the propagator's entries. */
final class PoolLookUp {
    /** The scratch rows: the frequency, the amplitude, and some entries of one spin. */
    private static final int SUMS = 2;

    static final int SCRATCH_ROWS = SUMS + PoolTable.ALIGNMENT;

    /** Below this square of the amplitude, a field has no direction. */
    private static final float WEAKEST = 1e-20f;

    private final SpinCode spin;
    private final Code code;
    private final int lanes;
    private final int scratch;
    private final Expr parameters;

    private PoolLookUp(SpinCode spin, int lanes) {
        this.spin = spin;
        this.lanes = lanes;
        code = spin.code;
        scratch = spin.variant.firstFreeRow();
        parameters = Param.PARAMETERS_AT.read(code);
    }

    /** Writes the propagator for a field along x, and returns the direction of the field that each spin sees. */
    static Complex write(SpinCode spin, Instruction op, int lanes) {
        PoolLookUp lookUp = new PoolLookUp(spin, lanes);
        Code code = spin.code;
        List<Expr> inputs = Pulses.inputs(spin, op);
        Expr weights = code.let("weightsAt", lookUp.parameters.plus(op.b()));
        spin.store(num(lookUp.scratch), Maths.weighted(weights, inputs, 0));
        Complex direction = lookUp.field(weights.plus(inputs.size()));
        code.loop("lane", num(0), num(lanes), lane -> lookUp.oneSpin(op, lane));
        return direction;
    }

    /** Stores the amplitude, and returns the direction. */
    private Complex field(Expr at) {
        int channels = spin.layout.channels();
        if (channels == 0) {
            spin.store(num(scratch + 1), code.let("amplitude", Type.FLOATS, PROGRAM_FLOATS.at(at)));
            return new Complex(
                    code.let("fieldCos", PROGRAM_FLOATS.at(at.plus(1))),
                    code.let("fieldSin", PROGRAM_FLOATS.at(at.plus(2))));
        }
        Expr.Variable re = code.zeros("fieldRe");
        Expr.Variable im = code.zeros("fieldIm");
        code.loop("channel", num(0), num(channels), channel -> {
            Expr part = code.let("part", channel.times(2));
            Complex sent = Maths.multiply(
                    code,
                    "sent",
                    spin.complex("gain", Column.gains(channels), part),
                    new Complex(
                            PROGRAM_FLOATS.at(at.plus(part)),
                            PROGRAM_FLOATS.at(at.plus(part).plus(1))));
            code.add(re, sent.re());
            code.add(im, sent.im());
        });
        Expr.Condition weak = code.let("power", re.times(re).plus(im.times(im))).below(num(WEAKEST));
        Expr x = code.let("fieldX", weak.then(num(1e-10f), re));
        Expr y = code.let("fieldY", weak.then(num(0f), im));
        Expr amplitude = code.let("amplitude", call(Function.SQRT, x.times(x).plus(y.times(y))));
        spin.store(num(scratch + 1), amplitude);
        Expr cos = code.let("roughCos", x.over(amplitude));
        Expr sin = code.let("roughSin", y.over(amplitude));
        code.comment("A device's root and quotient may be a few bits off, which one step of Newton's method mends.");
        Expr mend =
                code.let("mend", num(1.5f).minus(num(0.5f).times(cos.times(cos).plus(sin.times(sin)))));
        return new Complex(code.let("fieldCos", cos.times(mend)), code.let("fieldSin", sin.times(mend)));
    }

    private Expr whole(String name, Expr at) {
        return code.let(name, call(Function.TO_INT, PROGRAM_FLOATS.at(at).plus(num(0.5f))));
    }

    private Expr scratchOf(Expr row, Expr lane) {
        return WORK.at(spin.index(row.plus(scratch)).plus(lane));
    }

    private void oneSpin(Instruction op, Expr lane) {
        Expr table = code.let("table", parameters.plus(op.a()));
        Expr.Variable node = code.let("node", table.plus(1));
        code.loop("level", num(0), whole("depth", table), _ -> {
            Expr value = code.let("value", scratchOf(whole("axis", node.plus(PoolTable.AXIS)), lane));
            Expr next = code.let(
                    "next",
                    value.below(PROGRAM_FLOATS.at(node.plus(PoolTable.CUT)))
                            .then(num(PoolTable.BELOW), num(PoolTable.ABOVE)));
            code.set(node, table.plus(whole("place", node.plus(next))));
        });
        List<Expr> places = List.of(place(node, 0, lane), place(node, 1, lane));
        List<Expr> orders =
                List.of(whole("across", node.plus(PoolTable.ORDERS)), whole("up", node.plus(PoolTable.ORDERS + 1)));
        Expr coefficients = code.let(
                "coefficients",
                parameters.plus(whole("cell", node.plus(PoolTable.COEFFICIENTS)).times(PoolTable.ALIGNMENT)));
        code.loop("group", num(0), num(spin.layout.pools().entries() / PoolTable.ALIGNMENT), group -> {
            Expr first = code.let("firstEntry", group.times(PoolTable.ALIGNMENT));
            store(sums(coefficients.plus(first), places, orders), op.c().plus(first), lane);
        });
    }

    /** Returns where a spin lies in its cell along an axis, from −1 to 1. */
    private Expr place(Expr node, int axis, Expr lane) {
        Expr scaled = scratchOf(num(axis), lane)
                .minus(PROGRAM_FLOATS.at(node.plus(PoolTable.CENTRES + axis)))
                .times(PROGRAM_FLOATS.at(node.plus(PoolTable.SCALES + axis)));
        return LookingUp.limited(code, code.let("scaled", scaled), num(-PoolTable.REACH), num(PoolTable.REACH));
    }

    /** Sums the series of {@link PoolTable#ALIGNMENT} entries. The constant term is the largest, and comes last so that the others are not rounded away. */
    private List<Expr.Variable> sums(Expr coefficients, List<Expr> places, List<Expr> orders) {
        List<Expr.Variable> sums = IntStream.range(0, PoolTable.ALIGNMENT / lanes)
                .mapToObj(_ -> code.zeros("entries"))
                .toList();
        forEachOrder(
                places.get(1),
                orders.get(1),
                (j, ofAmplitude) -> forEachOrder(places.get(0), orders.get(0), (i, ofFrequency) -> {
                    Expr term = code.let("term", j.times(orders.get(0)).plus(i));
                    code.when(
                            term.above(num(0)),
                            () -> addTerm(
                                    sums,
                                    code.let("weight", ofFrequency.times(ofAmplitude)),
                                    coefficients.plus(
                                            term.times(spin.layout.pools().entries()))));
                }));
        addTerm(sums, num(1f), coefficients);
        return sums;
    }

    private void addTerm(List<Expr.Variable> sums, Expr weight, Expr place) {
        Expr at = code.let("entriesAt", place);
        for (int i = 0; i < sums.size(); i++) {
            code.add(sums.get(i), weight.times(PROGRAM_FLOATS.lanes(at.plus(i * lanes))));
        }
    }

    /** Gives each order with the value of its Chebyshev polynomial. */
    private void forEachOrder(Expr place, Expr count, BiConsumer<Expr, Expr> body) {
        Expr.Variable earlier = code.let("earlier", place);
        Expr.Variable polynomial = code.let("polynomial", num(1f));
        code.loop("order", num(0), count, order -> {
            body.accept(order, polynomial);
            Expr following =
                    code.let("following", num(2f).times(place).times(polynomial).minus(earlier));
            code.set(earlier, polynomial);
            code.set(polynomial, following);
        });
    }

    private void store(List<Expr.Variable> sums, Expr firstRow, Expr lane) {
        for (int i = 0; i < sums.size(); i++) {
            spin.store(lanes == 1 ? firstRow.plus(i) : num(scratch + SUMS + i), sums.get(i));
        }
        for (int entry = 0; lanes > 1 && entry < PoolTable.ALIGNMENT; entry++) {
            code.store(
                    WORK,
                    spin.index(firstRow.plus(entry)).plus(lane),
                    scratchOf(num(SUMS + entry / lanes), num(entry % lanes)));
        }
    }
}
