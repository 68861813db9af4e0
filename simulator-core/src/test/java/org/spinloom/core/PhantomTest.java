package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;
import static org.spinloom.core.SpinProperty.DENSITY;
import static org.spinloom.core.SpinProperty.X_METRES;
import static org.spinloom.core.SpinProperty.Y_METRES;
import static org.spinloom.core.SpinProperty.Z_METRES;

import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;

class PhantomTest {
    private static double total(Phantom phantom) {
        return DoubleStream.of(phantom.values(DENSITY)).sum();
    }

    private static double[] signal(Sequence sequence, Phantom phantom) {
        return Simulation.of(sequence, phantom)
                .withTolerance(1e-5)
                .run()
                .signal()
                .interleaved(0);
    }

    @Test
    void thePartsOfAMovingPhantomAddUpToTheWhole() {
        for (long seed = 0; seed < 12; seed++) {
            Scenes scenes = new Scenes(seed);
            Sequence sequence = scenes.sequence();
            Phantom whole = scenes.movingPhantom(30, sequence.durationSeconds());
            Phantom joined = whole.where(spin -> spin % 3 == 0).plus(whole.where(spin -> spin % 3 != 0));
            assertThat(signal(sequence, joined))
                    .as("seed %d", seed)
                    .containsExactly(signal(sequence, whole), within(3e-4));
        }
    }

    @Test
    void aShiftDoesNotMoveTheAxisOfAHeartBeat() {
        Sequence sequence = Sequence.of(
                Block.builder().rf(RfPulse.block(1, 1e-5)).build(),
                Block.builder()
                        .gradient(Axis.X, Trapezoid.of(1e3, 0, 0.3))
                        .adc(Adc.of(1, 0.2))
                        .build());
        Phantom heart = Phantoms.heart(4e-3).where(spin -> spin < 20);
        Signal here = Simulation.of(sequence, heart).run().signal();
        Signal there =
                Simulation.of(sequence, heart.shifted(0.0025, 0.05, 0)).run().signal();
        assertThat(there.re(0, 0)).isCloseTo(here.im(0, 0), within(1e-3));
        assertThat(there.im(0, 0)).isCloseTo(-here.re(0, 0), within(1e-3));
    }

    @Test
    void aLabelMapIsCentredWithItsLastIndexAlongX() {
        Phantom phantom =
                Phantoms.fromLabels(new int[][][] {{{0, 0, 7}, {0, 0, 0}}}, 1, 2, 3, Map.of(7, Tissue.of(0.5, 1, 0.1)));
        assertThat(Stream.of(X_METRES, Y_METRES, Z_METRES, DENSITY).map(property -> phantom.get(property, 0)))
                .containsExactly(1.0, -1.0, 0.0, 0.5);
        assertThat(phantom.rotated(Axis.Z, Math.PI / 2).get(Y_METRES, 0)).isCloseTo(1, within(1e-15));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Phantoms.fromLabels(new int[][][] {{{3}}}, 1, 1, 1, Map.of()))
                .withMessage("label 3 has no tissue");
    }

    @Test
    void theFlatHeadIsASliceOfTheSolidOneAtAnyResolution() {
        assertThat(Phantoms.brain3d(4e-3).slice(Axis.Z, 0, 4e-3).values(SpinProperty.T1_SECONDS))
                .isEqualTo(Phantoms.brain2d(4e-3).values(SpinProperty.T1_SECONDS));
        assertThat(total(Phantoms.brain2d(0.5e-3)) / 4).isCloseTo(total(Phantoms.brain2d()), withinPercentage(1));
        assertThat(total(Phantoms.tubes(0.5e-3)) * 0.25e-6).isCloseTo(9 * Math.PI * 0.02 * 0.02, withinPercentage(1));
        // The ellipses' intensities times their areas add up to 0.4953 in units of half the picture.
        assertThat(total(Phantoms.sheppLogan(0.5e-3)) * 0.25e-6 / 0.11 / 0.11).isCloseTo(0.4953, withinPercentage(1));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> Phantoms.brain3d(1e-5))
                .withMessageContaining("-Xmx");
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 7, 16})
    void oneTurnAcrossAVoxelCancelsItsSpinsOnEveryAxis(int count) {
        Phantom filled = Phantoms.tubes(0.01).withSpinsPerVoxel(count);
        assertThat(total(filled)).isCloseTo(total(Phantoms.tubes(0.01)), within(1e-9));
        for (Axis axis : Axis.values()) {
            Block spoiler =
                    Block.builder().gradient(axis, Trapezoid.of(1e5, 0, 1e-3)).build();
            assertThat(signal(
                            Sequence.of(
                                    Block.builder().rf(RfPulse.block(1, 1e-5)).build(),
                                    spoiler,
                                    Block.builder().adc(Adc.of(1, 1e-5)).build()),
                            filled))
                    .containsExactly(new double[2], within(1e-4));
        }
        assertThatIllegalArgumentException()
                .isThrownBy(() -> new Scenes(1).phantom(50).withSpinsPerVoxel(2))
                .withMessageContaining("do not lie on a grid");
    }

    @Test
    void aSliceIsTakenWhereAShiftHasPutAMovingPhantom() {
        assertThat(total(Phantoms.heart(4e-3).shifted(0, 0, 0.02).slice(Axis.Z, 0.02, 0.005)))
                .isEqualTo(total(Phantoms.heart(4e-3)));
    }

    @Test
    void bloodFlowsWithAParabolicProfileAndComesInFresh() {
        Phantom vessel = Phantoms.vessel(2e-3, 0.3);
        Block excite = Block.builder().rf(RfPulse.block(Math.PI / 2, 1e-6)).build();
        Sequence bipolar = Sequence.of(
                excite,
                Block.builder().gradient(Axis.Z, Trapezoid.of(1e6, 0, 1e-3)).build(),
                Block.builder().gradient(Axis.Z, Trapezoid.of(-1e6, 0, 1e-3)).build(),
                Block.delay(0.25));
        List<Magnetisation> states =
                Simulation.of(bipolar, vessel).recordingAt(2.001e-3, 0.25).run().history();
        for (int spin = 0; spin < vessel.spins(); spin++) {
            double r = Math.hypot(vessel.get(X_METRES, spin), vessel.get(Y_METRES, spin)) / 0.006;
            if (vessel.get(Z_METRES, spin) == 0) {
                assertThat(Math.atan2(
                                -states.getFirst().mx(spin), states.getFirst().my(spin)))
                        .isCloseTo(2 * Math.PI * 0.3 * Math.max(0, 1 - r * r), within(1e-3));
            }
            if (r == 0) {
                assertThat(states.getLast().mz(spin)).isCloseTo(vessel.get(DENSITY, spin), within(1e-6));
            }
        }
    }
}
