package org.spinloom.gpu.internal.kernel;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.program.SpinColumns;
import org.spinloom.core.internal.program.Table;

/** Writes the {@link Tables} of a program, and cuts it into passes that are short and fit the work buffer. */
final class Schedule {

    private static final int MAX_STEPS = 256;
    private static final int MAX_SUM_FLOATS = 1 << 14;

    /** A run of operations, the tasks of the readouts among them, and the floats that those add to the output. */
    record Pass(int firstOp, int ops, int firstTask, int uniformTasks, int freeTasks, int outAt, int width) {}

    /** Where a readout's samples stand in the output. */
    record Delivery(int firstSample, int samples, int outAt) {}

    final Table.Ints ops = new Table.Ints();
    final Table.Ints tasks = new Table.Ints();
    final Table.Ints stages = new Table.Ints();
    final Table.Ints clamps = new Table.Ints();
    final List<Pass> passes = new ArrayList<>();
    final List<Delivery> deliveries = new ArrayList<>();
    int outFloats;
    int workColumns;

    private final Program program;
    private final SpinColumns spins;
    private final int mapsAt;
    private final int readoutsAt;
    private final int readoutColumns;
    private final double passCost;
    private final List<Integer> uniformTasks = new ArrayList<>();
    private final List<Integer> freeTasks = new ArrayList<>();
    /** The shared columns that hold for the current displacements: by step record, or by the bits of a dwell. */
    private final Map<Long, Integer> shared = new HashMap<>();

    private int firstOp;
    private int nextColumn;
    private int width;
    private double cost;

    /** A pass may use {@code readoutColumns} work columns for its readouts, and {@code passCost} instructions a spin. */
    Schedule(Program program, Features features, SpinColumns spins, int readoutColumns, double passCost) {
        this.program = program;
        this.spins = spins;
        this.readoutColumns = readoutColumns;
        this.passCost = passCost;
        mapsAt = features.stateColumns() + program.layout().extras().shiftAt();
        readoutsAt = mapsAt + Tables.MAP_COLUMNS * program.mapSlots();
        nextColumn = readoutsAt;
        workColumns = readoutsAt;
        List<Layout.Stage> kinds = program.layout().stages();
        for (int stage = 0, offset = 0, clamp = 0;
                stage < kinds.size();
                offset += kinds.get(stage++).floats()) {
            List.of(Locating.code(kinds.get(stage)), offset, spins.nodeColumn(stage, 0), clamp)
                    .forEach(stages::add);
            clamp += kinds.get(stage) == Layout.Stage.PATH ? 3 : 0;
        }
        int[] source = program.ops();
        for (int at = 0; at < source.length; at += Op.SIZE) {
            translate(
                    source[at], source[at + Op.PHASE], source[at + Op.A], source[at + Op.B], source[at + Op.C], (double)
                            program.cost(at));
        }
        endPass();
    }

    /** Returns the most columns that one readout can need. */
    static int columnsOfAReadout(Program program) {
        return Math.max(4, 1 + program.layout().weights()) + 2 * program.coils();
    }

    private void translate(int kind, int phase, int a, int b, int c, double opCost) {
        int map = mapsAt + Tables.MAP_COLUMNS * c;
        if (kind == Op.PULSE || kind == Op.BUILD_MAP) {
            if (kind == Op.BUILD_MAP) {
                op(Tables.CLEAR_MAP, 0, 0, 0, map);
            }
            for (int done = 0; done < b; done += MAX_STEPS) {
                int steps = Math.min(MAX_STEPS, b - done);
                makeRoom(opCost * steps / b);
                op(kind, phase, a + done, steps, map);
            }
            return;
        }
        makeRoom(opCost);
        switch (kind) {
            case Op.READ_UNIFORM, Op.READ_FREE -> read(kind, phase, a, b, c);
            case Op.LOCATE -> locate(phase, a);
            case Op.WALK, Op.FIELDS -> {
                op(
                        kind,
                        phase,
                        a,
                        kind == Op.WALK ? b : spins.knotColumn(b),
                        spins.knotColumn(c) - spins.knotColumn(0));
                if (kind == Op.WALK || program.layout().extras().shifts()) {
                    shared.clear();
                }
            }
            case Op.RESET -> op(kind, 0, spins.flagColumn(a, b), 0, 0);
            default -> op(kind, phase, a, b, map);
        }
    }

    private void op(int kind, int phase, int a, int b, int c) {
        ops.add(kind);
        ops.add(phase);
        ops.add(a);
        ops.add(b);
        ops.add(c);
    }

    private void makeRoom(double more) {
        if (cost + more > passCost
                || width >= MAX_SUM_FLOATS
                || nextColumn + columnsOfAReadout(program) > readoutsAt + readoutColumns) {
            endPass();
        }
        cost += more;
    }

    private void locate(int record, int stationsAt) {
        op(Op.LOCATE, record, stationsAt, clamps.size(), 0);
        Layout layout = program.layout();
        for (int stage = 0, offset = 0;
                stage < layout.stages().size();
                offset += layout.stages().get(stage++).floats()) {
            for (int station = 0; station < 3 && layout.stages().get(stage) == Layout.Stage.PATH; station++) {
                clamps.add(stationsAt + station * layout.stationFloats() + offset);
            }
        }
        if (layout.terms() > 0) {
            shared.clear();
        }
    }

    private void read(int kind, int anchor, int firstSample, int samples, int stepOrRow) {
        boolean uniform = kind == Op.READ_UNIFORM;
        int dwellRow = stepOrRow + (samples > 1 ? 1 : 0);
        long key = uniform
                ? stepOrRow
                : -1L
                        - Float.floatToIntBits(
                                program.sampleRows()[dwellRow * program.layout().sampleFloats() + Layout.SAMPLE_TIME]);
        int sharedColumn = shared.computeIfAbsent(key, _ -> {
            op(uniform ? Tables.SHARE_UNIFORM : Tables.SHARE_FREE, uniform ? stepOrRow : 0, nextColumn, dwellRow, 0);
            return takeColumns(uniform ? 4 : 1 + program.layout().weights());
        });
        int start = takeColumns(2 * program.coils());
        op(kind, anchor, start, 0, 0);
        int group = uniform ? Tables.UNIFORM_SAMPLES : Tables.FREE_SAMPLES;
        for (int coil = 0; coil < program.coils(); coil++) {
            deliveries.add(new Delivery(coil * program.samples() + firstSample, samples, outFloats + width));
            for (int done = 0; done < samples; done += group) {
                (uniform ? uniformTasks : freeTasks)
                        .addAll(List.of(
                                start + 2 * coil, sharedColumn, uniform ? done / group : stepOrRow + done, width));
                width += 2 * group;
            }
        }
    }

    private int takeColumns(int count) {
        nextColumn += count;
        workColumns = Math.max(workColumns, nextColumn);
        return nextColumn - count;
    }

    private void endPass() {
        int count = ops.size() / Op.SIZE - firstOp;
        if (count > 0) {
            passes.add(new Pass(
                    firstOp,
                    count,
                    tasks.size() / Tables.TASK_INTS,
                    uniformTasks.size() / Tables.TASK_INTS,
                    freeTasks.size() / Tables.TASK_INTS,
                    outFloats,
                    width));
        }
        uniformTasks.forEach(tasks::add);
        freeTasks.forEach(tasks::add);
        uniformTasks.clear();
        freeTasks.clear();
        shared.clear();
        firstOp += count;
        outFloats = Math.addExact(outFloats, width);
        nextColumn = readoutsAt;
        width = 0;
        cost = 0;
    }
}
