package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;

class TissueChangeTest {
    private static final Block SAMPLE = Block.builder().adc(Adc.of(1, 1e-9)).build();
    private static final TimeCurve RISE = TimeCurve.range(0, 1);
    private static final Phantom ONE = Phantom.builder(1)
            .set(SpinProperty.T1_SECONDS, 1.2)
            .set(SpinProperty.T2_SECONDS, 0.1)
            .build();

    @TempDir
    Path folder;

    private static Block hard(double degrees) {
        return Block.builder().rf(RfPulse.block(Math.toRadians(degrees), 1e-7)).build();
    }

    /** {@code -Dspinloom.changeScenes=300} makes a longer run. */
    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("spinloom.changeScenes", 15));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void randomScenesMatchTheReference(int seed) {
        Simulation simulation = new Scenes(seed).changingOnRealScanner(seed % 7 == 0 ? 400 : 7, seed % 5 == 0);
        assertThat(Scenes.errorAgainstReference(simulation, "cpu")).isLessThan(1e-4);
    }

    /** Tofts' model with an input that jumps and decays, at 4.5 /s for each mM. A short T2 spoils the train. */
    @ParameterizedTest
    @ValueSource(strings = {"cpu", "reference"})
    void aSpoiledTrainFollowsAnUptakeCurve(String backend) {
        double tr = 5e-3;
        double[] times =
                IntStream.rangeClosed(0, 120).mapToDouble(i -> 5 + 0.25 * i).toArray();
        TimeCurve millimolar = TimeCurve.of(
                times,
                DoubleStream.of(times)
                        .map(t -> 2 * (Math.exp(-(t - 5) / 60) - Math.exp(-(t - 5) / 15)))
                        .toArray());
        List<Block> blocks = IntStream.range(0, 6000)
                .boxed()
                .flatMap(_ -> Stream.of(hard(20), SAMPLE, Block.delay(tr - 1.01e-7)))
                .toList();
        Phantom tissue = ONE.with(SpinProperty.T2_SECONDS, _ -> 3e-4)
                .withChange(ChangingProperty.R1_PER_SECOND, millimolar, _ -> 4.5);
        Signal signal =
                Simulation.of(Sequence.of(blocks), tissue).on(backend).run().signal();
        double sin = Math.sin(Math.toRadians(20));
        double cos = Math.cos(Math.toRadians(20));
        double mz = 1;
        for (int n = 0; n < 6000; n++) {
            double e1 = Math.exp(-tr * (1 / 1.2 + 4.5 * millimolar.unitTime((n + 0.5) * tr)));
            double seen = signal.magnitude(0, n) / Math.exp(-0.505e-7 / 3e-4);
            assertThat(seen).isCloseTo(mz * sin, withinPercentage(0.02));
            if (n > 2000) {
                assertThat(seen)
                        .as("Ernst's steady state, which lags a little")
                        .isCloseTo(sin * (1 - e1) / (1 - cos * e1), withinPercentage(1.2));
            }
            mz = 1 + (mz * cos - 1) * e1;
        }
        assertThat(signal.magnitude(0, 5999) / signal.magnitude(0, 900)).isGreaterThan(3);
    }

    @ParameterizedTest
    @EnumSource(
            value = TissueModel.class,
            names = {"SPINS", "VOXELS"})
    void aChangeOfT2StarWeakensAGradientEchoAndNotASpinEcho(TissueModel model) {
        int spins = model == TissueModel.SPINS ? 8192 : 1;
        Phantom tissue = Phantom.builder(spins)
                .set(SpinProperty.DENSITY, 1.0 / spins)
                .build()
                .withVoxel(Voxel.of(1e-3, 1e-3, 1e-3))
                .withChange(ChangingProperty.R2_STAR_PER_SECOND, TimeCurve.range(0.5, 0.6), _ -> 20);
        Sequence echoes =
                Sequence.of(Block.delay(1), hard(90), Block.delay(0.03), SAMPLE, hard(180), Block.delay(0.03), SAMPLE);
        Result result =
                Simulation.of(echoes, tissue).withModel(model).withT2Star().run();
        assertThat(result.signal().magnitude(0, 0)).isCloseTo(Math.exp(-20 * 0.03), within(0.005));
        assertThat(result.signal().magnitude(0, 1)).isCloseTo(1, within(1e-3));
        assertThat(Simulation.of(echoes, tissue).withModel(model).run().warnings())
                .anyMatch(warning -> warning.contains("T2* is off"));
    }

    @Test
    void voxelsThatChangeStandBesideOthersThatDoNot() {
        Phantom pair = Phantom.builder(2)
                .set(SpinProperty.DENSITY, new double[] {1, 2})
                .build()
                .withVoxel(Voxel.of(0.002, 0.001, 0.001))
                .withChange(ChangingProperty.R2_PER_SECOND, TimeCurve.range(0, 0.1), spin -> 30.0 * spin);
        Block halfATurn = Block.builder()
                .gradient(Axis.X, Trapezoid.of(250 / 0.1, 0, 0.1))
                .build();
        assertThat(Simulation.of(Sequence.of(hard(90), halfATurn, SAMPLE), pair)
                        .withModel(TissueModel.VOXELS)
                        .run()
                        .signal()
                        .magnitude(0, 0))
                .isCloseTo(2 / Math.PI * (1 + 2 * Math.exp(-1.5)), within(1e-3));
    }

    @Test
    void aRunFromAStateCarriesOnAlongTheCurve() {
        Phantom tissue = ONE.withChange(ChangingProperty.R1_PER_SECOND, RISE, _ -> 3);
        Magnetisation state = Simulation.of(Sequence.of(hard(180), Block.delay(0.4)), tissue)
                .keepingFinalState()
                .run()
                .finalState();
        assertThat(Simulation.of(Sequence.of(Block.delay(0.4), hard(90), SAMPLE), tissue)
                        .startingFrom(state)
                        .run()
                        .signal()
                        .im(0, 0))
                .isCloseTo(1 - 2 * Math.exp(-0.8 / 1.2 - 3 * 0.8 * 0.8 / 2), within(1e-5));
    }

    @Test
    void changesStayWithTheirSpins() {
        Phantom grid = Phantoms.brain2d(0.02);
        Phantom changing = grid.withChange(ChangingProperty.R1_PER_SECOND, RISE, spin -> spin);
        assertThat(changing.where(spin -> spin > 2).changes().getFirst().amount(0))
                .isEqualTo(3);
        assertThat(changing.withSpinsPerVoxel(4).changes().getFirst().amount(9)).isEqualTo(2);
        assertThat(changing.rotated(Axis.Z, 1).changes().getFirst().amount(5)).isEqualTo(5);
        TissueChange joined = ONE.plus(changing).plus(ONE).changes().getFirst();
        assertThat(IntStream.of(0, 3, grid.spins() + 1)
                        .mapToDouble(joined::amount)
                        .toArray())
                .containsExactly(0, 2, 0);
    }

    @Test
    void aRateThatFallsBelowZeroDuringTheScanIsRefused() {
        Phantom falling = ONE.withChange(ChangingProperty.R2_PER_SECOND, RISE, _ -> -20);
        Sequence brief = Sequence.of(hard(90), Block.delay(0.4), SAMPLE);
        Sequence longer = Sequence.of(hard(90), Block.delay(0.6), SAMPLE);
        assertThat(Simulation.of(brief, falling).run().signal().magnitude(0, 0))
                .isCloseTo(Math.exp(-4 + 1.6), within(1e-5));
        assertThatThrownBy(Simulation.of(longer, falling)::run)
                .hasMessageContaining("1/T2 of spin 0")
                .hasMessageContaining("below 0 at 0.6000 s");
        assertThat(Simulation.of(longer, falling.withChange(ChangingProperty.R2_PER_SECOND, RISE, _ -> 20))
                        .run()
                        .signal()
                        .magnitude(0, 0))
                .isCloseTo(Math.exp(-6), within(1e-6));
    }

    @Test
    void whatCannotShowIsSaid() {
        Sequence fid = Sequence.of(hard(90), SAMPLE);
        assertThatThrownBy(
                        Simulation.of(
                                fid,
                                ONE.withPools(new Scenes(1).pools())
                                        .withChange(ChangingProperty.R1_PER_SECOND, RISE, _ -> 1))::run)
                .hasMessageContaining("with pools");
        assertThat(Simulation.of(fid, ONE.withChange(ChangingProperty.R1_PER_SECOND, RISE, _ -> 0))
                        .run()
                        .warnings())
                .singleElement()
                .asString()
                .contains("reaches no spin");
        assertThat(Simulation.of(
                                fid,
                                ONE.withChange(
                                        ChangingProperty.R1_PER_SECOND,
                                        TimeCurve.of(new double[] {0, 10, 20}, new double[] {0, 0, 1}),
                                        _ -> 1))
                        .run()
                        .warnings())
                .singleElement()
                .asString()
                .contains("after the sequence has ended");
    }

    @Test
    void aCheckpointIsOnlyForItsOwnChanges() {
        Sequence fid = Sequence.of(hard(90), SAMPLE);
        Simulation.of(fid, ONE.withChange(ChangingProperty.R1_PER_SECOND, RISE, _ -> 1))
                .withCheckpoint(folder)
                .run();
        for (Phantom other : List.of(
                ONE,
                ONE.withChange(ChangingProperty.R1_PER_SECOND, RISE, _ -> 2),
                ONE.withChange(ChangingProperty.R2_PER_SECOND, RISE, _ -> 1),
                ONE.withChange(ChangingProperty.R1_PER_SECOND, TimeCurve.range(0, 2), _ -> 1))) {
            assertThatThrownBy(Simulation.of(fid, other).withCheckpoint(folder)::run)
                    .hasMessageContaining("from other inputs");
        }
    }
}
