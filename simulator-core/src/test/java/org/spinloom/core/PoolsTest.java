package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Offsets;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Saturation;
import org.spinloom.sequences.design.Setting;

class PoolsTest {
    private static final Pools TISSUE = Pools.water(1.3, 0.075)
            .with(Pool.of("amide", 0.002, 1.3, 0.1).withShiftPpm(3.5).withExchangeRate(30))
            .with(Pool.of("mt", 0.05, 1.3, 1e-5).withExchangeRate(23).semiSolid(LineShape.SUPER_LORENTZIAN));
    private static final MrScanner THREE_TESLA = MrScanner.ofTesla(3);
    private static final Saturation TRAIN = Saturation.block(1e-6, 1).withReferencePpm(-300);

    @TempDir
    Path folder;

    /** {@code -Dspinloom.poolScenes=300} makes a longer run. */
    static IntStream seeds() {
        return IntStream.rangeClosed(1, Integer.getInteger("spinloom.poolScenes", 10));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    @Tag("slow")
    void randomScenesMatchTheReference(int seed) {
        Simulation simulation = new Scenes(seed).withPoolsOnRealScanner(6).keepingFinalState();
        Result exact = simulation.on("reference").withTolerance(1e-5).run();

        Result result = simulation.on("cpu").run();

        assertThat(result.errorAgainst(exact.signal())).isLessThan(1e-4);
        for (int pool = 0; pool < exact.finalState().poolCount(); pool++) {
            for (Axis axis : Axis.values()) {
                assertThat(result.finalState().pool(pool).values(axis))
                        .containsExactly(exact.finalState().pool(pool).values(axis), within(1e-4));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"cpu", "reference"})
    void aRunThatGoesOnFromItsStateIsTheWholeRun(String backend) {
        Sequence saturate = Sequence.of(Block.builder()
                .rf(RfPulse.block(20, 0.05).withOffsets(Offsets.of(447, 0)))
                .build());
        Sequence read = Protocol.fid().with(Setting.SAMPLES, 16).build();
        Phantom phantom =
                new Scenes(1).phantom(4).withPools(spin -> Optional.of(TISSUE).filter(_ -> spin > 0));
        Magnetisation between = Simulation.of(saturate, phantom)
                .on(backend)
                .keepingFinalState()
                .run()
                .finalState();

        Signal second = Simulation.of(read, phantom)
                .on(backend)
                .startingFrom(between)
                .run()
                .signal();

        assertThat(second.relativeError(Simulation.of(saturate.then(read), phantom)
                        .on(backend)
                        .run()
                        .signal()))
                .isLessThan(1e-4);
    }

    @Test
    @Tag("slow")
    void aStoppedRunResumesToTheSameBitsButNotWithOtherPools() {
        Phantom phantom = new Scenes(2).phantom(3000);
        Sequence sequence = new Scenes(2).sequence();
        Simulation simulation =
                Simulation.of(sequence, phantom.withPools(TISSUE)).on("cpu").keepingFinalState();
        Checkpoints.stopAt(simulation.withThreads(1), folder, 0.5);

        assertThatThrownBy(Simulation.of(
                                sequence,
                                phantom.withPools(
                                        TISSUE.replacing(TISSUE.get("amide").withExchangeRate(31))))
                        .on("cpu")
                        .keepingFinalState()
                        .withCheckpoint(folder)::run)
                .hasMessageContaining("from other inputs");
        Result resumed = simulation.withCheckpoint(folder).run();
        Result whole = simulation.run();

        assertThat(Checkpoints.resumed(resumed.notes())).isBetween(1L, 2999L);
        assertThat(resumed.signal()).isEqualTo(whole.signal());
        assertThat(resumed.finalState()).usingRecursiveComparison().isEqualTo(whole.finalState());
    }

    @Test
    void onlyTheSpinsWithPoolsGetTheirKernel() {
        Phantom mixed =
                new Scenes(3).phantom(10).withPools(spin -> Optional.of(TISSUE).filter(_ -> spin < 3));

        assertThat(Jobs.programs(Simulation.of(Protocol.fid().build(), mixed), CompilerSettings.CURRENT))
                .extracting(program -> program.layout().pools().count())
                .containsExactlyInAnyOrder(0, 3);
    }

    @Test
    void poolsStayWithTheirSpinsWhenAPhantomIsChanged() {
        Phantom brain = Phantoms.brain2dWithPools(0.004);
        Phantom changed = brain.withSpinsPerVoxel(2)
                .shifted(0.001, 0, 0)
                .where(spin -> spin % 3 == 0)
                .plus(Phantoms.brain2dWithPools(0.01));

        assertThat(brain.withoutPools().values(SpinProperty.T1_SECONDS))
                .isEqualTo(Phantoms.brain2d(0.004).values(SpinProperty.T1_SECONDS));
        assertThat(IntStream.range(0, changed.spins()))
                .allMatch(spin -> changed.pools(spin)
                        .map(pools -> pools.get("water").t1Seconds() == changed.get(SpinProperty.T1_SECONDS, spin))
                        .orElse(List.of(2.6, 0.35).contains(changed.get(SpinProperty.T1_SECONDS, spin))));
    }

    @ParameterizedTest
    @CsvSource({"0,98.102", "0.9999,75.836", "1.000001,72.513", "3.5,53.180"})
    void theSuperLorentzianIsCappedAsInPulseqCest(double ppm, double microseconds) {
        double larmorHz = 3e6 * 267.5153 / (2 * Math.PI);

        assertThat(1e6 * PoolSystem.of(TISSUE, larmorHz).absorption(-1e-6 * ppm * larmorHz))
                .isCloseTo(microseconds, within(1e-3));
    }

    @Test
    void amideShowsAsAsymmetryAtItsShiftWhichMovesWithTheField() {
        ZSpectrum experiment =
                ZSpectrum.of(TRAIN.atOffsetsPpm(-3.5, 3.5, -2.5, 2.5, 0, 4.5).zSpectrum(), TISSUE, THREE_TESLA);

        Spectrum spectrum = experiment.run();
        Spectrum without = experiment
                .withPools(TISSUE.replacing(TISSUE.get("amide").withExchangeRate(0)))
                .run();

        assertThat(spectrum.isReference(0)).isTrue();
        assertThat(spectrum.z(2)).isEqualTo(spectrum.mz(2) / spectrum.mz(0));
        assertThat(spectrum.asymmetryAt(3.5)).isBetween(0.02, 0.05);
        assertThat(without.asymmetryAt(3.5)).isCloseTo(0, within(1e-5));
        assertThat(spectrum.asymmetryAt(4.5)).isNaN();
        assertThat(experiment.withB0ShiftPpm(1).run().zAt(4.5)).isCloseTo(spectrum.zAt(3.5), within(2e-3));
    }

    @Test
    void aScanAfterSaturationSeesTheMzOfTheSpectrum() {
        Saturation train = TRAIN.atOffsetsPpm(3.5, -1.2).withRecoverySeconds(30);
        Sequence tip = Sequence.of(
                Block.builder().rf(RfPulse.block(Math.PI / 2, 1e-8)).build(),
                Block.builder().adc(Adc.of(1, 1e-8)).build());
        Spectrum spectrum = ZSpectrum.of(train.zSpectrum(), TISSUE, THREE_TESLA).run();

        Magnetisation end = Simulation.of(
                        Sequence.of(train.before(tip)
                                .blocks()
                                .subList(0, train.before(tip).blocks().size() - 2)),
                        Phantom.builder(1).build().withPools(TISSUE))
                .withScanner(THREE_TESLA)
                .keepingFinalState()
                .run()
                .finalState();

        assertThat(end.pool(0).mz(0)).isCloseTo(spectrum.mz(2), within(1e-5));
    }

    @Test
    void poolsThatCannotBeAreRefused() {
        Pool bound = TISSUE.get("mt");

        assertThatThrownBy(() -> TISSUE.with(Pool.of("more", 0.1, 1, 1e-5).semiSolid(LineShape.GAUSSIAN)))
                .hasMessageContaining("only one semi-solid");
        assertThatThrownBy(() -> TISSUE.with(bound)).hasMessageContaining("already");
        assertThatThrownBy(() -> Pools.of(bound)).hasMessageContaining("must have the size 1");
        assertThatThrownBy(() -> bound.withExchangeRate(-1)).hasMessageContaining("exchange rate of mt");
        assertThatThrownBy(() -> IntStream.range(0, 14)
                        .mapToObj(i -> Pool.of("p" + i, 0.1, 1, 1))
                        .reduce(TISSUE, Pools::with, (a, _) -> a))
                .hasMessageContaining("at most 16");
    }
}
