package org.spinloom.core.internal.dictionary;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.compiler.CompiledCohort;
import org.spinloom.core.internal.compiler.Compiler;
import org.spinloom.core.internal.cpu.CpuBackend;
import org.spinloom.core.internal.cpu.SumKernels;
import org.spinloom.core.internal.model.History;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.Phasor;
import org.spinloom.core.internal.model.ScannerModel;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.core.internal.spins.EngineInput;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Sequence;

/**
 * Computes a dictionary from spins at evenly spaced places along z, with the real pulses. The compiler and the engine are the usual
 * ones. Each B1 is a sequence of its own, so that its pulses can be looked up, and each echo is a recorded state.
 */
public final class ThroughSlice {
    /** The tissues that one thread takes through all positions. Their sums stay in its cache meanwhile. */
    private static final int BLOCK = 512;

    private static final int MOST_SPINS = 1 << 21;

    /** The check has so many positions. It is a prime, so that its false echoes are others. */
    private static final int CHECK_POSITIONS = 1021;

    private static final double NOTABLE_ERROR = 0.01;

    private final DictionaryJob job;
    private final double widthMetres;
    private final int positions;
    private final Monitor monitor;
    private final List<DictionaryJob.Echo> echoes;
    private final int block;

    private ThroughSlice(
            DictionaryJob job, List<DictionaryJob.Echo> echoes, double widthMetres, int positions, Monitor monitor) {
        this.job = job;
        this.echoes = echoes;
        this.widthMetres = widthMetres;
        this.positions = positions;
        this.monitor = monitor;
        block = Math.min(Math.clamp(MOST_SPINS / positions, 1, BLOCK), entries());
    }

    /** Returns the values, and warns if more positions would change them or a gradient cannot act on such spins. */
    public static float[] solve(DictionaryJob job, double widthMetres, int positions, Monitor monitor) {
        List<DictionaryJob.Echo> echoes = job.echoes();
        float[] values = new ThroughSlice(job, echoes, widthMetres, positions, monitor).values();
        if (new Spoilers(job).escapeSpinsAlongZ(widthMetres)) {

            monitor.warn("the sequence has spoilers that the dictionary's spins do not feel, as they lie "
                    + (widthMetres == 0 ? "at the isocentre" : "on the z axis")
                    + "; ideal pulses take a spoiler along any axis");
        }
        if (widthMetres > 0) {
            DictionaryJob probes = job.probes();
            IntFunction<float[]> with =
                    count -> new ThroughSlice(probes, echoes, widthMetres, count, monitor.quiet()).values();
            double error = DictionaryJob.worstError(
                    with.apply(positions),
                    with.apply(positions < CHECK_POSITIONS / 2 ? CHECK_POSITIONS : 2 * positions + 1),
                    probes.tissues() * probes.b1().length * probes.offResonanceHz().length);
            monitor.estimateError(error);
            if (error > NOTABLE_ERROR) {
                monitor.warn(String.format(
                        Locale.ROOT,
                        "%d positions are too few for the slice's profile or its spoilers: with many more, an entry changes by %.0f%%",
                        positions,
                        100 * error));
            }
        }
        return values;
    }

    /** Returns the pairs of off-resonance and tissue. */
    private int entries() {
        return Math.multiplyExact(job.offResonanceHz().length, job.tissues());
    }

    private float[] values() {
        float[] values = job.newValues();
        int most = Math.max(1, MOST_SPINS / positions / block) * block;
        for (int b1 = 0; b1 < job.b1().length; b1++) {
            Sequence scaled = withoutReadouts(job.b1()[b1]);
            for (int first = 0; first < entries(); first += most) {
                run(scaled, first, Math.min(most, entries() - first), values, job.at(b1, 0, first));
            }
        }
        return values;
    }

    private Sequence withoutReadouts(double b1) {
        List<Block> blocks = new ArrayList<>();
        for (Block played : job.sequence().blocks()) {
            Block.Builder copy =
                    Block.builder().durationSeconds(played.durationSeconds()).extensions(played.extensions());
            played.rf().ifPresent(rf -> copy.rf(rf.scaled(b1)));
            Stream.of(Axis.values())
                    .forEach(axis -> played.gradient(axis).ifPresent(gradient -> copy.gradient(axis, gradient)));
            blocks.add(copy.build());
        }
        return Sequence.of(blocks);
    }

    /** Returns spins in blocks of entries, each with position after position. The last entry fills the last block. */
    private Spins spins(int first, int count) {
        int size = Math.ceilDiv(count, block) * block * positions;
        IntUnaryOperator entry = spin -> first + Math.min(count - 1, spin / (block * positions) * block + spin % block);
        Function<IntToDoubleFunction, double[]> column =
                ofSpin -> IntStream.range(0, size).mapToDouble(ofSpin).toArray();
        double[] zeros = new double[size];
        return new Spins(
                new double[][] {
                    zeros,
                    zeros,
                    column.apply(spin -> widthMetres * ((spin / block % positions + 0.5) / positions - 0.5))
                },
                column.apply(_ -> 1),
                column.apply(spin -> job.t1()[entry.applyAsInt(spin) % job.tissues()]),
                column.apply(spin -> job.t2()[entry.applyAsInt(spin) % job.tissues()]),
                column.apply(spin -> 2 * Math.PI * job.offResonanceHz()[entry.applyAsInt(spin) / job.tissues()]),
                List.of());
    }

    private void run(Sequence sequence, int first, int count, float[] values, int at) {
        Spins spins = spins(first, count);
        Job part = Job.of(sequence, spins, ScannerModel.ideal(job.larmorHz()), job.tolerance(), job.threads())
                .withHistory(new History(
                        echoes.stream()
                                .map(echo -> new History.Instant(echo.block(), echo.seconds()))
                                .toList(),
                        0));
        CompiledCohort compiled = Compiler.compile(part, Cohort.allOf(spins).getFirst(), monitor);
        Program program = compiled.program();
        monitor.estimateError(program.roundingError());
        if (program.roundingError() > job.tolerance()) {
            monitor.warn("float32 may make the dictionary's error exceed the tolerance");
        }
        double share = (double) count / entries() / job.b1().length / Math.ceilDiv(count, block);
        Parallel.run(Math.ceilDiv(count, block), job.threads(), monitor, () -> {
            float[][] sums = Stream.generate(() -> new float[block])
                    .limit(2L * echoes.size())
                    .toArray(float[][]::new);
            EngineInput input = new EngineInput(program, compiled.spins(), (echo, from, some, state) -> {
                add(state[0], from, some, sums[2 * echo]);
                add(state[1], from, some, sums[2 * echo + 1]);
            });
            return index -> {
                new CpuBackend()
                        .execute(
                                input,
                                new Batch(index * block * positions, (index + 1) * block * positions, 1, share),
                                new SignalSum.Form(0, 1, false).empty(),
                                monitor);
                deliver(
                        sums,
                        program,
                        Math.min(block, count - index * block),
                        values,
                        at + 2 * echoes.size() * index * block);
            };
        });
    }

    /** Adds a row of spins, from one of the cohort on, to their entries' sums. */
    private void add(float[] row, int from, int count, float[] sums) {
        for (int done = 0, length; done < count; done += length) {
            int entry = (from + done) % block;
            length = Math.min(count - done, block - entry);
            SumKernels.add(length, sums, entry, row, done);
        }
    }

    /** Writes the means as the receiver sees them, and clears the sums. */
    private void deliver(float[][] sums, Program program, int count, float[] values, int at) {
        Phasor phasor = new Phasor();
        for (int echo = 0; echo < echoes.size(); echo++) {
            phasor.set(echoes.get(echo).turns() - program.snapshotTurns()[echo]);
            float[] re = sums[2 * echo];
            float[] im = sums[2 * echo + 1];
            for (int entry = 0; entry < count; entry++) {
                int to = at + 2 * (entry * echoes.size() + echo);
                values[to] = (float) (phasor.re(re[entry], im[entry]) / positions);
                values[to + 1] = (float) (phasor.im(re[entry], im[entry]) / positions);
            }
            Arrays.fill(re, 0);
            Arrays.fill(im, 0);
        }
    }
}
