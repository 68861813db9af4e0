package org.spinloom.gpu;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.atomic.AtomicBoolean;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.core.BackendContract;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.Fault;
import org.spinloom.core.LongRun;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Provenance;
import org.spinloom.core.Result;
import org.spinloom.core.Scenes;
import org.spinloom.core.ShortCutScenes;
import org.spinloom.core.Signal;
import org.spinloom.core.Simulation;
import org.spinloom.core.VerificationException;
import org.spinloom.gpu.internal.check.Scene;
import org.spinloom.motion.Motion;
import org.spinloom.motion.SpinSpan;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Protocol;

/** What a device back end must do beyond the common contract. */
abstract class DeviceContract extends BackendContract {
    @BeforeEach
    void needsADevice() {
        Drivers.require(backend());
    }

    @ParameterizedTest
    @ValueSource(longs = {101, 2002, 30003, 400004, 5000005, 60000006})
    void randomScenesMatchTheReference(long seed) {
        Scenes scenes = new Scenes(seed);
        Sequence sequence = scenes.sequence();
        Simulation simulation = Simulation.of(sequence, scenes.movingPhantom(19, sequence.durationSeconds()));
        Signal expected = simulation.on("reference").withTolerance(1e-5).run().signal();
        assertThat(simulation.on(backend()).run().errorAgainst(expected)).isLessThan(1e-4);
    }

    @ParameterizedTest
    @ValueSource(longs = {11, 2202, 33003})
    void randomScenesOnARealScannerMatchTheReference(long seed) {
        Simulation simulation = new Scenes(seed).onRealScanner(19);
        Signal expected = simulation.on("reference").withTolerance(1e-5).run().signal();
        assertThat(simulation.on(backend()).run().errorAgainst(expected)).isLessThan(1e-4);
    }

    @Test
    @Tag("slow")
    void aRandomSceneWithPoolsMatchesTheReference() {
        Simulation simulation = new Scenes(4).withPoolsOnRealScanner(6);
        Signal expected = simulation.on("reference").withTolerance(1e-5).run().signal();

        assertThat(simulation.on(backend()).run().errorAgainst(expected)).isLessThan(1e-4);
    }

    @ParameterizedTest
    @EnumSource(names = {"TRAIN", "FLOW_IN_COILS"})
    void theShortCutsMatchTheReference(Scene scene) {
        assertThat(ShortCutScenes.errorOfAllShortCuts(scene.simulation(1031), backend()))
                .isLessThan(1e-4);
    }

    @Test
    void aBatchThatStartsInsideAPatchChangesOnlyTheLastBits() {
        assertThat(ShortCutScenes.errorOfAnOddCut(backend())).isLessThan(1e-5);
    }

    @Test
    void aResultNamesTheDeviceAndDriverThatMadeIt() {
        Device device = Device.all().stream()
                .filter(each -> each.id().equals(backend() + ":0"))
                .findFirst()
                .orElseThrow();
        Provenance source = Simulation.of(Scene.sequence(), Scene.STILL.phantom(3))
                .on(device.id())
                .run()
                .provenance()
                .getFirst();
        assertThat(source.backend()).isEqualTo(backend());
        assertThat(source.device()).isEqualTo(device.name()).isNotBlank();
        assertThat(source.driver()).isEqualTo(device.driver()).containsPattern("\\d");
        assertThat(source.flags()).contains("no fast math", "fused clamp");
    }

    @Test
    void verifyingFindsAFaultThatOnlyOneSpinShows() {
        Motion path =
                new Scenes(1).action(3, 1).during(TimeCurve.range(2e-4, 1e-3)).on(SpinSpan.range(777, 778));
        Simulation simulation = Simulation.of(
                        Scene.sequence(), Scene.STILL.phantom(2000).with(path))
                .on(backend())
                .verified(1);
        assertThat(simulation.run().notes()).anyMatch(note -> note.startsWith("verified"));
        assertThatExceptionOfType(VerificationException.class)
                .isThrownBy(simulation.withoutSelfTest().withPlantedFault(Fault.SWAPPED_MINMAX)::run);
    }

    @Test
    void aCheckpointedRunResumesToTheSameBitsButNotOnAnotherBackEnd(@TempDir Path folder) {
        Simulation simulation = LongRun.of(40_000).on(backend()).withThreads(1);
        AtomicBoolean stop = new AtomicBoolean();
        Simulation kept = simulation.withCheckpoint(folder);
        assertThatThrownBy(() -> kept.onProgress(share -> stop.set(share > 0.6))
                        .cancelWhen(stop::get)
                        .run())
                .isInstanceOf(CancellationException.class);
        assertThatThrownBy(() -> kept.on("cpu").run()).hasMessageContaining("and this run uses cpu");
        Result resumed = kept.run();
        assertThat(resumed.notes()).anyMatch(note -> note.contains("came from the checkpoint"));
        assertThat(resumed.signal()).isEqualTo(simulation.run().signal());
    }

    @Test
    void spinsThatTheDeviceKeepsNeverStandInForOthers() {
        Phantom phantom = Scene.STILL.phantom(300);
        double[] gain = {1};
        MrScanner changing = MrScanner.standard().withReceiveCoils(CoilMaps.of(_ -> new CoilMaps.Value(gain[0], 0)));
        Simulation plain = Simulation.of(Scene.sequence(), phantom);
        List<Simulation> variants = List.of(
                plain,
                Simulation.of(Protocol.fid().build(), phantom),
                Simulation.of(Scene.sequence(), phantom.shifted(0.001, 0, 0)),
                plain.withScanner(MrScanner.standard().withB0Map(_ -> 50 * gain[0])),
                plain.withScanner(changing));
        for (; gain[0] < 3; gain[0]++) {
            for (Simulation each : variants) {
                assertThat(each.on(backend())
                                .run()
                                .errorAgainst(each.on("reference").run().signal()))
                        .isLessThan(1e-4);
            }
        }
    }

    @Test
    void changingTissueHoldsUnderEveryShortCut() {
        assertThat(ShortCutScenes.errorOfAllShortCuts(ShortCutScenes.changingHead(), backend()))
                .isLessThan(1e-4);
    }
}
