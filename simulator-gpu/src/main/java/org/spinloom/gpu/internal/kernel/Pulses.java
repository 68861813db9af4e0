package org.spinloom.gpu.internal.kernel;

import static org.spinloom.core.internal.program.Polynomials.COS10;
import static org.spinloom.core.internal.program.Polynomials.COS12;
import static org.spinloom.core.internal.program.Polynomials.COS2;
import static org.spinloom.core.internal.program.Polynomials.COS4;
import static org.spinloom.core.internal.program.Polynomials.COS6;
import static org.spinloom.core.internal.program.Polynomials.COS8;
import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_FLOATS;
import static org.spinloom.gpu.internal.code.Expr.num;
import static org.spinloom.gpu.internal.kernel.SpinCode.AXES;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.PhaseTerm;
import org.spinloom.core.internal.program.Polynomials;
import org.spinloom.gpu.internal.code.Code;
import org.spinloom.gpu.internal.code.Expr;
import org.spinloom.gpu.internal.code.Type;
import org.spinloom.gpu.internal.kernel.Evolution.Instruction;

/** Pulses: stepping through one, building its propagator, and applying that. {@link Layout} defines a step. */
final class Pulses {
    private static final int EQUILIBRIUM = 9;

    /** A step's rotation vector, the two factors of Rodrigues' formula, and exp(−t/T) − 1 for T1 and T2. */
    private record Step(List<Expr> vector, Expr sine, Expr cosine, Expr loss1, Expr loss2) {}

    private Pulses() {}

    static void write(SpinCode spin, Instruction op, int lanes) {
        Code code = spin.code;
        code.comment("A pulse, in fourth-order Magnus steps.");
        code.when(op.kind().is(Tables.PULSE), () -> play(spin, op, spin.state));
        if (spin.variant.propagators()) {
            code.comment("A pulse that recurs: what it does to each unit vector, and to the equilibrium.");
            code.when(op.kind().is(Tables.CLEAR_PROPAGATOR), () -> {
                Expr zero = code.zeros("zero");
                for (int column = 0; column < spin.layout.propagatorFloats(); column++) {
                    spin.store(op.c().plus(column), zero);
                }
            });
            code.when(op.kind().is(Tables.BUILD_PROPAGATOR), () -> buildPropagator(spin, op));
            code.when(op.kind().is(Tables.APPLY_PROPAGATOR), () -> applyPropagator(spin, op));
        }
        if (spin.variant.shortCuts()) {
            code.comment("A propagator from a table.");
            code.when(op.kind().is(Tables.LOOK_UP), () -> LookingUp.write(spin, op, lanes));
            code.comment("A pulse whose propagator lies between those at other amplitudes.");
            code.when(op.kind().is(Tables.BLEND), () -> blend(spin, op));
        }
    }

    private static void blend(SpinCode spin, Instruction op) {
        Code code = spin.code;
        List<Expr.Variable> changes =
                AXES.stream().map(axis -> code.zeros("blended" + axis)).toList();
        Expr weights = code.let("weightsAt", Param.PARAMETERS_AT.read(code).plus(op.a()));
        code.loop("slot", num(0), op.b(), slot -> {
            Expr first = code.let("firstRow", op.c().plus(slot.times(spin.layout.propagatorFloats())));
            Expr even = code.let("even", PROGRAM_FLOATS.at(weights.plus(slot.times(2))));
            Expr odd = code.let(
                    "odd", PROGRAM_FLOATS.at(weights.plus(slot.times(2)).plus(1)));
            for (int row = 0; row < 3; row++) {
                Expr transverse = spin.load(first.plus(row))
                        .times(spin.state.get(0))
                        .plus(spin.load(first.plus(3 + row)).times(spin.state.get(1)));
                Expr longitudinal = spin.load(first.plus(EQUILIBRIUM + row))
                        .plus(spin.load(first.plus(6 + row)).times(spin.state.get(2)));
                code.add(
                        changes.get(row),
                        (row < 2 ? even : odd).times(transverse).plus((row < 2 ? odd : even).times(longitudinal)));
            }
        });
        for (int row = 0; row < 3; row++) {
            code.add(spin.state.get(row), changes.get(row));
        }
    }

    /** Returns G·D0, G·D1 or G·D2, with G from the row of the phase table whose floats are given. */
    static Expr alongGradient(SpinCode spin, Expr floats, int power) {
        return spin.layout.moves()
                ? Maths.weighted(
                        floats, List.copyOf(spin.register(Column.DISPLACEMENT).subList(3 * power, 3 * power + 3)), 0)
                : num(0f);
    }

    /** Returns the phase that stands for a spin's frequency under a pulse. */
    static Expr frequency(SpinCode spin, Instruction op, Expr floats) {
        return spin.turns(alongGradient(spin, floats, 0), op.phase(), floats, 1);
    }

    private static void buildPropagator(SpinCode spin, Instruction op) {
        List<Expr.Variable> propagator = new ArrayList<>();
        for (int column = 0; column < spin.layout.propagatorFloats(); column++) {
            propagator.add(spin.code.let("propagator" + column, spin.load(op.c().plus(column))));
        }
        play(spin, op, propagator);
        for (int column = 0; column < spin.layout.propagatorFloats(); column++) {
            spin.store(op.c().plus(column), propagator.get(column));
        }
    }

    private static void applyPropagator(SpinCode spin, Instruction op) {
        List<Expr> changes = new ArrayList<>();
        for (int row = 0; row < 3; row++) {
            Expr change = spin.load(op.c().plus(EQUILIBRIUM + row));
            for (int axis = 0; axis < 3; axis++) {
                change = change.plus(spin.load(op.c().plus(3 * axis + row)).times(spin.state.get(axis)));
            }
            changes.add(spin.code.let("change" + AXES.get(row), change));
        }
        for (int row = 0; row < 3; row++) {
            spin.code.add(spin.state.get(row), changes.get(row));
        }
    }

    /** Returns {@link Layout#stepInputs}. */
    static List<Expr> inputs(SpinCode spin, Instruction op) {
        Code code = spin.code;
        boolean moves = spin.layout.moves();
        Expr floats = spin.floatsOf(op.phase());
        List<Expr> inputs = new ArrayList<>();
        inputs.add(frequency(spin, op, floats));
        for (int axis = 0; axis < 3; axis++) {
            Expr position = moves ? spin.rest.get(axis).plus(spin.displacement(axis)) : spin.rest.get(axis);
            for (PhaseTerm term : spin.layout.terms(PhaseTerm.Kind.POSITION)) {
                position = term.index() == axis ? position.plus(spin.variable(term)) : position;
            }
            inputs.add(code.let("position" + AXES.get(axis), position));
        }
        for (int index = 3; moves && index < Column.DISPLACEMENT.width(); index++) {
            inputs.add(spin.displacement(index));
        }
        spin.layout.terms(PhaseTerm.Kind.SHAPED).forEach(term -> inputs.add(spin.variable(term)));
        return inputs;
    }

    /** Steps a state or a propagator. The last three columns of either hold a vector that recovers to equilibrium. */
    private static void play(SpinCode spin, Instruction op, List<Expr.Variable> columns) {
        Code code = spin.code;
        List<Expr> inputs = inputs(spin, op);
        List<Expr.Variable> pending =
                columns.stream().map(_ -> code.zeros("pending")).toList();
        Expr stepsAt = Param.STEPS_AT.read(code);
        code.loop("stepIndex", op.a(), code.let("stepsEnd", op.a().plus(op.b())), index -> {
            Expr at = code.let("stepAt", stepsAt.plus(index.times(spin.layout.stepFloats())));
            Step step = step(spin, at, inputs);
            for (int i = 0; i < columns.size(); i += 3) {
                boolean recovers = i + 3 == columns.size();
                turn(code, step, columns.subList(i, i + 3), pending.subList(i, i + 3), recovers ? 2 : i / 3, recovers);
            }
        });
    }

    private static Step step(SpinCode spin, Expr at, List<Expr> inputs) {
        Code code = spin.code;
        Expr n0 = code.let("n0", Maths.weighted(at.plus(Layout.STEP_WEIGHTS), inputs, 0));
        // The spin's own frequency is constant, so it adds nothing to the first moment.
        Expr n1 = code.let("n1", Maths.weighted(at.plus(Layout.STEP_WEIGHTS + inputs.size()), inputs, 1));
        List<Expr> b = rf(spin, at);
        Expr twist = spin.layout.channels() == 0
                ? PROGRAM_FLOATS.at(at.plus(Layout.STEP_TWIST))
                : b.get(0).times(b.get(3)).minus(b.get(1).times(b.get(2)));
        Expr x = code.let("vX", b.get(0).plus(b.get(1).times(n1)).minus(n0.times(b.get(3))));
        Expr y = code.let("vY", b.get(1).minus(b.get(0).times(n1)).plus(n0.times(b.get(2))));
        Expr z = code.let("vZ", n0.plus(twist));
        Expr xx = code.let("squared", x.times(x).plus(y.times(y)).plus(z.times(z)));
        Expr seconds = code.let("seconds", PROGRAM_FLOATS.at(at.plus(Layout.STEP_RELAX_SECONDS)));
        return new Step(
                List.of(x, y, z),
                code.let(
                        "sine",
                        Maths.horner(
                                xx,
                                1,
                                Polynomials.SIN3,
                                Polynomials.SIN5,
                                Polynomials.SIN7,
                                Polynomials.SIN9,
                                Polynomials.SIN11)),
                code.let("versine", Maths.horner(xx, -COS2, -COS4, -COS6, -COS8, -COS10, -COS12)),
                loss(code, spin.r1, seconds),
                loss(code, spin.r2, seconds));
    }

    /** Returns b0 and b1 of a step as a spin sees them, each as its two parts. */
    private static List<Expr> rf(SpinCode spin, Expr at) {
        Code code = spin.code;
        List<String> names = List.of("b0X", "b0Y", "b1X", "b1Y");
        int channels = spin.layout.channels();
        if (channels == 0) {
            return IntStream.range(0, 4)
                    .<Expr>mapToObj(i -> code.let(names.get(i), PROGRAM_FLOATS.at(at.plus(i))))
                    .toList();
        }
        List<Expr.Variable> sums = names.stream().map(code::zeros).toList();
        code.loop("channel", num(0), num(channels), channel -> {
            Maths.Complex gain = spin.complex("gain", Column.gains(channels), code.let("column", channel.times(2)));
            Expr own = code.let("channelAt", at.plus(spin.layout.stepChannels()).plus(channel.times(4)));
            for (int part = 0; part < 4; part += 2) {
                Maths.Complex sent = Maths.multiply(
                        code,
                        "sent",
                        gain,
                        new Maths.Complex(PROGRAM_FLOATS.at(own.plus(part)), PROGRAM_FLOATS.at(own.plus(part + 1))));
                code.add(sums.get(part), sent.re());
                code.add(sums.get(part + 1), sent.im());
            }
        });
        return List.copyOf(sums);
    }

    private static Expr loss(Code code, Expr rate, Expr seconds) {
        Expr x = code.let("exponent", rate.times(seconds));
        Expr grown = code.let("grown", x.times(Maths.horner(x, 1, Polynomials.EXP2, Polynomials.EXP3)));
        return code.let("loss", grown.over(num(-1f).minus(grown)));
    }

    /** Rotates and relaxes unit + change, where unit is 1 on one axis. Mz recovers to 1, or else decays to 0. */
    private static void turn(
            Code code,
            Step step,
            List<Expr.Variable> change,
            List<Expr.Variable> pending,
            int unitAxis,
            boolean recovers) {
        List<Expr> m = new ArrayList<>(change);
        m.set(unitAxis, code.let("whole", Type.FLOATS, change.get(unitAxis).plus(num(1f))));
        List<Expr> once = cross(code, "once", m, step.vector);
        List<Expr> twice = cross(code, "twice", once, step.vector);
        for (int axis = 0; axis < 3; axis++) {
            Expr turned = code.let("turned", step.sine.times(once.get(axis)).plus(step.cosine.times(twice.get(axis))));
            Expr excess = axis == 2 && recovers ? change.get(axis) : m.get(axis);
            Expr relaxed = turned.plus(excess.plus(turned).times(axis == 2 ? step.loss1 : step.loss2));
            // In a long pulse a spin may settle, and float32 would round its steps away without Kahan's sum.
            Expr more = code.let("more", relaxed.plus(pending.get(axis)));
            Expr after = code.let("after", change.get(axis).plus(more));
            code.set(pending.get(axis), more.minus(after.minus(change.get(axis))));
            code.set(change.get(axis), after);
        }
    }

    private static List<Expr> cross(Code code, String name, List<Expr> a, List<Expr> b) {
        List<Expr> product = new ArrayList<>();
        for (int axis = 0; axis < 3; axis++) {
            int next = (axis + 1) % 3;
            int last = (axis + 2) % 3;
            product.add(code.let(
                    name + AXES.get(axis),
                    a.get(next).times(b.get(last)).minus(a.get(last).times(b.get(next)))));
        }
        return product;
    }
}
