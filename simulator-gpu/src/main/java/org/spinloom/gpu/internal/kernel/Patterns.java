package org.spinloom.gpu.internal.kernel;

import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_FLOATS;
import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_INTS;
import static org.spinloom.gpu.internal.code.Buffer.SPIN_FLOATS;
import static org.spinloom.gpu.internal.code.Buffer.WORK;
import static org.spinloom.gpu.internal.code.Expr.call;
import static org.spinloom.gpu.internal.code.Expr.num;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.spinloom.core.internal.program.FixedPoint;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Polynomials;
import org.spinloom.core.internal.program.SamplePattern;
import org.spinloom.gpu.internal.code.Code;
import org.spinloom.gpu.internal.code.Expr;
import org.spinloom.gpu.internal.code.Expr.Function;
import org.spinloom.gpu.internal.kernel.Evolution.Instruction;
import org.spinloom.gpu.internal.kernel.Maths.Complex;

/** The work of a {@link SamplePattern}: factors at its nodes, their sums with kept starts, and the samples between the nodes. */
final class Patterns {
    private Patterns() {}

    /** Writes the instruction that leaves each spin's factor at each node. */
    static void factors(SpinCode spin, Instruction op) {
        Code code = spin.code;
        Expr header = code.let("header", Param.TRANSFORMS_AT.read(code).plus(op.phase()));
        Expr centre = code.let("centreRow", PROGRAM_INTS.at(header.plus(Tables.PATTERN_CENTRE_ROW)));
        Expr grains = code.let(
                "grains", Param.PARAMETERS_AT.read(code).plus(PROGRAM_INTS.at(header.plus(Tables.PATTERN_GRAINS_AT))));
        List<Expr> numbers = new ArrayList<>();
        for (Expr rest : spin.rest) {
            numbers.add(code.let(
                    "offset",
                    rest.minus(PROGRAM_FLOATS
                            .at(grains.plus(numbers.size()))
                            .times(spin.given(centre.plus(numbers.size()))))));
        }
        spin.layout.terms().forEach(term -> numbers.add(spin.variable(term)));
        Expr rows = Param.ROWS_AT.read(code);
        code.loop("node", num(0), op.c(), node -> {
            Expr row = code.let("row", rows.plus(op.b().plus(node).times(spin.layout.sampleFloats())));
            Expr turns = code.let("turns", Maths.weighted(row, numbers, 0));
            Complex turn =
                    Maths.quickTurn(code, code.let("back", Maths.nearest(turns).minus(turns)));
            Expr u =
                    code.let("exponent", spin.r2.times(num(0f).minus(PROGRAM_FLOATS.at(row.plus(Layout.SAMPLE_TIME)))));
            Expr decay = code.let(
                    "decay",
                    Maths.horner(u, 1, 1, Polynomials.EXP2, Polynomials.EXP3, Polynomials.EXP4, Polynomials.EXP5));
            Expr to = code.let("factorRow", op.a().plus(node.times(2)));
            spin.store(to, decay.times(turn.re()));
            spin.store(to.plus(1), decay.times(turn.im()));
        });
    }

    /** Writes the stage that sums a few starts at a few nodes. */
    static void read(Task task, int starts) {
        Code code = task.code;
        int nodes = SamplePattern.NODE_GROUP;
        Expr factorsAt = code.let("factors", task.pitch.times(task.field(0)));
        List<Expr> startsAt = IntStream.range(0, starts)
                .<Expr>mapToObj(i -> code.let("start", task.pitch.times(task.field(1 + 2 * i))))
                .toList();
        List<Expr.Variable> sums = task.newSums(startsAt.size() * nodes);
        task.forEachSpin(spin -> {
            List<Complex> factors = IntStream.range(0, nodes)
                    .mapToObj(node -> task.load("factor", factorsAt, 2 * node, spin))
                    .toList();
            for (int i = 0; i < startsAt.size(); i++) {
                Complex start = task.load("kept", startsAt.get(i), 0, spin);
                for (int node = 0; node < nodes; node++) {
                    task.addProduct(sums, i * nodes + node, start, factors.get(node));
                }
            }
        });
        for (int i = 0; i < startsAt.size(); i++) {
            task.store(sums.subList(2 * i * nodes, 2 * (i + 1) * nodes), task.field(2 + 2 * i));
        }
    }

    /** Writes the stage that finds a few samples of each part, and turns them by the phase of its patch's centre. */
    static void interpolate(Task task) {
        Code code = task.code;
        Expr header = code.let("header", Param.TRANSFORMS_AT.read(code).plus(task.field(Tables.TASK_SHARED)));
        Expr first = code.let("firstSample", task.field(Tables.TASK_SKIP));
        Expr padded = code.let("padded", PROGRAM_INTS.at(header.plus(Tables.PATTERN_PADDED)));
        Expr weights = code.let(
                "weights",
                Param.PARAMETERS_AT
                        .read(code)
                        .plus(PROGRAM_INTS.at(header.plus(Tables.PATTERN_WEIGHTS_AT)))
                        .plus(first));
        Expr sumPitch = task.sumPitch();
        Expr nodesAt = task.sumsAt(task.field(Tables.TASK_START), sumPitch);
        List<Expr.Variable> sums = task.newSums(SamplePattern.SAMPLE_GROUP);
        code.loop("node", num(0), code.let("nodes", PROGRAM_INTS.at(header.plus(Tables.PATTERN_NODES))), node -> {
            Complex value = sumAt(
                    code, code.let("nodeAt", nodesAt.plus(sumPitch.times(node).times(2))), sumPitch);
            Expr at = code.let("weightsAt", weights.plus(node.times(padded)));
            for (int sample = 0; sample < SamplePattern.SAMPLE_GROUP; sample++) {
                Expr weight = code.let("weight", PROGRAM_FLOATS.at(at.plus(sample)));
                code.add(sums.get(2 * sample), weight.times(value.re()));
                code.add(sums.get(2 * sample + 1), weight.times(value.im()));
            }
        });
        task.store(sums, task.field(Tables.TASK_SUMS));
        Expr centreAt = code.let(
                "centreAt",
                task.firstSpin().plus(task.pitch.times(PROGRAM_INTS.at(header.plus(Tables.PATTERN_CENTRE_ROW)))));
        List<Expr> centre = IntStream.range(0, 4)
                .<Expr>mapToObj(i -> code.let(
                        "centre", call(Function.TO_INT, SPIN_FLOATS.lanes(centreAt.plus(task.pitch.times(i))))))
                .toList();
        Expr samplesAt = task.sumsAt(task.field(Tables.TASK_SUMS), sumPitch);
        code.loop("sample", num(0), num(SamplePattern.SAMPLE_GROUP), sample -> {
            Expr turnsAt = code.let("turnsAt", header.plus(first).plus(sample).plus(Tables.PATTERN_TURNS));
            Expr exact = num(0);
            for (int i = 0; i < centre.size(); i++) {
                exact = code.let(
                        "exact",
                        call(
                                Function.WRAPPING_MULTIPLY_ADD,
                                centre.get(i),
                                PROGRAM_INTS.at(turnsAt.plus(padded.times(i))),
                                exact));
            }
            Expr at = code.let("sampleAt", samplesAt.plus(sumPitch.times(sample).times(2)));
            Complex turn =
                    Maths.phasor(code, num(1f), call(Function.TO_FLOAT, exact).times(num(FixedPoint.TURNS_PER_UNIT)));
            Complex turned = Maths.multiply(code, "turned", sumAt(code, at, sumPitch), turn);
            code.store(WORK, at, turned.re());
            code.store(WORK, at.plus(sumPitch), turned.im());
        });
    }

    private static Complex sumAt(Code code, Expr at, Expr sumPitch) {
        return new Complex(code.let("sumRe", WORK.lanes(at)), code.let("sumIm", WORK.lanes(at.plus(sumPitch))));
    }
}
