package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.zip.CRC32C;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.spinloom.motion.Motion;
import org.spinloom.motion.SpinSpan;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

class CheckpointTest {

    @TempDir
    Path folder;

    private void stopAt(Simulation simulation, double share) {
        Checkpoints.stopAt(simulation, folder, share);
    }

    private static long resumed(Result result) {
        return Checkpoints.resumed(result.notes());
    }

    private List<Path> files() throws IOException {
        return Checkpoints.files(folder);
    }

    @ParameterizedTest
    @CsvSource({
        "cpu,3000,1",
        "cpu,3000,2",
        "cpu,5000,3",
        "cpu,2500,4",
        "cpu,3000,5",
        "reference,200,1",
        "reference,150,2"
    })
    void aRunThatWasStoppedTwiceEndsWithTheSameSignalAndStates(String backend, int spins, int seed) {
        Simulation simulation = new Scenes(seed)
                .onRealScanner(spins)
                .on(backend)
                .recordingAt(1e-4)
                .keepingFinalState();
        Result alone = simulation.run();
        stopAt(simulation.withThreads(1), 0.3);
        stopAt(simulation.withThreads(2), 0.6);
        Result result = simulation.withThreads(3).withCheckpoint(folder).run();
        assertThat(resumed(result)).isBetween(1L, spins - 1L);
        assertThat(result.signal()).isEqualTo(alone.signal());
        assertThat(result.finalState()).usingRecursiveComparison().isEqualTo(alone.finalState());
        assertThat(result.history()).usingRecursiveComparison().isEqualTo(alone.history());
        assertThat(result.provenance()).isEqualTo(alone.provenance());
        assertThat(result.warnings()).isEqualTo(alone.warnings());
        assertThat(result.roundingError()).isEqualTo(alone.roundingError());
    }

    @Test
    void aRunKilledWithSigkillResumesToTheSameBits() throws IOException, InterruptedException {
        Simulation simulation = LongRun.of(20_000);
        Process process = ChildJvm.command(List.of(ChildJvm.VECTORS), LongRun.class, folder.toString(), "20000")
                .redirectError(ProcessBuilder.Redirect.DISCARD)
                .start();
        try (BufferedReader out = process.inputReader(StandardCharsets.UTF_8)) {
            assertThat(out.readLine()).isEqualTo("late");
            assertThatThrownBy(() -> simulation.withCheckpoint(folder).run())
                    .hasMessageContaining("another run is using");
        } finally {
            process.destroyForcibly();
        }
        assertThat(process.waitFor()).isEqualTo(128 + 9);
        Result result = simulation.withCheckpoint(folder).run();
        assertThat(resumed(result)).isBetween(1L, 15_000L);
        assertThat(result.signal()).isEqualTo(simulation.run().signal());
    }

    @Test
    void aHalfWrittenOrDamagedFileIsRedone() throws IOException {
        Simulation simulation = LongRun.of(3000);
        Signal alone = simulation.run().signal();
        stopAt(simulation.withThreads(1), 0.9);
        long most = resumed(simulation.withCheckpoint(folder).run());
        long all = resumed(simulation.withCheckpoint(folder).run());
        assertThat(most).isLessThan(all);
        assertThat(files()).as("one file for each cohort").hasSize(2);
        for (int damage = 0; damage < 4; damage++) {
            Path file = files().get(1);
            byte[] bytes = Files.readAllBytes(file);
            bytes[damage == 3 ? 20 : bytes.length / 2] ^= 1;
            Files.write(file, Arrays.copyOf(bytes, damage < 2 ? damage * 100 : bytes.length));
            Result result = simulation.withCheckpoint(folder).run();
            assertThat(result.signal()).isEqualTo(alone);
            assertThat(resumed(result)).isBetween(1L, all - 1000);
            assertThat(result.notes()).anyMatch(note -> note.contains("half-written"));
        }
    }

    @Test
    void aCheckpointFromOtherInputsIsRefusedAndLeftAsItWas() throws IOException {
        Sequence sequence = Protocol.epi().with(Setting.MATRIX, 16).build();
        Phantom phantom = new Scenes(1)
                .phantom(600)
                .with(Motion.rotate(0, 0, 0.1).during(TimeCurve.range(0, 0.1)).on(SpinSpan.range(300, 600)));
        Simulation simulation = Simulation.of(sequence, phantom).on("cpu");
        stopAt(simulation.withThreads(1), 0.3);
        byte[] before = Files.readAllBytes(files().getFirst());
        for (Simulation other : List.of(
                Simulation.of(
                        Protocol.epi()
                                .with(Setting.MATRIX, 16)
                                .with(Setting.FLIP_RADIANS, 1)
                                .build(),
                        phantom),
                Simulation.of(
                        sequence,
                        phantom.with(
                                SpinProperty.T2_SECONDS,
                                spin -> spin == 599 ? 0.0123 : phantom.get(SpinProperty.T2_SECONDS, spin))),
                Simulation.of(
                        sequence,
                        phantom.with(SpinProperty.DENSITY, spin -> 2 * phantom.get(SpinProperty.DENSITY, spin))),
                Simulation.of(
                        sequence, phantom.with(Motion.translate(0.01, 0, 0).during(TimeCurve.range(0, 1)))),
                simulation.withScanner(MrScanner.standard().withReceiveCoils(CoilMaps.uniform(2), FixedTo.SCANNER)),
                simulation.withScanner(MrScanner.standard().withConcomitantFields()),
                simulation.withScanner(MrScanner.standard().withB0Map(p -> p.x())),
                simulation.withTolerance(1e-5),
                simulation.keepingFinalState(),
                simulation.on("reference"))) {
            assertThatThrownBy(() -> other.withCheckpoint(folder).run())
                    .isInstanceOf(UncheckedIOException.class)
                    .hasMessageContaining("from other inputs");
        }
        assertThat(files().getFirst()).hasBinaryContent(before);
        Simulation noisy = simulation.withNoise(Noise.of(1)).withSeed(4);
        assertThat(noisy.withCheckpoint(folder).run().signal())
                .isEqualTo(noisy.run().signal());
    }

    @Test
    void aMapThatDiffersOnlyWhereSpinsMoveToIsAnotherInput() {
        Phantom line =
                Phantom.builder(300).build().with(Motion.translate(0.01, 0, 0).during(TimeCurve.range(0, 0.004)));
        Simulation simulation = Simulation.of(decaySequence(), line).on("cpu").withThreads(1);
        stopAt(simulation.withScanner(MrScanner.standard().withB0Map(p -> 100 * p.x())), 0.5);
        assertThatThrownBy(() -> simulation
                        .withScanner(MrScanner.standard().withB0Map(p -> 100 * Math.min(p.x(), 0.008)))
                        .withCheckpoint(folder)
                        .run())
                .hasMessageContaining("from other inputs");
    }

    @Test
    void anotherSeedIsAnotherInputWhereItMovesSpins() {
        stopAt(LongRun.of(2000).withThreads(1), 0.5);
        assertThatThrownBy(() ->
                        LongRun.of(2000).withSeed(4).withCheckpoint(folder).run())
                .hasMessageContaining("from other inputs");
    }

    private static Sequence decaySequence() {
        return Sequence.of(
                Block.builder().rf(RfPulse.block(1, 1e-4)).build(),
                Block.builder().adc(Adc.of(4, 1e-3)).build());
    }

    private static Simulation decay() {
        Phantom phantom = Phantom.builder(300)
                .set(SpinProperty.T2_SECONDS, spin -> 0.01 + spin * 1e-4)
                .build();
        return Simulation.of(decaySequence(), phantom).on("cpu").withThreads(1);
    }

    private byte[] stored() throws IOException {
        try (InputStream in = CheckpointTest.class.getResourceAsStream("version-1.ckpt")) {
            return in.readAllBytes();
        }
    }

    @Test
    void aStoredCheckpointOfVersionOneResumes() throws IOException {
        Files.write(folder.resolve("sum-0a.ckpt"), stored());
        Result result = decay().withCheckpoint(folder).run();
        assertThat(resumed(result)).isEqualTo(128);
        assertThat(result.errorAgainst(decay().on("reference").run().signal())).isLessThan(1e-6);
        // The file names a processor that no test runs on.
        assertThat(result.provenance()).hasSize(2);
        assertThat(result.warnings()).anyMatch(warning -> warning.contains("2 kinds of device"));
    }

    @Test
    void aLaterVersionIsRefused() throws IOException {
        ByteBuffer file = ByteBuffer.wrap(stored()).putInt(12, 3);
        CRC32C checksum = new CRC32C();
        checksum.update(file.array(), 0, file.limit() - 4);
        Files.write(
                folder.resolve("sum-0a.ckpt"),
                file.putInt(file.limit() - 4, (int) checksum.getValue()).array());
        assertThatThrownBy(() -> decay().withCheckpoint(folder).run()).hasMessageContaining("format version 3");
    }

    @Test
    void aSweepGivesEachSettingItsResultAndItsCheckpoint() {
        List<Integer> settings = List.of(300, 500, 400);
        Sweep<Integer> sweep = Sweep.of(settings, LongRun::of).withCheckpoint(folder);
        List<Result> results = sweep.run();
        assertThat(results)
                .map(Result::signal)
                .isEqualTo(settings.stream()
                        .map(spins -> LongRun.of(spins).run().signal())
                        .toList());
        assertThat(results).allMatch(result -> resumed(result) == 0);
        assertThat(sweep.run()).allMatch(result -> resumed(result) > 250);
        List<Integer> seen = new ArrayList<>();
        assertThatThrownBy(() -> Sweep.of(List.of(300, 0, 400), LongRun::of).forEach((spins, _) -> seen.add(spins)))
                .hasMessageStartingWith("at the setting 0: ");
        assertThat(seen).containsExactly(300);
    }
}
