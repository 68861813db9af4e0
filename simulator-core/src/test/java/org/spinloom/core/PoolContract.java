package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Offsets;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/** What every back end must do with pools that exchange. The expected values are closed forms. */
public abstract class PoolContract {
    private static final double TAU = 2 * Math.PI;
    private static final double T1 = 1.1;
    private static final double T2 = 0.08;
    private static final Pools WATER = Pools.water(T1, T2);
    private static final Block EXCITE =
            Block.builder().rf(RfPulse.block(Math.PI / 2, 1e-9)).build();
    private static final Block READ = Block.builder().adc(Adc.of(100, 2e-4)).build();

    /** Returns the name of the back end under test. */
    protected abstract String backend();

    private Simulation of(Pools pools, Block... blocks) {
        return Simulation.of(Sequence.of(blocks), Phantom.builder(1).build().withPools(pools))
                .on(backend());
    }

    /** Compares each sample of {@link #READ} with i·Σ size·exp(−rate·t − 2πi·hz·t), for lines given as size, rate and hz. */
    private static void assertLines(Signal signal, double allowed, double[]... lines) {
        for (int sample = 0; sample < signal.samples(); sample++) {
            double t = (sample + 0.5) * 2e-4;
            double[] expected = new double[2];
            for (double[] line : lines) {
                expected[0] += line[0] * Math.exp(-line[1] * t) * Math.sin(TAU * line[2] * t);
                expected[1] += line[0] * Math.exp(-line[1] * t) * Math.cos(TAU * line[2] * t);
            }
            assertThat(new double[] {signal.re(0, sample), signal.im(0, sample)})
                    .as("sample %d", sample)
                    .containsExactly(expected, within(allowed));
        }
    }

    private static Pool second(double hz, double rate) {
        return Pool.of("second", 0.25, 0.4, 0.02).withShiftHz(hz).withExchangeRate(rate);
    }

    @Test
    void poolsThatDoNotExchangeAreSeparateSpins() {
        Sequence scan = Protocol.bssfp()
                .with(Setting.MATRIX, 8)
                .with(Setting.DUMMIES, 20)
                .build();
        Phantom water = Phantom.builder(1)
                .set(SpinProperty.X_METRES, 0.02)
                .set(SpinProperty.Z_METRES, 0.001)
                .build()
                .withPools(WATER)
                .withoutPools();
        Phantom other = water.withPools(Pools.water(0.4, 0.02))
                .withoutPools()
                .with(SpinProperty.DENSITY, _ -> 0.25)
                .with(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, _ -> TAU * -220);
        Signal separate =
                Simulation.of(scan, water.plus(other)).on("reference").run().signal();

        assertThat(Simulation.of(scan, water.withPools(WATER.with(second(-220, 0))))
                        .on(backend())
                        .run()
                        .signal()
                        .relativeError(separate))
                .isLessThan(1e-4);
    }

    @Test
    void slowExchangeBroadensEachLineByTheRateThatLeavesIt() {
        // What is left out is of the order of k·f/Δω = 1e-4.
        Signal signal = of(WATER.with(second(2000, 5)), EXCITE, READ).run().signal();

        assertLines(signal, 5e-4, new double[] {1, 1 / T2 + 5 * 0.25, 0}, new double[] {0.25, 1 / 0.02 + 5, 2000});
    }

    @Test
    void fastExchangeGivesOneLineAtTheMeanFrequencyAndRate() {
        double rate = 1e7;
        double broadening = 0.2 * 0.8 * Math.pow(TAU * 300, 2) / (rate * 1.25);

        Signal signal = of(WATER.with(second(300, rate)), EXCITE, READ).run().signal();

        assertLines(signal, 5e-5, new double[] {1.25, 0.8 / T2 + 0.2 / 0.02 + broadening, 0.2 * 300});
    }

    /** Henkelman et al. 1993, doi:10.1002/mrm.1910290607. */
    @ParameterizedTest
    @ValueSource(doubles = {1500, -20_000})
    @Tag("slow")
    void aLongPulseLeadsToTheSteadyStateOfTwoPools(double offsetHz) {
        double omega = TAU * 150;
        double delta = TAU * offsetHz;
        double size = 0.15;
        double k = 25;
        double onWater = omega * omega * T2 / (1 + Math.pow(delta * T2, 2));
        double onBound = omega * omega * 1e-5 * Math.sqrt(Math.PI / 2) * Math.exp(-Math.pow(delta * 1e-5, 2) / 2);
        double ofBound = 1 / 0.9 + onBound + k;
        double expected = (ofBound / T1 + k * size / 0.9) / ((1 / T1 + onWater + k * size) * ofBound - k * k * size);
        Pools pools =
                WATER.with(Pool.of("bound", size, 0.9, 1e-5).withExchangeRate(k).semiSolid(LineShape.GAUSSIAN));
        Block pulse = Block.builder()
                .rf(RfPulse.block(omega * 12, 12).withOffsets(Offsets.of(offsetHz, 0)))
                .build();
        Sequence sequence =
                Sequence.of(pulse, Block.builder().adc(Adc.of(1, 1e-3)).build());

        assertThat(ZSpectrum.of(sequence, pools, MrScanner.standard())
                        .on(backend())
                        .run()
                        .mz(0))
                .isCloseTo(expected, within(2e-5));
        assertThat(of(pools, pulse)
                        .keepingFinalState()
                        .run()
                        .finalState()
                        .pool(0)
                        .mz(0))
                .isCloseTo(expected, within(2e-5));
    }

    @Test
    void pyruvateTurnsIntoLactate() {
        Pools pools = Pools.of(Pool.of("pyruvate", 1, 30, 0.5).startingAt(1e4))
                .with(Pool.of("lactate", 0, 25, 0.3).withShiftPpm(12))
                .withOneWayRate("pyruvate", "lactate", 0.05);
        double lost = 1 / 30.0 + 0.05;
        double thermal = 1 / 30.0 / lost;
        double lactate = 0.05
                * ((1e4 - thermal) * (Math.exp(-lost * 20) - Math.exp(-20 / 25.0)) / (1 / 25.0 - lost)
                        + thermal * 25 * (1 - Math.exp(-20 / 25.0)));

        Magnetisation end = of(pools, Block.delay(20)).keepingFinalState().run().finalState();

        assertThat(end.pool(0).mz(0))
                .isCloseTo(thermal + (1e4 - thermal) * Math.exp(-lost * 20), withinPercentage(1e-3));
        assertThat(end.pool(1).mz(0)).isCloseTo(lactate, withinPercentage(1e-3));
    }
}
