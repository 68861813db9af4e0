package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Offsets;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;

class SignalDictionaryTest {
    private static final double[] T1 = {0.3, 0.9, 4, Double.POSITIVE_INFINITY};
    private static final double[] T2 = {0.01, 0.08, 1.5, 0.2};

    /** The spoiler turns spins by one cycle over this width. */
    private static final double WIDTH = 0.002;

    private static Block pulse(double radians, double phase) {
        return Block.builder()
                .rf(RfPulse.block(radians, 1e-8).withOffsets(Offsets.of(0, phase)))
                .build();
    }

    private static Block read(double phase) {
        return Block.builder()
                .adc(Adc.of(3, 1e-3).withOffsets(Offsets.of(0, phase)))
                .build();
    }

    private static Block spoiler(Axis axis, double cycles) {
        return Block.builder()
                .gradient(axis, Trapezoid.of(cycles / WIDTH / 2e-3, 0, 2e-3))
                .build();
    }

    /** Returns an inversion and pulses of varying flip, sign, phase and spacing, each followed by a spoiler of the given size. */
    private static Sequence train(int pulses, Axis axis, IntToDoubleFunction cycles) {
        List<Block> blocks = new ArrayList<>(List.of(pulse(Math.PI, 0), Block.delay(0.02)));
        for (int i = 0; i < pulses; i++) {
            blocks.addAll(List.of(
                    pulse(Math.sin(0.2 * i + 0.3), 0.4 * i * i),
                    read(0.1 * i),
                    spoiler(axis, cycles.applyAsDouble(i)),
                    Block.delay(1e-3 * (1 + i % 3))));
        }
        return Sequence.of(blocks);
    }

    /** Returns the first sample of each readout, as {@code reference} finds it for spins along z. */
    private static Signal bySpins(Sequence sequence, int tissue, double b1, double hz, double width, int positions) {
        Phantom line = Phantom.builder(positions)
                .set(
                        SpinProperty.Z_METRES,
                        IntStream.range(0, positions)
                                .mapToDouble(i -> width * ((i + 0.5) / positions - 0.5))
                                .toArray())
                .set(SpinProperty.DENSITY, 1.0 / positions)
                .set(SpinProperty.T1_SECONDS, T1[tissue])
                .set(SpinProperty.T2_SECONDS, T2[tissue])
                .set(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, 2 * Math.PI * hz)
                .build();
        Signal all = Simulation.of(sequence, line)
                .withScanner(MrScanner.standard().withTransmitCoils(CoilMaps.uniform(b1)))
                .on("reference")
                .withTolerance(1e-6)
                .run()
                .signal();
        return new Signal(new double[][] {
            sequence.readouts().stream()
                    .flatMapToDouble(readout ->
                            DoubleStream.of(all.re(0, readout.firstSample()), all.im(0, readout.firstSample())))
                    .toArray()
        });
    }

    private static void assertLikeSpins(SignalDictionary dictionary, Sequence sequence, double width, int positions) {
        double[] b1 = {0.7, 1.1};
        double[] hz = {-37, 0, 12};
        SignalDictionary.Entries entries =
                dictionary.withB1(b1).withOffResonanceHz(hz).run();
        assertThat(entries.shape()).containsExactly(2, 3, 4, sequence.readouts().size(), 2);
        for (int i = 0; i < 24; i += 5) {
            assertThat(entries.signal(i / 12, i / 4 % 3, i % 4)
                            .relativeError(bySpins(sequence, i % 4, b1[i / 12], hz[i / 4 % 3], width, positions)))
                    .isLessThan(1e-4);
        }
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 1, 2})
    void idealPulsesGiveTheMeanOfSpinsOverOneCycleOfTheSpoiler(int kind) {
        // Balanced, one order each time, and orders of either sign.
        Sequence sequence = train(60, Axis.Z, i -> kind < 2 ? kind : new int[] {1, 2, -1, 0}[i % 4]);
        assertLikeSpins(SignalDictionary.of(sequence, T1, T2).withIdealPulses(), sequence, WIDTH, 128);
    }

    @Test
    void spinEchoesLieHalfWayBetweenTheirPulses() {
        Sequence sequence = Sequence.of(pulse(Math.PI / 2, 0), spoiler(Axis.Z, 1), Block.delay(1.5e-3))
                .then(Sequence.of(pulse(2.2, Math.PI / 2), spoiler(Axis.Z, 1), read(0), spoiler(Axis.Z, 1))
                        .repeated(12));
        assertLikeSpins(SignalDictionary.of(sequence, T1, T2).withIdealPulses(), sequence, WIDTH, 64);
    }

    @Test
    void aLoneCrushedEchoReturnsAndOtherCrushersThatRewindAreRefused() {
        Sequence prepared = Sequence.of(pulse(Math.PI / 2, 0), spoiler(Axis.Z, 1), pulse(2.1, 1), spoiler(Axis.Z, 1));
        Sequence echo = prepared.then(Sequence.of(read(0)));
        assertLikeSpins(SignalDictionary.of(echo, T1, T2).withIdealPulses(), echo, WIDTH, 16);
        assertThatThrownBy(SignalDictionary.of(prepared.then(train(20, Axis.X, _ -> 1)), T1, T2)
                        .withIdealPulses()::run)
                .hasMessageContaining("echoes return");
        assertThat(SignalDictionary.of(echo, T1, T2).run().warnings())
                .singleElement()
                .asString()
                .contains("isocentre");
    }

    @Test
    void aSpoilerOfAnotherSizeAfterAnInversionEndsItsMxy() {
        Sequence inverted = Sequence.of(pulse(2.5, 0), spoiler(Axis.Z, 101.5)).then(train(20, Axis.Z, _ -> 1));
        assertLikeSpins(SignalDictionary.of(inverted, T1, T2).withIdealPulses(), inverted, 2 * WIDTH, 1021);
    }

    @Test
    void spoilersOfManyOrdersKeepTheirEchoes() {
        Sequence sequence = train(40, Axis.Z, i -> i == 38 ? 1 : 14);
        assertLikeSpins(SignalDictionary.of(sequence, T1, T2).withIdealPulses(), sequence, WIDTH, 1021);
    }

    @Test
    void positionsAreCheckedAtTheEndsOfTheAxes() {
        SignalDictionary dictionary = SignalDictionary.of(selective(30), T1, T2).throughSlice(0.01, 20);
        assertThat(dictionary.withB1(0.5, 1, 1.5).run().estimatedError())
                .isCloseTo(
                        DoubleStream.of(0.5, 1, 1.5)
                                .map(b1 -> dictionary.withB1(b1).run().estimatedError())
                                .max()
                                .orElseThrow(),
                        within(1e-5));
    }

    private static Sequence selective(int pulses) {
        List<Block> blocks = new ArrayList<>();
        for (int i = 0; i < pulses; i++) {
            blocks.add(Block.builder()
                    .rf(Scenes.sinc(0.1 + 0.02 * i, 100, 1e-5))
                    .gradient(Axis.Z, Trapezoid.of(8e5, 0, 1e-3))
                    .build());
            blocks.addAll(List.of(spoiler(Axis.Z, -0.8), read(0), spoiler(Axis.Z, 3)));
        }
        return Sequence.of(blocks);
    }

    @Test
    void anEntryIsTheMeanOfItsPositionsThroughTheSlice() {
        assertLikeSpins(SignalDictionary.of(selective(40), T1, T2).throughSlice(0.01, 7), selective(40), 0.01, 7);
    }

    @Test
    void aLargeDictionaryHasTheEntriesOfASmallOneAndTheSameBitsOnAnyThreads() {
        double[] t1 = IntStream.range(0, 1301).mapToDouble(i -> T1[i % 4]).toArray();
        double[] t2 = IntStream.range(0, 1301).mapToDouble(i -> T2[i % 4]).toArray();
        for (UnaryOperator<SignalDictionary> model : List.<UnaryOperator<SignalDictionary>>of(
                each -> each.throughSlice(0.01, 5), SignalDictionary::withIdealPulses)) {
            SignalDictionary large =
                    model.apply(SignalDictionary.of(selective(60), t1, t2)).withOffResonanceHz(0, 20);
            SignalDictionary.Entries entries = large.withThreads(3).run();
            SignalDictionary.Entries small = model.apply(SignalDictionary.of(selective(60), T1, T2))
                    .withOffResonanceHz(20)
                    .run();
            assertThat(large.withThreads(1).run().values()).isEqualTo(entries.values());
            for (int tissue = 0; tissue < t1.length; tissue++) {
                assertThat(entries.signal(0, 1, tissue).relativeError(small.signal(0, 0, tissue % 4)))
                        .isLessThan(1e-4);
            }
        }
    }

    @Test
    void theSampleAtTheCentreOfKSpaceIsTaken() {
        Sequence echo = Sequence.of(
                pulse(Math.PI / 2, 0),
                spoiler(Axis.X, -0.75),
                Block.builder()
                        .gradient(Axis.X, Trapezoid.of(0.1 / WIDTH / 1e-3, 0, 1e-2))
                        .adc(Adc.of(10, 1e-3))
                        .build());
        assertThat(SignalDictionary.of(echo, T1, T2).run().signal(0, 0, 0).im(0, 0))
                .isCloseTo(Math.exp(-9.5e-3 / T2[0]), within(1e-5));
    }

    @Test
    void tooFewPositionsAndSpoilersThatTheSpinsCannotFeelWarn() {
        SignalDictionary dictionary = SignalDictionary.of(selective(30), T1, T2);
        assertThat(dictionary.throughSlice(0.01, 8).run().warnings())
                .singleElement()
                .asString()
                .contains("too few");
        assertThat(dictionary.throughSlice(0.01, 1500).run().warnings()).isEmpty();
        assertThat(dictionary.run().warnings()).singleElement().asString().contains("isocentre");
        assertThat(SignalDictionary.of(train(9, Axis.X, _ -> 1), T1, T2)
                        .throughSlice(0.01, 8)
                        .run()
                        .warnings())
                .singleElement()
                .asString()
                .contains("z axis");
    }

    @Test
    void whatCannotBeComputedIsRefusedWithItsCause() {
        assertThatThrownBy(SignalDictionary.of(train(9, Axis.Z, i -> 1 + 0.3 * i), T1, T2)
                        .withIdealPulses()::run)
                .hasMessageContainingAll("block 11", "no multiple of the spoiler");
        assertThatThrownBy(() -> SignalDictionary.of(selective(1), T1, new double[] {1, 2, 0, 3}))
                .hasMessageContaining("T2 must be");
        assertThatThrownBy(() -> SignalDictionary.of(selective(1), T1, new double[1]))
                .hasMessageContaining("4 and 1");
        assertThatThrownBy(SignalDictionary.of(selective(9), T1, T2)
                        .withB1(new double[9000])
                        .withOffResonanceHz(new double[9000])::run)
                .hasMessageContaining("in parts");
    }
}
