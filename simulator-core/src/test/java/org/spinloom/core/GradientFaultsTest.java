package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.motion.Motion;
import org.spinloom.motion.Point;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.GradientResponse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

class GradientFaultsTest {
    private static final GradientNonlinearity COIL = GradientNonlinearity.ofRadius(0.25)
            .with(Axis.X, 3, 1, -0.07, 0)
            .with(Axis.Y, 5, 3, 0, 0.02)
            .with(Axis.Z, 3, 0, -0.09, 0);

    @TempDir
    Path folder;

    /** {@code -Dspinloom.faultScenes=300} makes a longer run. */
    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("spinloom.faultScenes", 12));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomScenesMatchTheReference(int seed) {
        Scenes scenes = new Scenes(seed);
        Sequence sequence = scenes.sequence();
        Phantom phantom = seed % 2 == 0 ? scenes.phantom(7) : scenes.movingPhantom(7, sequence.durationSeconds());
        MrScanner scanner = scenes.withGradientFaults(
                seed % 3 == 0
                        ? MrScanner.ofTesla(0.1).withConcomitantFields().withNonlinearity(COIL)
                        : MrScanner.standard());
        Simulation simulation = Simulation.of(sequence, seed % 5 == 0 ? phantom.withPools(scenes.pools()) : phantom)
                .withScanner(scanner);

        assertThat(Scenes.errorAgainstReference(simulation, "cpu")).isLessThan(1e-4);
    }

    @ParameterizedTest
    @ValueSource(ints = {1, 2, 3, 4})
    void theShortCutsHoldAlongReadoutsWithEddyCurrents(int seed) {
        Scenes scenes = new Scenes(seed);
        Sequence epi = Protocol.epi().with(Setting.MATRIX, 24).build();
        MrScanner scanner = scenes.withGradientFaults(
                seed == 1
                        ? MrScanner.ofTesla(0.1).withConcomitantFields().withNonlinearity(COIL)
                        : MrScanner.standard());
        Phantom head = Phantoms.brain2d(0.006);
        Phantom phantom = seed == 2 ? head.with(Motion.rotate(0, 0, 0.1).during(TimeCurve.range(0, 0.03))) : head;

        assertThat(ShortCutScenes.errorOfAllShortCuts(
                        Simulation.of(epi, phantom)
                                .withScanner(scanner.withGradientResponse(
                                        scanner.gradientResponse().withEddyCurrent(Axis.X, Axis.X, 0.02, 1e-4 * seed))),
                        "cpu"))
                .isLessThan(1e-4);
    }

    @Test
    void theHarmonicsAreThoseOfTheirDefinition() {
        double theta = 0.7;
        double phi = 2.1;
        double r = 0.6;
        double cos = Math.cos(theta);
        double sin = Math.sin(theta);

        Point d = COIL.displacement(
                new Point(0.25 * r * sin * Math.cos(phi), 0.25 * r * sin * Math.sin(phi), 0.25 * r * cos));

        assertThat(d.x())
                .isCloseTo(
                        0.25
                                * Math.pow(r, 3)
                                * Math.sqrt(7 * 2 / (2.0 * 24))
                                * 1.5
                                * (5 * cos * cos - 1)
                                * sin
                                * -0.07
                                * Math.cos(phi),
                        within(1e-15));
        assertThat(d.y())
                .isCloseTo(
                        0.25
                                * Math.pow(r, 5)
                                * Math.sqrt(11 * 2 / (2.0 * 40_320))
                                * 52.5
                                * (9 * cos * cos - 1)
                                * Math.pow(sin, 3)
                                * 0.02
                                * Math.sin(3 * phi),
                        within(1e-15));
        assertThat(d.z()).isCloseTo(0.25 * Math.pow(r, 3) * (2.5 * cos * cos - 1.5) * cos * -0.09, within(1e-15));
    }

    @Test
    void aCheckpointIsOnlyForItsOwnGradients() {
        Simulation simulation = Simulation.of(new Scenes(1).sequence(), new Scenes(1).phantom(5))
                .withCheckpoint(folder);
        MrScanner late = MrScanner.standard()
                .withGradientResponse(GradientResponse.ideal().withDelaysSeconds(1e-6, 0, 0));
        simulation.withScanner(late).run();

        for (MrScanner other : List.of(
                MrScanner.standard(),
                late.withNonlinearity(COIL),
                late.withGradientResponse(late.gradientResponse().withB0EddyCurrent(Axis.X, 1e-4, 1e-3)))) {
            assertThatThrownBy(simulation.withScanner(other)::run).hasMessageContaining("from other inputs");
        }
    }
}
