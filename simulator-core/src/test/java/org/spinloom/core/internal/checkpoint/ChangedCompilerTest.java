package org.spinloom.core.internal.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.spinloom.core.Checkpoints;
import org.spinloom.core.Jobs;
import org.spinloom.core.PinnedScene;
import org.spinloom.core.Result;
import org.spinloom.core.Simulation;
import org.spinloom.core.internal.backend.SignalFrame;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.cpu.CpuBackend;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.SignalError;
import org.spinloom.core.internal.reference.ReferenceBackend;
import org.spinloom.core.internal.run.Runner;
import org.spinloom.core.internal.spins.Cohort;

/** Finished work outlives a change of the compiler. */
class ChangedCompilerTest {
    @TempDir
    Path folder;

    @Test
    void aRunWithOtherTuningKeepsTheFinishedSpinsAndSaysSo() {
        Simulation simulation = PinnedScene.STILL.simulation();
        Checkpoints.stopAt(simulation, folder, 0.5);
        Job job = Jobs.of(simulation);
        Monitor monitor = Jobs.silent();
        Runner retuned = Runner.on(new CpuBackend())
                .compilingWith(new CompilerSettings(
                        500, 30, 9, 1, true, true, true, true, CompilerSettings.ShortCuts.WHERE_CHEAPER, 1));
        double[][] resumed = retuned.keeping(folder, null).run(job, monitor).magnetisation();
        assertThat(Checkpoints.resumed(monitor.notes())).isEqualTo(256);
        assertThat(monitor.warnings()).singleElement().asString().contains("another program");
        assertThat(SignalError.relative(resumed, retuned.run(job, Jobs.silent()).magnetisation(), 0))
                .isBetween(1e-12, 1e-5);
    }

    /** A cohort as a compiler might leave it that keeps another common phase, unit and scale, and has other tiles. */
    private record Otherwise(Cohort cohort, SignalFrame frame) implements Checkpointed {
        @Override
        public int size() {
            return cohort.size();
        }

        @Override
        public int spin(int member) {
            return cohort.spin(member);
        }

        @Override
        public byte[] fingerprint() {
            return new byte[Digest.BYTES];
        }
    }

    @Test
    void sumsInAnotherFrameOfAnyRangesOfSpinsAreCarriedOver() throws IOException {
        Simulation simulation = PinnedScene.MAPPED.simulation();
        Job job = Jobs.of(simulation);
        Cohort cohort = Cohort.allOf(job.spins()).getFirst();
        BitSet done = new BitSet();
        done.set(5, 77);
        done.set(200, 201);
        double[] density = IntStream.range(0, cohort.size())
                .mapToDouble(spin -> done.get(spin) ? job.spins().density(spin) : 0)
                .toArray();
        double[][] part = Runner.on(new ReferenceBackend())
                .run(job.withSpins(job.spins().withDensity(density)), Jobs.silent())
                .magnetisation();

        int samples = job.sequence().adcSamples();
        float[] turns = new float[samples];
        SignalFrame frame = new SignalFrame(new SignalSum.Form(2 * samples, 1e4, false), 7, turns);
        PartialSum partial = new PartialSum(done, frame.form.empty());
        for (int i = 0; i < 2 * samples; i++) {
            turns[i % samples] = i % samples * 0.013f;
            double radians = 2 * Math.PI * turns[i % samples];
            double re = part[i / samples][2 * (i % samples)] / frame.unit;
            double im = part[i / samples][2 * (i % samples) + 1] / frame.unit;
            partial.sum.add(2 * i, re * Math.cos(radians) - im * Math.sin(radians));
            partial.sum.add(2 * i + 1, re * Math.sin(radians) + im * Math.cos(radians));
        }
        partial.sources.add(List.of(new CpuBackend().provenance()));
        try (Checkpoint checkpoint = Checkpoint.open(folder, job, false, null, List.of(), Jobs.silent())) {
            checkpoint.new Slots(0, new Otherwise(cohort, frame)).save(partial);
        }

        Result result = simulation.withCheckpoint(folder).run();
        assertThat(Checkpoints.resumed(result.notes())).isEqualTo(73);
        assertThat(result.errorAgainst(simulation.run().signal())).isLessThan(1e-5);
    }
}
