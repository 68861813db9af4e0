package org.spinloom.gpu.internal.kernel;

import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_FLOATS;
import static org.spinloom.gpu.internal.code.Expr.call;
import static org.spinloom.gpu.internal.code.Expr.num;

import java.util.ArrayList;
import java.util.List;
import org.spinloom.core.internal.model.CounterRandom;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.FixedPoint;
import org.spinloom.core.internal.program.Polynomials;
import org.spinloom.gpu.internal.code.Code;
import org.spinloom.gpu.internal.code.Expr;
import org.spinloom.gpu.internal.code.Expr.Function;
import org.spinloom.gpu.internal.kernel.Evolution.Instruction;

/** A step of diffusion, with the random numbers of {@link CounterRandom}. */
public final class Walking {
    private Walking() {}

    static void write(SpinCode spin, Instruction op) {
        Code code = spin.code;
        spin.foldPhase(op.phase());
        Expr spread = PROGRAM_FLOATS.at(Param.PARAMETERS_AT.read(code).plus(op.a()));
        Expr deviation =
                code.let("deviation", spin.constant(Column.WALK_SCALE, 0).times(spread));
        List<Expr> normals =
                normals(code, code.let("key", spin.constant(Column.WALK_KEY, 0).apply("^", op.b())));
        boolean hasShapes = spin.layout.constants().contains(Column.WALK_SHAPE);
        for (int axis = 0, entry = 0; axis < 3; axis++) {
            Expr along =
                    hasShapes ? spin.constant(Column.WALK_SHAPE, entry++).times(normals.getFirst()) : normals.get(axis);
            for (int from = 1; hasShapes && from <= axis; from++) {
                along = along.plus(spin.constant(Column.WALK_SHAPE, entry++).times(normals.get(from)));
            }
            code.add(spin.register(Column.WALKED).get(axis), deviation.times(along));
        }
    }

    /** Returns the four normal numbers of a spin's key, exclusive-or a step's. */
    public static List<Expr> normals(Code code, Expr key) {
        List<Expr> normals = new ArrayList<>();
        for (int draw = 0; draw < 4; draw += 2) {
            Expr whole = call(Function.TO_FLOAT, shifted(code, mix(code, key, draw), 9));
            Expr radius = radius(code, code.let("uniform", whole.plus(num(0.5f)).times(num(0x1p-23f))));
            Expr turns = code.let(
                    "turns", call(Function.TO_FLOAT, mix(code, key, draw + 1)).times(num(FixedPoint.TURNS_PER_UNIT)));
            Maths.Complex pair = Maths.phasor(code, radius, turns);
            normals.addAll(List.of(pair.re(), pair.im()));
        }
        return normals;
    }

    private static Expr mix(Code code, Expr key, int draw) {
        Expr x = code.let("bits", key.apply("^", num(draw * CounterRandom.APART)));
        x = code.let(
                "bits", call(Function.WRAPPING_MULTIPLY_ADD, folded(code, x, 16), num(CounterRandom.FIRST), num(0)));
        x = code.let(
                "bits", call(Function.WRAPPING_MULTIPLY_ADD, folded(code, x, 13), num(CounterRandom.SECOND), num(0)));
        return folded(code, x, 16);
    }

    private static Expr folded(Code code, Expr x, int bits) {
        return code.let("folded", x.apply("^", shifted(code, x, bits)));
    }

    /** C has no unsigned shift for an int, so the sign is masked off. */
    private static Expr shifted(Code code, Expr x, int bits) {
        return code.let("high", code.let("withSign", x.apply(">>", num(bits))).apply("&", num(-1 >>> bits)));
    }

    /** Returns √(−2·ln u), for u from 2⁻²⁴ to 1. Doublings bring u within a factor √2 of 1, where a series holds. */
    private static Expr radius(Code code, Expr uniform) {
        Expr m = uniform;
        Expr doublings = num(0f);
        for (int step = 16; step > 0; step /= 2) {
            Expr.Condition small = m.below(num((float) Math.scalb(Math.sqrt(2), -step)));
            doublings = code.let("doublings", doublings.plus(small.then(num((float) step), num(0f))));
            m = code.let("scaled", m.times(small.then(num((float) (1 << step)), num(1f))));
        }
        Expr s = code.let("ratio", m.minus(num(1f)).over(m.plus(num(1f))));
        Expr series = Maths.horner(code.let("squared", s.times(s)), 4, 4f / 3, 4f / 5, 4f / 7, 4f / 9);
        return code.let(
                "radius",
                call(Function.SQRT, doublings.times(num(2 * Polynomials.LN2)).minus(s.times(series))));
    }
}
