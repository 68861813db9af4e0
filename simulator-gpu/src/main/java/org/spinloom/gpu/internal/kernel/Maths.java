package org.spinloom.gpu.internal.kernel;

import static org.spinloom.core.internal.program.Polynomials.COS10;
import static org.spinloom.core.internal.program.Polynomials.COS2;
import static org.spinloom.core.internal.program.Polynomials.COS4;
import static org.spinloom.core.internal.program.Polynomials.COS6;
import static org.spinloom.core.internal.program.Polynomials.COS8;
import static org.spinloom.gpu.internal.code.Expr.call;
import static org.spinloom.gpu.internal.code.Expr.num;

import java.util.List;
import org.spinloom.core.internal.program.FixedPoint;
import org.spinloom.core.internal.program.Polynomials;
import org.spinloom.gpu.internal.code.Buffer;
import org.spinloom.gpu.internal.code.Code;
import org.spinloom.gpu.internal.code.Expr;
import org.spinloom.gpu.internal.code.Expr.Function;
import org.spinloom.gpu.internal.code.Type;

/** The arithmetic that the Bloch kernel and the checker's probes share. It calls no sine or exponential of a driver. */
public final class Maths {
    public record Complex(Expr re, Expr im) {}

    private Maths() {}

    /** Returns c0 + x·(c1 + x·(c2 + …)). */
    static Expr horner(Expr x, float... coefficients) {
        Expr sum = num(coefficients[coefficients.length - 1]);
        for (int i = coefficients.length - 2; i >= 0; i--) {
            sum = num(coefficients[i]).plus(x.times(sum));
        }
        return sum;
    }

    /** Returns the sum of the inputs from the {@code first} on, each times its weight among the program's floats. */
    static Expr weighted(Expr at, List<Expr> inputs, int first) {
        Expr sum = Buffer.PROGRAM_FLOATS.at(at.plus(first)).times(inputs.get(first));
        for (int input = first + 1; input < inputs.size(); input++) {
            sum = sum.plus(Buffer.PROGRAM_FLOATS.at(at.plus(input)).times(inputs.get(input)));
        }
        return sum;
    }

    /** Adding and subtracting a large number would round too, but fast math folds that away. */
    static Expr nearest(Expr x) {
        return call(Function.ROUND, x);
    }

    /** Drops the whole turns. */
    static Expr wrap(Code code, Expr turns) {
        Expr whole = code.let("turns", turns);
        return code.let("wrapped", whole.minus(nearest(whole)));
    }

    /** Returns the fraction of rest + exact·2⁻³²; see {@link FixedPoint}. */
    public static Expr join(Code code, Expr exact, Expr rest) {
        return wrap(code, wrap(code, rest).plus(call(Function.TO_FLOAT, exact).times(num(FixedPoint.TURNS_PER_UNIT))));
    }

    public static Complex multiply(Code code, String name, Complex a, Complex b) {
        return new Complex(
                code.let(name + "Re", a.re.times(b.re).minus(a.im.times(b.im))),
                code.let(name + "Im", a.re.times(b.im).plus(a.im.times(b.re))));
    }

    /** TornadoVM's compiler crashes on a product added to itself, which {@link #multiply} would give here. */
    static Complex square(Code code, String name, Complex a) {
        return new Complex(
                code.let(name + "Re", a.re.times(a.re).minus(a.im.times(a.im))),
                code.let(name + "Im", a.re.plus(a.re).times(a.im)));
    }

    /** Returns amplitude·exp(−2πi·turns), to float32's precision, for turns from −½ to ½. */
    public static Complex phasor(Code code, Expr amplitude, Expr turns) {
        Expr quarters = code.let("quarters", turns.times(num(-4f)));
        Expr q = code.let("quadrant", nearest(quarters));
        Expr x = code.let("angle", quarters.minus(q).times(num((float) (Math.PI / 2))));
        Expr xx = code.let("squared", x.times(x));
        Expr odd = horner(xx, Polynomials.SIN3, Polynomials.SIN5, Polynomials.SIN7, Polynomials.SIN9);
        Complex small = new Complex(
                code.let("cosine", horner(xx, 1, COS2, COS4, COS6, COS8, COS10)),
                code.let("sine", x.plus(x.times(xx.times(odd)))));
        Expr even = code.let("even", num(1f).minus(call(Function.ABS, q)));
        Complex quadrant = new Complex(
                code.let("quadrantRe", amplitude.times(even)),
                code.let("quadrantIm", amplitude.times(q.plus(q.times(even)))));
        return multiply(code, "phasor", small, quadrant);
    }

    /** Returns cos 2πx and sin 2πx, to 2e-6, for x from −½ to ½. */
    public static Complex quickTurn(Code code, Expr x) {
        Expr xx = code.let("squared", x.times(x));
        Expr cos = horner(
                xx,
                1,
                Polynomials.TURN_COS2,
                Polynomials.TURN_COS4,
                Polynomials.TURN_COS6,
                Polynomials.TURN_COS8,
                Polynomials.TURN_COS10);
        Expr sin = horner(
                xx,
                Polynomials.TURN_SIN1,
                Polynomials.TURN_SIN3,
                Polynomials.TURN_SIN5,
                Polynomials.TURN_SIN7,
                Polynomials.TURN_SIN9,
                Polynomials.TURN_SIN11);
        return new Complex(code.let("cosine", cos), code.let("sine", x.times(sin)));
    }

    /** Returns value·exp(−rate·seconds), or 0 once the factor is below 2⁻³⁰. */
    public static Expr decay(Code code, Expr value, Expr rate, Expr seconds) {
        Expr raw = code.let("halvings", rate.times(seconds.times(num(1 / Polynomials.LN2))));
        Expr y = code.let("limited", raw.above(num(31f)).then(num(31f), raw));
        Expr n = code.let("whole", nearest(y));
        Expr x = code.let("rest", n.minus(y).times(num(Polynomials.LN2)));
        Expr series = horner(
                x,
                Polynomials.EXP2,
                Polynomials.EXP3,
                Polynomials.EXP4,
                Polynomials.EXP5,
                Polynomials.EXP6,
                Polynomials.EXP7);
        // Not every back end can build a float from its bits, but all can shift an int.
        Expr top = code.let("top", new Type(true, n.type().lanes()), num(1 << 30));
        Expr power = code.let("power", top.apply(">>", call(Function.TO_INT, n)));
        Expr scaled =
                code.let("scaled", value.times(call(Function.TO_FLOAT, power).times(num(0x1p-30f))));
        return code.let("decayed", scaled.plus(scaled.times(x.plus(x.times(x.times(series))))));
    }

    /** Returns u = base + rise·clamp(elapsed/length). A length of 0 is a step, and 0/0 is never computed. */
    public static Expr unitTime(Code code, ClampForm form, Expr elapsed, Expr length, Expr base, Expr rise) {
        Expr divisor = code.let("divisor", length.above(num(0f)).then(length, num(1f)));
        Expr ramp = code.let("ramp", elapsed.over(divisor));
        Expr jump = code.let("jump", elapsed.below(num(0f)).then(num(0f), num(1f)));
        Expr progress = code.let("progress", length.above(num(0f)).then(ramp, jump));
        return code.let("unitTime", base.plus(rise.times(form.clamp(code, progress))));
    }

    public static Expr interpolate(Code code, Expr before, Expr after, Expr fraction) {
        Expr start = code.let("before", before);
        return start.plus(fraction.times(after.minus(start)));
    }
}
