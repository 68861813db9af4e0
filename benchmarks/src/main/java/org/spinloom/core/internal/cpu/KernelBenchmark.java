package org.spinloom.core.internal.cpu;

import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.NullMarked;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Fork;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.OutputTimeUnit;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.Warmup;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.FixedTo;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.compiler.Compiler;
import org.spinloom.core.internal.model.GradientModel;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.model.ScannerModel;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;

/**
 * The hot kernels on one full tile. An operation is one spin's sample, step or precession, so a score is in G a second.
 * With {@code -prof gc}, any allocation shows that vectors are being boxed.
 */
@NullMarked
@State(Scope.Thread)
@BenchmarkMode(Mode.Throughput)
@OutputTimeUnit(TimeUnit.NANOSECONDS)
@Warmup(iterations = 2, time = 1)
@Measurement(iterations = 3, time = 1)
@Fork(value = 1, jvmArgsPrepend = "--add-modules=jdk.incubator.vector")
public class KernelBenchmark {
    private static final int SAMPLES = Op.MAX_SAMPLES;
    private static final int STEPS = 16;
    private static final int COILS = 8;

    private final Program program;
    private final Tile tile;
    private final Reader reader;
    private final Reader arrayReader;
    private final Transmitter transmitter;
    private final Op.ReadEven even;
    private final Op.ReadFree free;
    private final Op.Pulse steps;
    private final float[] memory = new float[FmaRate.CHAINS * Lanes.COUNT];

    public KernelBenchmark() {
        int count = 8 * Tile.SIZE;
        Random random = new Random(1);
        double[][] rest = new double[3][];
        Arrays.setAll(rest, _ -> random.doubles(count, -0.1, 0.1).toArray());
        Spins spins = new Spins(
                rest,
                random.doubles(count, 0.5, 1).toArray(),
                random.doubles(count, 0.5, 2).toArray(),
                random.doubles(count, 0.05, 0.3).toArray(),
                random.doubles(count, -1000, 1000).toArray(),
                List.of());
        Block read = Block.builder().adc(Adc.of(SAMPLES, 4e-6)).build();
        Block pulse = Block.builder()
                .rf(RfPulse.block(1, 2e-3))
                .gradient(Axis.Z, Trapezoid.of(1e5, 0, 2e-3))
                .build();
        // The pulse recurs, so the program has a propagator.
        Sequence sequence = Sequence.of(
                pulse,
                pulse,
                pulse,
                pulse,
                pulse,
                read.toBuilder()
                        .gradient(Axis.X, Trapezoid.of(1e5, 0, read.durationSeconds()))
                        .build(),
                read.toBuilder()
                        .gradient(Axis.X, new Trapezoid(1e5, read.durationSeconds(), 0, 0, 0))
                        .build());
        Monitor monitor = new Monitor(_ -> {}, () -> false);
        tile = tile(sequence, spins, ScannerMaps.UNIFORM, monitor);
        program = tile.program;
        tile.load(0, count);
        // The sum is never read, so it may overflow.
        reader = new Reader(tile, new SignalSum.Form(program.samples(), count, false).empty());
        reader.forget();
        ScannerMaps loops =
                new ScannerMaps(new ScannerMaps.Placed<>(CoilMaps.loops(COILS), FixedTo.SCANNER), null, null);
        Tile seen = tile(sequence, spins, loops, monitor);
        seen.load(0, count);
        new Interpolator(seen).run(first(seen.program, Op.Interpolate.class));
        arrayReader = new Reader(seen, new SignalSum.Form(COILS * program.samples(), count, false).empty());
        arrayReader.forget();
        transmitter = new Transmitter(tile, monitor);
        even = first(program, Op.ReadEven.class);
        free = first(program, Op.ReadFree.class);
        steps = new Op.Pulse(first(program, Op.BuildPropagator.class).pulse().phase(), 0, STEPS, -1);
        transmitter.buildPropagator(steps, 0);
        pulseStep();
    }

    private static Tile tile(Sequence sequence, Spins spins, ScannerMaps maps, Monitor monitor) {
        Job job = Job.of(sequence, spins, new ScannerModel(64e6, maps, GradientModel.IDEAL), 1e-4, 1);
        return new Tile(
                Compiler.compile(job, Cohort.allOf(spins).getFirst(), monitor).input());
    }

    private static <T extends Op> T first(Program program, Class<T> kind) {
        return program.ops().stream()
                .filter(kind::isInstance)
                .map(kind::cast)
                .findFirst()
                .orElseThrow();
    }

    /** The arithmetic limit of {@link #uniformReadout}: multiply-adds alone, as many as its samples need. */
    @Benchmark
    @OperationsPerInvocation(1000 * FmaRate.CHAINS * 16 / FmaRate.PER_SAMPLE)
    public void limit() {
        FmaRate.chains(1000 * 16 / Lanes.COUNT, memory);
    }

    @Benchmark
    @OperationsPerInvocation(Tile.SIZE * SAMPLES)
    public void uniformReadout() {
        reader.even(even);
    }

    /** An operation is one sample of all the coils. */
    @Benchmark
    @OperationsPerInvocation(Tile.SIZE * SAMPLES)
    public void griddedReadout() {
        arrayReader.even(even);
    }

    @Benchmark
    @OperationsPerInvocation(Tile.SIZE * SAMPLES)
    public void freeReadout() {
        reader.free(new Op.ReadFree(free.phase(), 0, SAMPLES, free.firstRow()));
    }

    @Benchmark
    @OperationsPerInvocation(Tile.SIZE * STEPS)
    public final void pulseStep() {
        transmitter.pulse(steps);
    }

    /** What one more repeat of a pulse costs. The pulse keeps the state from decaying to nothing. */
    @Benchmark
    @OperationsPerInvocation(Tile.SIZE)
    public void precessAndPropagate() {
        tile.precess(free.phase());
        transmitter.applyPropagator(0);
    }
}
