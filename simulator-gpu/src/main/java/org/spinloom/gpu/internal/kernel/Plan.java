package org.spinloom.gpu.internal.kernel;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.program.ColumnTable;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.spins.PackedSpins;
import org.spinloom.core.internal.spins.SpinRows;
import org.spinloom.core.internal.spins.SpinSource;
import org.spinloom.core.internal.spins.StateSink;
import org.spinloom.gpu.internal.worker.Launch;
import org.spinloom.gpu.internal.worker.Work;

/** Cuts a cohort into batches that fit a device, and gives the buffers and launches of each. */
public final class Plan {
    /** The items of the last stage are tiny, so a CPU must get many at once. */
    private static final int REDUCING_GROUP = 64;

    /** One work-item runs no more instructions in a launch than this, however few spins there are. */
    private static final double SERIAL_COST = 4e6;

    private final boolean chained;
    private final int patchSpins;
    private final int instants;
    private final int stateWidth;
    private final float[] parameters;
    private final Shape shape;
    private final ColumnTable columns;
    private final Map<Param, Integer> tables = new EnumMap<>(Param.class);
    private final Work.Arrays programTables;
    private final Schedule schedule;
    private final int batchSpins;

    /** The job does not fit the device, however it is cut. */
    public static final class TooLarge extends RuntimeException {
        TooLarge(String message) {
            super(message);
        }
    }

    /** Plans for {@code members} spins, on a device on which all buffers together may take {@code memoryBytes}. */
    public Plan(Program program, int members, Shape shape, long memoryBytes) {

        this.shape = shape;
        columns = program.columns();
        parameters = program.parameters();
        instants = program.instants();
        stateWidth = program.layout().state().width();
        KernelVariant variant = KernelVariant.of(program);
        chained = variant.shortCuts();
        patchSpins = program.patchSpins();
        long programBytes = 4L
                * (2L * Tables.INSTRUCTION_INTS * program.ops().size()
                        + program.phaseInts().length
                        + program.phaseFloats().length
                        + program.sampleRows().length
                        + program.steps().length
                        + 3L * program.parameters().length
                        + program.propagatorTables().stream()
                                .mapToLong(table -> table.coefficients().length)
                                .sum()
                        + program.patterns().stream()
                                .mapToLong(pattern -> pattern.centreTurns().length)
                                .sum());
        int spins = Math.min(members, shape.batchSpins());
        Schedule tried;
        while (true) {
            Spread spread = spread(spins);
            long readoutColumns = Math.min(shape.passBytes(), memoryBytes / 4) / (4L * spread.pitch());
            tried = new Schedule(
                    program,
                    variant,
                    Math.clamp(readoutColumns, Schedule.columnsOfAReadout(program), 1 << 14),
                    Math.min(SERIAL_COST, shape.launchCost() / spread.padded()));
            long floats = workFloats(tried, spread)
                    + (columns.floatRows() + (long) columns.intRows()) * spread.pitch()
                    + outFloats(tried, spread);
            if (programBytes + 4 * floats <= memoryBytes) {
                break;
            }
            if (spins <= shape.lanes() * shape.groupSize()) {
                throw new TooLarge("even the smallest batch of this job needs "
                        + ((programBytes + 4 * floats) >> 20) + " MB, and the device offers " + (memoryBytes >> 20)
                        + " MB; the back end \"cpu\" may fit it");
            }
            spins = Math.ceilDiv(spins, 2);
        }
        schedule = tried;
        batchSpins = spins;
        programTables = new Work.Arrays(joinInts(program), joinFloats(program));
        tables.put(Param.TRANSFORM_COUNT, program.layout().transforms().size());
        tables.put(Param.POSE_FLOATS, program.layout().poseFloats());
    }

    private Spread spread(int spins) {
        return Spread.of(spins, shape, chained, patchSpins);
    }

    private static long workFloats(Schedule schedule, Spread spread) {
        long widest =
                schedule.passes.stream().mapToInt(Schedule.Pass::width).max().orElse(0);
        return partialsAt(schedule, spread) + widest * spread.sumPitch();
    }

    private static long partialsAt(Schedule schedule, Spread spread) {
        return (long) schedule.workColumns * spread.pitch()
                + Spread.aligned(schedule.clamps.size())
                + (long) schedule.mostNodeRows * spread.sumPitch();
    }

    /** The history follows the signal in the output, with the rows of a state for each instant. */
    private static int historyAt(Schedule schedule) {
        return Spread.aligned(schedule.outFloats);
    }

    private long outFloats(Schedule tried, Spread spread) {
        return instants == 0 ? tried.outFloats : historyAt(tried) + (long) stateWidth * instants * spread.pitch();
    }

    private int[] joinInts(Program program) {
        int[][] parts = {
            schedule.ops.toArray(),
            program.phaseInts(),
            schedule.tasks.toArray(),
            schedule.transforms.toArray(),
            schedule.clamps.toArray()
        };
        List<Param> starts = List.of(Param.PHASE_INTS_AT, Param.TASKS_AT, Param.TRANSFORMS_AT, Param.CLAMPS_AT);
        int length = parts[0].length;
        for (int i = 1; i < parts.length; length += parts[i++].length) {
            tables.put(starts.get(i - 1), length);
        }
        int[] all = new int[length];
        for (int i = 0, at = 0; i < parts.length; at += parts[i++].length) {
            System.arraycopy(parts[i], 0, all, at, parts[i].length);
        }
        return all;
    }

    private float[] joinFloats(Program program) {
        // A task reads a whole group of sample rows, also past the last.
        int rowsAt = program.phaseFloats().length;
        int stepsAt = rowsAt
                + program.sampleRows().length
                + Tables.FREE_SAMPLES * program.layout().sampleFloats();
        int parametersAt = Headers.aligned(stepsAt + program.steps().length);
        float[] all = new float[parametersAt + schedule.headers.floatsEnd()];
        schedule.headers.writeFloats(all, parametersAt);
        System.arraycopy(program.phaseFloats(), 0, all, 0, rowsAt);
        System.arraycopy(program.sampleRows(), 0, all, rowsAt, program.sampleRows().length);
        System.arraycopy(program.steps(), 0, all, stepsAt, program.steps().length);
        System.arraycopy(program.parameters(), 0, all, parametersAt, program.parameters().length);
        tables.putAll(Map.of(Param.ROWS_AT, rowsAt, Param.STEPS_AT, stepsAt, Param.PARAMETERS_AT, parametersAt));
        return all;
    }

    /** Returns the most spins in a batch. */
    public int batchSpins() {
        return batchSpins;
    }

    /** Returns the rows of up to {@link #batchSpins} members, in one batch or two. Each either starts with a patch, or lies within one. */
    public List<SpinRows> batches(SpinSource members, int from, int to) {
        int head = patchSpins == 0 ? 0 : Math.min(to - from, Math.floorMod(-from, patchSpins));
        int[] cuts = IntStream.of(from, from + head, to).distinct().toArray();
        return IntStream.range(1, cuts.length)
                .mapToObj(i -> rows(members, cuts[i - 1], cuts[i] - cuts[i - 1]))
                .toList();
    }

    private SpinRows rows(SpinSource members, int from, int spins) {
        return spread(spins).rows(columns, members, from, spins);
    }

    /** Returns the work of one batch with its spins inside, as the checker needs it. */
    public Work work(SpinSource members, int from, int spins, int maxGroupSize) {
        PackedSpins packed = new PackedSpins(rows(members, from, spins));
        return work(spins, maxGroupSize).withSpins(new Work.Arrays(packed.ints(), packed.floats()));
    }

    /** Returns the work of one batch without its spins, in work-groups of up to {@code maxGroupSize}. */
    public Work work(int spins, int maxGroupSize) {
        Spread spread = spread(spins);
        int pitch = spread.pitch();

        Map<Param, Integer> values = new EnumMap<>(tables);
        boolean interleaved = spread.isInterleaved();
        values.putAll(Map.of(
                Param.HISTORY_AT,
                historyAt(schedule),
                Param.PITCH,
                pitch,
                Param.PARTS,
                spread.parts(),
                Param.TRIP_STRIDE,
                (interleaved ? spread.parts() : 1) * shape.lanes(),
                Param.PART_STRIDE,
                (interleaved ? 1 : spread.trips()) * shape.lanes(),
                Param.WEIGHTS_AT,
                schedule.workColumns * pitch,
                Param.PARTIALS_AT,
                (int) partialsAt(schedule, spread)));
        Launches launches = new Launches(values, Math.min(shape.groupSize(), Integer.highestOneBit(maxGroupSize)));
        int reducingGroup =
                shape.lanes() > 1 ? Math.min(REDUCING_GROUP, Integer.highestOneBit(maxGroupSize)) : launches.groupSize;
        launches.add(BlochKernel.WEIGH, 0, schedule.clamps.size(), schedule.clamps.size());
        for (Schedule.Pass pass : schedule.passes) {
            values.putAll(Map.of(Param.TRIPS, spread.trips(), Param.OUT_AT, pass.outAt()));
            launches.add(BlochKernel.EVOLVE, pass.firstOp(), pass.ops(), spread.padded() / shape.lanes());
            for (Schedule.Tasks tasks : pass.stages()) {
                launches.add(tasks.stage(), tasks.first(), 0, tasks.count() * spread.parts());
            }
            boolean folds = shape.lanes() == 1
                    && spread.parts() > BlochKernel.FOLDED
                    && spread.parts() % BlochKernel.FOLDED == 0;
            int folding = folds ? pass.width() * BlochKernel.FOLDED : 0;
            launches.add(BlochKernel.FOLD, 0, folding, folding);
            values.put(Param.TRIPS, folds ? BlochKernel.FOLDED : spread.parts());
            launches.add(BlochKernel.REDUCE, 0, pass.width(), pass.width(), reducingGroup);
        }
        return new Work(
                programTables,
                Work.Arrays.EMPTY,
                (int) workFloats(schedule, spread),
                (int) outFloats(schedule, spread),
                launches.list);
    }

    private static final class Launches {
        private final List<Launch> list = new ArrayList<>();
        private final Map<Param, Integer> values;
        private final int groupSize;

        Launches(Map<Param, Integer> values, int groupSize) {
            this.values = values;
            this.groupSize = groupSize;
        }

        void add(int stage, int first, int count, int items) {
            add(stage, first, count, items, groupSize);
        }

        void add(int stage, int first, int count, int items, int size) {
            if (items > 0) {
                values.putAll(Map.of(Param.STAGE, stage, Param.FIRST, first, Param.COUNT, count));
                list.add(Param.launch(items, size, values));
            }
        }
    }

    /** Returns where a component of one of a batch's spins stands in its output. */
    public int historyPlace(int spins, int instant, int axis, int spin) {
        Spread spread = spread(spins);
        return historyRow(spread, instant, axis) + spread.place(spin);
    }

    private int historyRow(Spread spread, int instant, int axis) {
        return historyAt(schedule) + (stateWidth * instant + axis) * spread.pitch();
    }

    /** Adds a batch's output to the cohort's signal, and to the history. */
    public void deliver(StateSink states, int from, int spins, float[] out, SignalSum sum) {
        Spread spread = spread(spins);
        float[][] state = new float[stateWidth][instants == 0 ? 0 : spins];
        for (int instant = 0; instant < instants; instant++) {
            for (int axis = 0; axis < stateWidth; axis++) {
                int row = historyRow(spread, instant, axis);
                for (int spin = 0; spin < spins; spin++) {
                    state[axis][spin] = out[row + spread.place(spin)];
                }
            }
            states.accept(instant, from, spins, state);
        }
        for (Schedule.Delivery delivery : schedule.deliveries) {
            sum.add(
                    delivery.firstSample(),
                    delivery.samples(),
                    out,
                    delivery.outAt(),
                    parameters,
                    delivery.weightsAt());
        }
    }

    /** Returns where each sample's real part stands in a batch's output. Its imaginary part follows. Spins with pools are read once for each mobile one, in turn. */
    public int[] outputPlaces(int samples, int turn) {
        int[] places = new int[samples];
        int[] taken = new int[samples];
        for (Schedule.Delivery delivery : schedule.deliveries) {
            for (int i = 0; i < delivery.samples(); i++) {
                if (taken[delivery.firstSample() + i]++ == turn) {
                    places[delivery.firstSample() + i] = delivery.outAt() + 2 * i;
                }
            }
        }
        return places;
    }
}
