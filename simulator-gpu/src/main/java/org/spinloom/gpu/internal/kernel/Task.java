package org.spinloom.gpu.internal.kernel;

import static org.spinloom.gpu.internal.code.Buffer.PROGRAM_INTS;
import static org.spinloom.gpu.internal.code.Buffer.WORK;
import static org.spinloom.gpu.internal.code.Expr.call;
import static org.spinloom.gpu.internal.code.Expr.num;

import java.util.List;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.spinloom.gpu.internal.code.Code;
import org.spinloom.gpu.internal.code.Expr;
import org.spinloom.gpu.internal.code.Expr.Function;
import org.spinloom.gpu.internal.kernel.Maths.Complex;

/**
 * A work-item of a readout stage. It keeps the sums of one task in registers while it visits its part of the spins. A work-group has
 * one task, and its items read neighbouring spins. With short cuts each lane leaves a sum of its own, since it has a patch of its own.
 */
final class Task {
    final Code code;
    final Expr pitch;
    final int lanes;

    private final boolean keepsLanes;
    private final Expr part;
    private final Expr at;

    /** A task of this stage fills so many places of the table. */
    Task(Code code, KernelVariant variant, int lanes, int slots) {
        this.code = code;
        this.lanes = lanes;
        keepsLanes = variant.shortCuts();
        pitch = Param.PITCH.read(code);
        Expr groupSize = Param.GROUP_SIZE.read(code);
        Expr groups = code.let("groupsPerTask", Param.PARTS.read(code).over(groupSize));
        Expr group = code.let("group", call(Function.GROUP_ID));
        part = code.let("part", group.apply("%", groups).times(groupSize).plus(call(Function.LOCAL_ID)));
        Expr index = Param.FIRST.read(code).plus(group.over(groups).times(slots));
        at = code.let("task", Param.TASKS_AT.read(code).plus(index.times(Tables.TASK_INTS)));
    }

    Expr field(int index) {
        return PROGRAM_INTS.at(at.plus(index));
    }

    /** With one lane, neighbouring items take neighbouring spins, which a compiler can see only from a constant. */
    Expr firstSpin() {
        return code.let("firstSpin", part.times(lanes == 1 ? num(1) : Param.PART_STRIDE.read(code)));
    }

    void forEachSpin(Consumer<Expr> body) {
        Expr first = firstSpin();
        Expr stride = Param.TRIP_STRIDE.read(code);
        code.loop(
                "trip",
                num(0),
                Param.TRIPS.read(code),
                trip -> body.accept(code.let("spin", first.plus(trip.times(stride)))));
    }

    /** Loads two work rows, which lie some rows after the one that starts at a place. */
    Complex load(String name, Expr place, int rows, Expr spin) {
        return new Complex(
                code.let(name + "Re", WORK.lanes(place.plus(pitch.times(rows)).plus(spin))),
                code.let(
                        name + "Im",
                        WORK.lanes(place.plus(pitch.times(rows + 1)).plus(spin))));
    }

    /** Returns the real and imaginary parts of so many sums in turn. */
    List<Expr.Variable> newSums(int count) {
        return IntStream.range(0, 2 * count)
                .mapToObj(i -> code.zeros((i % 2 == 0 ? "re" : "im") + i / 2))
                .toList();
    }

    /** Adds a·b to one of the sums, as four multiply-adds. */
    void addProduct(List<Expr.Variable> sums, int index, Complex a, Complex b) {
        Expr.Variable re = sums.get(2 * index);
        Expr.Variable im = sums.get(2 * index + 1);
        code.set(re, re.plus(a.re().times(b.re())).minus(a.im().times(b.im())));
        code.set(im, im.plus(a.re().times(b.im())).plus(a.im().times(b.re())));
    }

    /** Returns the distance between two rows of partial sums. */
    Expr sumPitch() {
        return code.let("sumPitch", Param.PARTS.read(code).times(keepsLanes ? lanes : 1));
    }

    /** Returns this item's place in a row of partial sums. Neighbouring items write neighbouring floats. */
    Expr sumsAt(Expr row, Expr sumPitch) {
        return code.let(
                "sumsAt",
                Param.PARTIALS_AT.read(code).plus(sumPitch.times(row)).plus(part.times(keepsLanes ? lanes : 1)));
    }

    void store(List<Expr.Variable> sums, Expr firstRow) {
        Expr sumPitch = sumPitch();
        Expr to = sumsAt(firstRow, sumPitch);
        for (int i = 0; i < sums.size(); i++) {
            code.store(
                    WORK, to.plus(sumPitch.times(i)), keepsLanes ? sums.get(i) : call(Function.SUM_LANES, sums.get(i)));
        }
    }
}
