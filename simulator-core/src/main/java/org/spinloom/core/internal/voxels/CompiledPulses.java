package org.spinloom.core.internal.voxels;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.FixedTo;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.compiler.Compiler;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.cpu.CpuBackend;
import org.spinloom.core.internal.graph.PulseSolver;
import org.spinloom.core.internal.graph.PulseType;
import org.spinloom.core.internal.graph.RigidMotion;
import org.spinloom.core.internal.graph.SpinLanes;
import org.spinloom.core.internal.model.History;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.Phasor;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.model.ScannerModel;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.FixedPoint;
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

/** Gives the phase graph its propagators. Each type of pulse is compiled once, and the vector kernels take four states through it for each lane. */
final class CompiledPulses implements PulseSolver {

    private static final int MOST_KEPT_FLOATS = 50_000_000;

    private final Job job;
    private final ScannerModel scanner;
    private final Spins extremes;
    private final boolean shims;
    private final double tolerance;
    private final Map<PulseType, Program> programs = new ConcurrentHashMap<>();
    private final AtomicLong keptFloats = new AtomicLong();

    CompiledPulses(Job job, RigidMotion motion, SpinLanes bounds, boolean shims, double tolerance) {
        this.job = job;
        this.shims = shims;
        this.tolerance = tolerance;
        extremes = new Spins(
                Arrays.copyOf(bounds.rest, 3),
                each(bounds, _ -> 1),
                each(bounds, lane -> 1 / (double) bounds.r1[lane]),
                each(bounds, lane -> 1 / (double) bounds.r2[lane]),
                each(bounds, lane -> 2 * Math.PI * bounds.rest[3][lane]),
                motion.forAnySpins());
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
                false);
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
            if (keptFloats.addAndGet(program.steps().length) < MOST_KEPT_FLOATS) {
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
        Spins spins = extremes.startingFrom(new double[3][extremes.count()], job.startSeconds(type.block));
        Job alone = Job.of(Sequence.of(block.build()), spins, scanner, tolerance, 1)
                .withHistory(new History(List.of(new History.Instant(0, type.endSeconds)), 0));
        return Compiler.compile(
                        alone,
                        Cohort.allOf(spins).getFirst(),
                        CompilerSettings.CURRENT.with(CompilerSettings.ShortCuts.NONE),
                        new Monitor(_ -> {}, () -> false))
                .program();
    }

    @Override
    public double cost(PulseType type) {
        return 4.0 * (double) program(type).cost() + 2000;
    }

    @Override
    public float[][] propagators(PulseType type, SpinLanes lanes) {
        Program program = program(type);
        float[][] ends = new float[12][lanes.count];
        // The engine leaves out the phase that all spins share.
        Phasor shared = new Phasor();
        shared.set(-program.snapshotTurns()[0]);
        StateSink sink = (_, from, count, state) -> {
            for (int i = 0; i < count; i++) {
                int column = (from + i) % 4;
                int lane = (from + i) / 4;
                ends[3 * column][lane] = (float) shared.re(state[0][i], state[1][i]);
                ends[3 * column + 1][lane] = (float) shared.im(state[0][i], state[1][i]);
                ends[3 * column + 2][lane] = state[2][i];
            }
        };
        new CpuBackend()
                .execute(
                        new EngineInput(program, new FourStates(lanes), sink),
                        new Batch(0, 4 * lanes.count, 1, 0),
                        new SignalSum.Form(0, 1, false).empty(),
                        new Monitor(_ -> {}, () -> false));
        // A state is M − (0, 0, 1). The last of a lane starts at equilibrium, and the others one unit from there.
        for (int lane = 0; lane < lanes.count; lane++) {
            for (int row = 0; row < 3; row++) {
                for (int column = 0; column < 3; column++) {
                    ends[3 * column + row][lane] -= ends[9 + row][lane];
                }
                ends[9 + row][lane] += (row == 2 ? 1 : 0) - ends[6 + row][lane];
            }
        }
        return ends;
    }

    /** Four spins for each lane. */
    private record FourStates(SpinLanes lanes) implements SpinSource {

        /** The size of a large cohort gives the largest tiles. */
        @Override
        public int size() {
            return Math.max(1 << 20, 4 * lanes.count);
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
            return column.equals(Column.REST)
                    ? spin -> lanes.rest[row][spin / 4]
                    : column.equals(Column.REMAINDERS)
                            ? spin -> FixedPoint.remainder(lanes.rest[row][spin / 4])
                            : column.equals(Column.R1)
                                    ? spin -> lanes.r1[spin / 4]
                                    : column.equals(Column.R2)
                                            ? spin -> lanes.r2[spin / 4]
                                            : column.equals(Column.DENSITY)
                                                    ? _ -> 1
                                                    : column.equals(Column.MAGNETISATION)
                                                            ? spin -> spin % 4 == row ? 1 : 0
                                                            : spin -> lanes.gains[row][spin / 4];
        }

        @Override
        public void loadInts(Column column, int from, int count, int[][] out) {
            for (int row = 0; row < column.width(); row++) {
                for (int i = 0; i < count; i++) {
                    out[row][i] = FixedPoint.part(lanes.rest[row][(from + i) / 4]);
                }
            }
        }
    }
}
