package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.cpu.CpuBackend;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.run.Runner;
import org.spinloom.sequences.Axis;

/**
 * Checkpoints that were stopped half way and stored, in each format. Those of version 1 were written by the release b00e316, and
 * their digests are of its programs. If one is refused, put the change to the compiler behind a {@link CompilerSettings}.
 */
class StoredCheckpointsTest {
    @TempDir
    Path folder;

    private void unpack(int version, PinnedScene scene) throws IOException {
        Checkpoints.copy(Path.of("src/test/resources/checkpoints", "version-" + version, scene.folder()), folder);
    }

    private void assertResumes(PinnedScene scene) {
        Result alone = scene.simulation().run();
        Result result = scene.simulation().withCheckpoint(folder).run();
        assertThat(Checkpoints.resumed(result.notes())).isBetween(100L, 299L);
        assertThat(result.errorAgainst(alone.signal())).isLessThan(alone.tolerance());
        if (scene == PinnedScene.RECORDED) {
            assertThat(result.finalState().values(Axis.X))
                    .containsExactly(alone.finalState().values(Axis.X), within(1e-4));
        }
        assertThat(Checkpoints.resumed(
                        scene.simulation().withCheckpoint(folder).run().notes()))
                .isEqualTo(300);
    }

    @ParameterizedTest
    @EnumSource
    void version1ResumesWithItsFinishedWork(PinnedScene scene) throws IOException {
        unpack(1, scene);
        assertResumes(scene);
    }

    @ParameterizedTest
    @EnumSource
    void version2ResumesWithItsFinishedWork(PinnedScene scene) throws IOException {
        unpack(2, scene);
        assertResumes(scene);
    }

    @Test
    void version1RefusesOtherInputs() throws IOException {
        unpack(1, PinnedScene.STILL);
        Simulation still = PinnedScene.STILL.simulation();
        for (Simulation other : List.of(
                PinnedScene.ROTATING.simulation(),
                still.withScanner(MrScanner.standard().withConcomitantFields()))) {
            assertThatThrownBy(() -> other.withCheckpoint(folder).run()).hasMessageContaining("from other inputs");
        }
    }

    @Test
    void version1KeepsItsOwnProgramWhateverTheCompilerDoesNow() throws IOException {
        unpack(1, PinnedScene.STILL);
        Monitor monitor = Jobs.silent();
        Runner.on(new CpuBackend())
                .compilingWith(new CompilerSettings(
                        500, 30, 9, 1, true, true, true, true, CompilerSettings.ShortCuts.WHERE_CHEAPER, 2))
                .keeping(folder, null)
                .run(Jobs.of(PinnedScene.STILL.simulation()), monitor);
        assertThat(Checkpoints.resumed(monitor.notes())).isPositive();
        assertThat(monitor.warnings()).noneMatch(warning -> warning.contains("another program"));
    }

    @Test
    void theScenesHaveEveryOperationOfVersion1() {
        assertThat(Stream.of(PinnedScene.values())
                        .flatMap(scene -> Jobs.programs(scene.simulation(), CompilerSettings.VERSION_1).stream())
                        .flatMap(program -> program.ops().stream())
                        .map(op -> op.getClass().getSimpleName())
                        .distinct())
                .containsExactlyInAnyOrder(
                        "Precess",
                        "Snapshot",
                        "ReadEven",
                        "ReadFree",
                        "Pulse",
                        "BuildPropagator",
                        "ApplyPropagator",
                        "Reset",
                        "Locate",
                        "Walk",
                        "Interpolate");
    }
}
