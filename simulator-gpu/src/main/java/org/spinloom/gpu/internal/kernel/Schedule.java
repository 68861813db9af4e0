package org.spinloom.gpu.internal.kernel;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.ColumnTable;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.PoolShape;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.program.SamplePattern;
import org.spinloom.core.internal.program.SampledColumns;
import org.spinloom.core.internal.program.Table;
import org.spinloom.core.internal.program.Transform;

/** Writes the {@link Tables} of a program, and cuts it into passes that are short and fit the work buffer. */
final class Schedule {

    private static final int MAX_STEPS = 256;
    private static final int MAX_SUM_FLOATS = 1 << 14;

    /** A run of operations, the tasks of the readouts among them, and the floats that those add to the output. */
    record Pass(int firstOp, int ops, List<Tasks> stages, int outAt, int width) {}

    /** A pass's tasks of one stage, from a place in their table on. */
    record Tasks(int stage, int first, int count) {}

    /** Where a readout's samples stand in the output, and where the parameters have their weights, if they have any. */
    record Delivery(int firstSample, int samples, int outAt, int weightsAt) {}

    final Table.Ints ops = new Table.Ints();
    final Table.Ints tasks = new Table.Ints();
    final Table.Ints transforms = new Table.Ints();
    final Table.Ints clamps = new Table.Ints();
    final List<Pass> passes = new ArrayList<>();
    final List<Delivery> deliveries = new ArrayList<>();
    int outFloats;
    int workColumns;

    /** The rows of sums at nodes that a pass may need. They stand before those of the samples, and count back from there. */
    int mostNodeRows;

    final Headers headers;

    private final Program program;
    private final ColumnTable spins;
    private final int poolSlotsAt;
    private final int propagatorsAt;
    private final int keptAt;
    private final int readoutsAt;
    private final int readoutColumns;
    private final double passCost;
    private final Map<Integer, Table.Ints> tasksByStage = new TreeMap<>();

    /** The slots that this pass reads once its operations are done, and so must not fill again. */
    private final BitSet slotsRead = new BitSet();

    /** The work rows of the patterns' factors. A pattern recurs only if no variable enters the phase. */
    private final Map<Integer, Integer> factorRows = new HashMap<>();
    /** The shared columns that hold for the variables' current values: by the phase from sample to sample, or by the bits of a dwell. */
    private final Map<Long, Integer> shared = new HashMap<>();

    private int sampleWeightsAt = -1;
    private int firstOp;
    private int nextColumn;
    private int width;
    private int nodeRows;
    private double cost;

    /** A pass may use {@code readoutColumns} work columns for its readouts, and {@code passCost} instructions a spin. */
    Schedule(Program program, KernelVariant variant, int readoutColumns, double passCost) {
        this.program = program;
        spins = program.columns();
        this.readoutColumns = readoutColumns;
        this.passCost = passCost;
        PoolShape pools = program.layout().pools();
        poolSlotsAt = variant.firstFreeRow() + Exchange.scratchRows(pools);
        propagatorsAt = poolSlotRow(pools.isPresent() ? program.poolSlots() : 0);
        int scratchAt = propagatorRow(program.propagatorSlots());
        headers = new Headers(program, scratchAt);
        keptAt = scratchAt + LookingUp.scratchRows(program);
        readoutsAt = keptRow(program.keptSlots(), 0);
        nextColumn = readoutsAt;
        workColumns = readoutsAt;
        List<Transform> kinds = program.layout().transforms();
        for (int motion = 0, offset = 0, clamp = 0;
                motion < kinds.size();
                offset += kinds.get(motion++).floats()) {
            boolean path = kinds.get(motion) == Transform.PATH;
            List.of(Locating.code(kinds.get(motion)), offset, path ? spins.row(Column.pathNodes(motion), 0) : 0, clamp)
                    .forEach(transforms::add);
            clamp += path ? 3 : 0;
        }
        IntStream.of(headers.ints.toArray()).forEach(transforms::add);
        program.ops().forEach(this::encode);
        endPass();
    }

    private int poolSlotRow(int slot) {
        return poolSlotsAt + program.layout().pools().entries() * slot;
    }

    private int propagatorRow(int slot) {
        return propagatorsAt + program.layout().propagatorFloats() * slot;
    }

    private int keptRow(int slot, int coil) {
        return keptAt + 2 * (slot * program.coils() + coil);
    }

    /** Returns the most columns that one plain readout can need. */
    static int columnsOfAReadout(Program program) {
        return Math.max(4, KernelVariant.rowsOfFreeReadouts(program.layout())) + 2 * program.coils();
    }

    private void encode(Op op) {
        double opCost = (double) program.cost(op);
        if (!(op instanceof Op.Pulse || op instanceof Op.BuildPropagator || op instanceof Op.ReadKept)) {
            makeRoom(opCost, op instanceof Op.ReadEven || op instanceof Op.ReadFree ? columnsOfAReadout(program) : 0);
        }
        switch (op) {
            case Op.Precess(int phase) -> op(Tables.PRECESS, phase, 0, 0, 0);
            case Op.Snapshot(int phase, int instant) -> op(Tables.SNAPSHOT, phase, instant, 0, 0);
            case Op.ReadEven(int phase, int first, int count, int step) -> read(true, phase, first, count, step);
            case Op.ReadFree(int phase, int first, int count, int row) -> read(false, phase, first, count, row);
            case Op.Keep(int phase, int slot) -> {
                if (slotsRead.get(slot)) {
                    endPass();
                }
                op(Tables.START_READOUT, phase, keptRow(slot, 0), 0, 0);
            }
            case Op.ReadKept read -> readKept(read, opCost);
            case Op.LookUp(int phase, int table, int amplitudeAt, int slot) ->
                op(Tables.LOOK_UP, phase, headers.ofTables[table], amplitudeAt, propagatorRow(slot));
            case Op.Blend(int firstSlot, int slots, int weightsAt) ->
                op(Tables.BLEND, 0, weightsAt, slots, propagatorRow(firstSlot));
            case Op.Pulse pulse -> steps(Tables.PULSE, pulse, 0, opCost);
            case Op.BuildPropagator(Op.Pulse pulse, int slot) -> {
                op(Tables.CLEAR_PROPAGATOR, 0, 0, 0, propagatorRow(slot));
                steps(Tables.BUILD_PROPAGATOR, pulse, propagatorRow(slot), opCost);
            }
            case Op.ApplyPropagator apply -> op(Tables.APPLY_PROPAGATOR, 0, 0, 0, propagatorRow(apply.slot()));
            case Op.Reset(int motion, int node) -> op(Tables.RESET, 0, spins.row(Column.flowFlags(motion), node), 0, 0);
            case Op.TurnPools(int phase) -> op(Tables.TURN_POOLS, phase, 0, 0, 0);
            case Op.MixPools(int firstRow, int rows, int matrixAt) -> op(Tables.MIX_POOLS, 0, firstRow, rows, matrixAt);
            case Op.ShowPools(int matrixAt, int weightsAt) -> {
                op(Tables.SHOW_POOLS, 0, 0, 0, matrixAt);
                sampleWeightsAt = weightsAt;
            }
            case Op.LookUpPools(int phase, int tableAt, int weightsAt, int slot) ->
                op(Tables.LOOK_UP_POOLS, phase, tableAt, weightsAt, poolSlotRow(slot));
            case Op.ApplyPools(int slot) -> op(Tables.APPLY_POOLS, 0, 0, 0, poolSlotRow(slot));
            case Op.Locate(int phase, int posesAt) -> locate(phase, posesAt);
            case Op.Walk(int phase, int spreadAt, int key) -> {
                op(Tables.WALK, phase, spreadAt, key, 0);
                shared.clear();
            }
            case Op.Interpolate(int phase, int index, int weightsAt, int first, int stride) -> {
                SampledColumns sampled = program.layout().sampled().get(index);
                op(
                        Tables.INTERPOLATE + index,
                        phase,
                        weightsAt,
                        spins.row(sampled.samples(), first),
                        stride * sampled.samples().width());
                if (sampled.variables().stream().anyMatch(program.layout()::shapesReadouts)) {
                    shared.clear();
                }
            }
        }
    }

    /** Writes a pulse in parts, each short enough for one launch. */
    private void steps(int kind, Op.Pulse pulse, int propagatorRow, double pulseCost) {
        for (int done = 0; done < pulse.steps(); done += MAX_STEPS) {
            int steps = Math.min(MAX_STEPS, pulse.steps() - done);
            makeRoom(pulseCost * steps / pulse.steps(), 0);
            op(kind, pulse.phase(), pulse.firstStep() + done, steps, propagatorRow);
        }
    }

    private void op(int kind, int phase, int a, int b, int c) {
        ops.add(kind);
        ops.add(phase);
        ops.add(a);
        ops.add(b);
        ops.add(c);
    }

    private void makeRoom(double more, int columns) {
        if (cost + more > passCost
                || width + nodeRows >= MAX_SUM_FLOATS
                || (columns > 0 && nextColumn + columns > readoutsAt + readoutColumns)) {
            endPass();
        }
        cost += more;
    }

    private void locate(int phase, int posesAt) {
        op(Tables.LOCATE, phase, posesAt, clamps.size(), 0);
        Layout layout = program.layout();
        for (int motion = 0, offset = 0;
                motion < layout.transforms().size();
                offset += layout.transforms().get(motion++).floats()) {
            for (int point = 0; point < 3 && layout.transforms().get(motion) == Transform.PATH; point++) {
                clamps.add(posesAt + point * layout.poseFloats() + offset);
            }
        }
        if (layout.isInPhase(Column.DISPLACEMENT)) {
            shared.clear();
        }
    }

    private void read(boolean even, int phase, int firstSample, int samples, int stepOrRow) {

        int dwellRow = stepOrRow + (samples > 1 ? 1 : 0);
        long key = even
                ? stepOrRow
                : -1L
                        - Float.floatToIntBits(
                                program.sampleRows()[dwellRow * program.layout().sampleFloats() + Layout.SAMPLE_TIME]);
        int sharedColumn = shared.computeIfAbsent(key, _ -> {
            op(even ? Tables.SHARE_EVEN : Tables.SHARE_FREE, even ? stepOrRow : 0, nextColumn, dwellRow, 0);
            return takeColumns(even ? 4 : KernelVariant.rowsOfFreeReadouts(program.layout()));
        });
        int start = takeColumns(2 * program.coils());
        op(Tables.START_READOUT, phase, start, 0, 0);
        int group = even ? Tables.EVEN_SAMPLES : Tables.FREE_SAMPLES;
        for (int coil = 0; coil < program.coils(); coil++) {
            deliveries.add(
                    new Delivery(coil * program.samples() + firstSample, samples, outFloats + width, sampleWeightsAt));
            for (int done = 0; done < samples; done += group) {
                task(
                        even ? BlochKernel.READ_EVEN : BlochKernel.READ_FREE,
                        start + 2 * coil,
                        sharedColumn,
                        even ? done / group : stepOrRow + done,
                        width);
                width += 2 * group;
            }
        }
    }

    private void task(int stage, int... numbers) {
        IntStream.of(numbers).forEach(tasksByStage.computeIfAbsent(stage, _ -> new Table.Ints())::add);
    }

    /** Writes the tasks of four starts at a time, and of any others singly. */
    private void readKept(Op.ReadKept read, double opCost) {
        SamplePattern pattern = program.patterns().get(read.pattern());
        int all = read.readouts().size() * program.coils();
        for (int done = 0; done < all; done += Tables.KEPT_STARTS) {
            int count = Math.min(Tables.KEPT_STARTS, all - done);
            makeRoom(opCost * count / all, factorRows.containsKey(read.pattern()) ? 0 : 2 * pattern.nodes());
            int factors = factorRows.computeIfAbsent(read.pattern(), index -> {
                op(Tables.FACTORS, headers.ofPatterns[index], nextColumn, pattern.firstRow(), pattern.nodes());
                return takeColumns(2 * pattern.nodes());
            });
            int[] rows = new int[2 * count];
            for (int i = 0; i < count; i++) {
                Op.Kept kept = read.readouts().get(pattern.readoutOf(done + i, program.coils()));
                int coil = pattern.coilOf(done + i, program.coils());
                slotsRead.set(kept.slot());
                rows[2 * i] = keptRow(kept.slot(), coil);
                rows[2 * i + 1] = i % pattern.ends() > 0
                        ? rows[2 * i - 1] + 2 * pattern.nodes()
                        : takeSums(read.pattern(), coil * program.samples() + kept.firstSample());
            }
            int together = count == Tables.KEPT_STARTS ? count : 1;
            for (int first = 0; first < count; first += together) {
                keptTasks(pattern, factors, Arrays.copyOfRange(rows, 2 * first, 2 * (first + together)));
            }
        }
    }

    /** Takes each start's work row and its first row of sums. */
    private void keptTasks(SamplePattern pattern, int factors, int[] rows) {
        boolean single = rows.length == 2;
        for (int node = 0; node < pattern.nodes(); node += SamplePattern.NODE_GROUP) {
            int[] numbers = new int[(single ? 1 : Tables.KEPT_TASK_SLOTS) * Tables.TASK_INTS];
            numbers[0] = factors + 2 * node;
            for (int i = 0; i < rows.length; i++) {
                numbers[1 + i] = rows[i] + i % 2 * 2 * node;
            }
            task(single ? BlochKernel.READ_ONE_KEPT : BlochKernel.READ_KEPT, numbers);
        }
    }

    /** Gives a kept start its place in the output, and returns the first row of its sums at the nodes. */
    private int takeSums(int index, int firstSample) {
        SamplePattern pattern = program.patterns().get(index);
        deliveries.add(new Delivery(firstSample, pattern.samples(), outFloats + width, -1));
        if (!pattern.isInterpolated()) {
            width += 2 * pattern.nodes();
            return width - 2 * pattern.nodes();
        }
        nodeRows += 2 * pattern.nodes() * pattern.ends();
        mostNodeRows = Math.max(mostNodeRows, nodeRows);
        for (int sample = 0; sample < pattern.samples(); sample += SamplePattern.SAMPLE_GROUP) {
            task(BlochKernel.INTERPOLATE, -nodeRows, headers.ofPatterns[index], sample, width);
            width += 2 * SamplePattern.SAMPLE_GROUP;
        }
        return -nodeRows;
    }

    private int takeColumns(int count) {
        nextColumn += count;
        workColumns = Math.max(workColumns, nextColumn);
        return nextColumn - count;
    }

    private void endPass() {
        int count = ops.size() / Tables.INSTRUCTION_INTS - firstOp;
        List<Tasks> stages = new ArrayList<>();
        tasksByStage.forEach((stage, numbers) -> {
            int slots = stage == BlochKernel.READ_KEPT ? Tables.KEPT_TASK_SLOTS : 1;
            stages.add(new Tasks(stage, tasks.size() / Tables.TASK_INTS, numbers.size() / (slots * Tables.TASK_INTS)));
            IntStream.of(numbers.toArray()).forEach(tasks::add);
        });
        if (count > 0) {
            passes.add(new Pass(firstOp, count, stages, outFloats, width));
        }
        tasksByStage.clear();
        slotsRead.clear();
        factorRows.clear();
        nodeRows = 0;
        shared.clear();
        firstOp += count;
        outFloats = Math.addExact(outFloats, width);
        nextColumn = readoutsAt;
        width = 0;
        cost = 0;
    }
}
