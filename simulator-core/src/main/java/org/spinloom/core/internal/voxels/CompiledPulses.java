package org.spinloom.core.internal.voxels;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.FixedTo;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.compiler.Compiler;
import org.spinloom.core.internal.compiler.effect.UniformEddyField;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.cpu.CpuBackend;
import org.spinloom.core.internal.graph.PulseSolver;
import org.spinloom.core.internal.graph.PulseType;
import org.spinloom.core.internal.graph.RigidMotion;
import org.spinloom.core.internal.graph.SpinLanes;
import org.spinloom.core.internal.model.Boxes;
import org.spinloom.core.internal.model.GradientModel;
import org.spinloom.core.internal.model.History;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.Phasor;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.model.ScannerModel;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.core.internal.pools.SpinPools;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.FixedPoint;
import org.spinloom.core.internal.program.PoolShape;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.core.internal.spins.EngineInput;
import org.spinloom.core.internal.spins.SpinSource;
import org.spinloom.core.internal.spins.StateSink;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.Offsets;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;

/** Gives the phase graph its propagators. Each type of pulse is compiled once, and the vector kernels take each lane's unit states through it. */
final class CompiledPulses implements PulseSolver {

    private static final int MOST_KEPT_FLOATS = 50_000_000;

    private final Job job;
    private final @Nullable PoolSystem pools;

    /** The numbers of a state. */
    private final int width;

    private final double weakestGain;
    private final ScannerModel scanner;
    private final Spins extremes;
    private final boolean shims;
    private final double tolerance;
    private final Map<PulseType, Program> programs = new ConcurrentHashMap<>();
    private final AtomicLong keptFloats = new AtomicLong();

    CompiledPulses(Boxes boxes, RigidMotion motion, SpinLanes bounds, boolean shims, double tolerance) {
        job = boxes.job;
        pools = boxes.pools();
        width = pools == null ? 3 : pools.width();
        this.shims = shims;
        this.tolerance = tolerance;
        extremes = new Spins(
                        Arrays.copyOf(bounds.rest, 3),
                        each(bounds, _ -> 1),
                        each(bounds, lane -> 1 / (double) bounds.r1[lane]),
                        each(bounds, lane -> 1 / (double) bounds.r2[lane]),
                        each(bounds, lane -> 2 * Math.PI * bounds.rest[3][lane]),
                        motion.forAnySpins())
                .withPools(pools == null ? SpinPools.NONE : SpinPools.same(pools, bounds.count));
        // Without shims there is one real gain.
        weakestGain = shims
                ? 0
                : Math.max(
                        0,
                        DoubleStream.of(each(bounds, lane -> bounds.gains[0][lane]))
                                        .min()
                                        .orElseThrow()
                                / Math.max(Float.MIN_NORMAL, peak(bounds.gains[0])));
        CoilMaps largest = CoilMaps.of(IntStream.range(0, bounds.gains.length / 2)
                .mapToObj(channel -> new CoilMaps.Value(
                        Math.hypot(peak(bounds.gains[2 * channel]), peak(bounds.gains[2 * channel + 1])), 0))
                .<CoilMaps.Coil>map(value -> _ -> value)
                .toArray(CoilMaps.Coil[]::new));
        scanner = new ScannerModel(
                job.larmorHz(),
                bounds.gains.length == 0
                        ? ScannerMaps.UNIFORM
                        : new ScannerMaps(null, new ScannerMaps.Placed<>(largest, FixedTo.TISSUE), null),
                new GradientModel(job.scanner().gradients().response(), null, false));
    }

    private static double[] each(SpinLanes lanes, IntToDoubleFunction ofLane) {
        return IntStream.range(0, lanes.count).mapToDouble(ofLane).toArray();
    }

    private static double peak(float[] values) {
        return IntStream.range(0, values.length)
                .mapToDouble(i -> Math.abs(values[i]))
                .max()
                .orElseThrow();
    }

    private Program program(PulseType type) {
        Program program = programs.get(type);
        if (program == null) {
            program = compile(type);
            if (keptFloats.addAndGet((long) program.steps().length + program.parameters().length) < MOST_KEPT_FLOATS) {
                programs.put(type, program);
            }
        }
        return program;
    }

    private Program compile(PulseType type) {
        Block played = job.sequence().blocks().get(type.block);
        RfPulse rf = played.rf().orElseThrow();
        Block.Builder block = Block.builder()
                .durationSeconds(played.durationSeconds())
                .rf(rf.withOffsets(Offsets.of(rf.offsets().totalFrequencyHz(job.larmorHz()), 0)))
                .extensions(played.extensions().stream()
                        .filter(each ->
                                each instanceof Extension.Rotation || (shims && each instanceof Extension.RfShim))
                        .toList());
        Stream.of(Axis.values())
                .forEach(axis -> played.gradient(axis).ifPresent(gradient -> block.gradient(axis, gradient)));
        int count = extremes.pools().most();
        Spins spins = extremes.startingFrom(new double[3 * count][extremes.count()], job.startSeconds(type.block))
                .asCorners(weakestGain);
        Sequence single = Sequence.of(block.build());
        Job alone = Job.of(single, spins, scanner, tolerance, 1)
                .withPlayed(job.played().onlyBlock(type.block, single))
                .withHistory(new History(List.of(new History.Instant(0, type.endSeconds)), 0, count));
        return Compiler.compile(
                        alone,
                        Cohort.allOf(spins).getFirst(),
                        CompilerSettings.CURRENT.with(CompilerSettings.ShortCuts.NONE),
                        new Monitor(_ -> {}, () -> false))
                .program();
    }

    @Override
    public double cost(PulseType type) {
        return (width + 1.0) * (double) program(type).cost() + 2000.0 * width / 3;
    }

    @Override
    public float[][] propagators(PulseType type, SpinLanes lanes) {
        Program program = program(type);
        float[][] ends = new float[width * (width + 1)][lanes.count];
        // The engine leaves out the phase that all spins share.
        Phasor shared = new Phasor();
        shared.set(-program.snapshotTurns()[0]);
        StateSink sink = (pool, from, count, state) -> {
            int x = pools == null ? 0 : pools.transverseRow(pool);
            int z = pools == null ? 2 : pools.longitudinalRow(pool);
            for (int i = 0; i < count; i++) {
                int first = (from + i) % (width + 1) * width;
                int lane = (from + i) / (width + 1);
                if (x >= 0) {
                    ends[first + x][lane] = (float) shared.re(state[0][i], state[1][i]);
                    ends[first + x + 1][lane] = (float) shared.im(state[0][i], state[1][i]);
                }
                ends[first + z][lane] = state[2][i];
            }
        };
        new CpuBackend()
                .execute(
                        new EngineInput(
                                program,
                                new UnitStates(lanes, width, program.layout().pools()),
                                sink),
                        new Batch(0, (width + 1) * lanes.count, 1, 0),
                        new SignalSum.Form(0, 1, false).empty(),
                        new Monitor(_ -> {}, () -> false));
        countFromZero(ends);
        return ends;
    }

    /** An engine counts from equilibrium. The last state of a lane starts there, and the others one unit away. */
    private void countFromZero(float[][] ends) {
        int firstZ = pools == null ? 2 : pools.longitudinalRow(0);
        float[] equilibrium = new float[width];
        for (int z = firstZ; z < width; z++) {
            equilibrium[z] = pools == null ? 1 : (float) pools.size(z - firstZ);
        }
        for (int row = 0; row < width; row++) {
            float[] constant = ends[width * width + row];
            for (int lane = 0; lane < constant.length; lane++) {
                for (int column = 0; column < width; column++) {
                    ends[width * column + row][lane] -= constant[lane];
                }
                float change = equilibrium[row];
                for (int z = firstZ; z < width; z++) {
                    change -= equilibrium[z] * ends[width * z + row][lane];
                }
                constant[lane] += change;
            }
        }
    }

    /** For each lane, one spin for each number of the state, and one at equilibrium. */
    private record UnitStates(SpinLanes lanes, int width, PoolShape pools) implements SpinSource {
        /** The size of a large cohort gives the largest tiles. */
        @Override
        public int size() {
            return Math.max(1 << 20, (width + 1) * lanes.count);
        }

        @Override
        public void load(Column column, int part, int from, int count, float[][] out) {
            for (int row = 0; row < column.width(); row++) {
                IntToDoubleFunction ofSpin = ofSpin(column, row);
                for (int i = 0; i < count; i++) {
                    out[row][i] = (float) ofSpin.applyAsDouble(from + i);
                }
            }
        }

        private IntToDoubleFunction ofSpin(Column column, int row) {
            if (column.equals(pools.isPresent() ? pools.startColumn() : Column.MAGNETISATION)) {
                return spin -> spin % (width + 1) == row ? 1 : 0;
            }
            if (pools.isPresent()
                    && List.of(Column.R1, Column.R2, Column.MAGNETISATION).contains(column)) {
                return _ -> 0;
            }
            IntToDoubleFunction ofLane = column.equals(Column.REST)
                    ? lane -> lanes.rest[row][lane]
                    : column.equals(Column.REMAINDERS)
                            ? lane -> FixedPoint.remainder(lanes.rest[row][lane])
                            : column.equals(Column.R1)
                                    ? lane -> lanes.r1[lane]
                                    : column.equals(Column.R2)
                                            ? lane -> lanes.r2[lane]
                                            : column.equals(Column.DENSITY) || column.equals(UniformEddyField.ONES)
                                                    ? _ -> 1
                                                    : lane -> lanes.gains[row][lane];
            return spin -> ofLane.applyAsDouble(spin / (width + 1));
        }

        @Override
        public void loadInts(Column column, int from, int count, int[][] out) {
            for (int row = 0; row < column.width(); row++) {
                for (int i = 0; i < count; i++) {
                    out[row][i] = FixedPoint.part(lanes.rest[row][(from + i) / (width + 1)]);
                }
            }
        }
    }
}
