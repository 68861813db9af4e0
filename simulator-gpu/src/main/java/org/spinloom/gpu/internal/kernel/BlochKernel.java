package org.spinloom.gpu.internal.kernel;

import static org.spinloom.gpu.internal.code.Buffer.OUT;
import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_FLOATS;
import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_INTS;
import static org.spinloom.gpu.internal.code.Buffer.WORK;
import static org.spinloom.gpu.internal.code.Expr.call;
import static org.spinloom.gpu.internal.code.Expr.num;

import java.util.function.Consumer;
import org.spinloom.core.internal.program.Transform;
import org.spinloom.gpu.internal.code.Buffer;
import org.spinloom.gpu.internal.code.Code;
import org.spinloom.gpu.internal.code.Expr;
import org.spinloom.gpu.internal.code.Kernel;
import org.spinloom.gpu.internal.code.Type;

/**
 * The one definition of the device kernel. Each launch runs one of its stages. In Java they share one kernel,
 * because Aparapi cannot share device buffers between two.
 */
public final class BlochKernel {
    static final int WEIGH = 0;
    static final int EVOLVE = 1;
    static final int READ_EVEN = 2;
    static final int READ_FREE = 3;
    static final int REDUCE = 4;
    static final int FOLD = 5;
    static final int READ_KEPT = 6;
    static final int READ_ONE_KEPT = 7;
    static final int INTERPOLATE = 8;

    /** The length to which a long row of partial sums is folded: that of a GPU's warp. */
    static final int FOLDED = 32;

    private BlochKernel() {}

    public static Kernel define(KernelVariant variant, ClampForm clamp, int lanes) {
        Code code = new Code();
        if (variant.has(Transform.PATH)) {
            code.stage(
                    WEIGH,
                    "Clamp the unit time of each fit point of each path, and find its nodes' weights.",
                    () -> weigh(code, clamp, WORK));
        }
        code.stage(
                EVOLVE,
                "Take each spin through a run of operations, and leave where each readout starts.",
                () -> Evolution.write(new SpinCode(code, variant, lanes), lanes));
        code.stage(
                READ_EVEN,
                "Add up evenly spaced samples: each is the last times a fixed complex number.",
                () -> new Readouts(new Task(code, variant, lanes, 1)).even());
        code.stage(
                READ_FREE,
                "Add up samples at any k.",
                () -> new Readouts(new Task(code, variant, lanes, 1)).free(variant));
        if (variant.shortCuts()) {
            code.stage(
                    READ_KEPT,
                    "Multiply kept starts with the factors at a pattern's nodes.",
                    () -> Patterns.read(new Task(code, variant, lanes, Tables.KEPT_TASK_SLOTS), Tables.KEPT_STARTS));
            code.stage(
                    READ_ONE_KEPT,
                    "The same for a single start.",
                    () -> Patterns.read(new Task(code, variant, lanes, 1), 1));
            code.stage(
                    INTERPOLATE,
                    "Find samples from the sums at the nodes.",
                    () -> Patterns.interpolate(new Task(code, variant, lanes, 1)));
        }
        if (lanes == 1) {
            code.stage(FOLD, "Shorten each row of partial sums.", () -> fold(code));
        }
        code.stage(
                REDUCE,
                "Add the partial sums in their order.",
                () -> reduce(code, WORK, variant.shortCuts() ? lanes : 1));
        return code.toKernel(variant.name(), lanes);
    }

    /** Runs {@code body} in the work-items that have work. */
    public static void forEachItem(Code code, Consumer<Expr> body) {
        Expr item = code.let("item", call(Expr.Function.GLOBAL_ID));
        code.when(item.below(Param.COUNT.read(code)), () -> body.accept(item));
    }

    /** Writes the weight of the later node for COUNT fit points. */
    public static void weigh(Code code, ClampForm clamp, Buffer weights) {
        forEachItem(code, item -> {
            Expr at = code.let(
                    "at",
                    Param.PARAMETERS_AT
                            .read(code)
                            .plus(PROGRAM_INTS.at(Param.CLAMPS_AT.read(code).plus(item))));
            Expr unitTime = Maths.unitTime(
                    code,
                    clamp,
                    code.let("elapsed", PROGRAM_FLOATS.at(at)),
                    code.let("duration", PROGRAM_FLOATS.at(at.plus(1))),
                    PROGRAM_FLOATS.at(at.plus(2)),
                    PROGRAM_FLOATS.at(at.plus(3)));
            code.store(weights, Param.WEIGHTS_AT.read(code).plus(item), clamp.clamp(code, unitTime));
        });
    }

    /** Adds each row of PARTS floats into its first {@link #FOLDED}. Neighbouring items read neighbouring floats. */
    private static void fold(Code code) {
        forEachItem(code, item -> {
            Expr parts = Param.PARTS.read(code);
            Expr row = Param.PARTIALS_AT.read(code).plus(item.over(num(FOLDED)).times(parts));
            Expr from = code.let("from", row.plus(item.apply("%", num(FOLDED))));
            code.store(WORK, from, sum(code, WORK, from, parts.over(num(FOLDED)), FOLDED, false));
        });
    }

    /** Adds the first TRIPS floats in each of COUNT rows of PARTS. */
    public static void reduce(Code code, Buffer partials) {
        reduce(code, partials, 1);
    }

    /** Each part is a vector of so many lanes. */
    private static void reduce(Code code, Buffer partials, int lanes) {
        forEachItem(code, item -> {
            Expr from = code.let(
                    "from",
                    Param.PARTIALS_AT
                            .read(code)
                            .plus(item.times(Param.PARTS.read(code)).times(lanes)));
            Expr total = sum(code, partials, from, Param.TRIPS.read(code), lanes, lanes > 1);
            code.store(
                    OUT, Param.OUT_AT.read(code).plus(item), lanes > 1 ? call(Expr.Function.SUM_LANES, total) : total);
        });
    }

    /** Fast math drops Kahan's compensation, which so few terms can do without. */
    private static Expr sum(Code code, Buffer terms, Expr from, Expr count, int stride, boolean lanes) {
        Type type = lanes ? Type.FLOATS : Type.FLOAT;
        Expr.Variable total = code.let("total", type, num(0f));
        Expr.Variable lost = code.let("lost", type, num(0f));
        code.loop("part", num(0), count, part -> {
            Expr term = code.let("term", new Expr.Load(terms, from.plus(part.times(stride)), lanes).minus(lost));
            Expr next = code.let("next", total.plus(term));
            code.set(lost, next.minus(total).minus(term));
            code.set(total, next);
        });
        return total;
    }
}
