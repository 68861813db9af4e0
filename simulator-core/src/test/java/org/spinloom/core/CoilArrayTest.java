package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/** Arrays large enough that {@code cpu} grids their readouts. */
class CoilArrayTest {
    private static Phantom cloud(int spins, double shortestT2) {
        Random random = new Random(spins);
        return Phantom.builder(spins)
                .set(SpinProperty.X_METRES, random.doubles(spins, -0.1, 0.1).toArray())
                .set(SpinProperty.Y_METRES, random.doubles(spins, -0.1, 0.1).toArray())
                .set(
                        SpinProperty.T2_SECONDS,
                        random.doubles(spins, shortestT2, 2 * shortestT2).toArray())
                .build();
    }

    private static Simulation received(Sequence sequence, Phantom phantom, int coils, FixedTo frame) {
        return Simulation.of(sequence, phantom)
                .withScanner(MrScanner.standard().withReceiveCoils(CoilMaps.loops(coils, 0.3, 0.15), frame))
                .on("cpu");
    }

    static Simulation line(int coils, int samples, int spins, double shortestT2) {
        Sequence line = Sequence.of(
                Block.builder().rf(RfPulse.block(Math.PI / 2, 1e-5)).build(),
                Block.builder()
                        .gradient(Axis.X, Trapezoid.of(1.3e6, 0, samples * 1e-5))
                        .adc(Adc.of(samples, 1e-5))
                        .build());
        return received(line, cloud(spins, shortestT2), coils, FixedTo.SCANNER);
    }

    private static double error(Simulation simulation) {
        return simulation
                .run()
                .errorAgainst(
                        simulation.on("reference").withTolerance(1e-6).run().signal());
    }

    /** The phases span several turns a sample, and the T2 lie on both sides of the shortest that is gridded. */
    @ParameterizedTest
    @CsvSource({
        "8, 128, 1e9",
        "8, 101, 0.05",
        "9, 127, 0.0041",
        "33, 32, 0.0041",
        "17, 300, 0.004",
        "16, 128, 0.0003",
        "256, 9, 0.1"
    })
    void everyCoilGetsTheSumOfItsSpins(int coils, int samples, double shortestT2) {
        assertThat(error(line(coils, samples, 2501, shortestT2))).isLessThan(1e-5);
    }

    @ParameterizedTest
    @EnumSource
    void movingSpinsSeeTheirMapsOnEveryLine(FixedTo frame) {
        Sequence scan =
                Protocol.gre().with(Setting.MATRIX, 32).with(Setting.DUMMIES, 0).build();
        Phantom nodding = cloud(300, 0.05)
                .with(Motion.translate(0.02, 0.01, 0)
                        .during(TimeCurve.range(0.3 * scan.durationSeconds(), 0.6 * scan.durationSeconds())));
        assertThat(error(received(scan, nodding, 64, frame))).isLessThan(1e-4);
    }

    @Test
    void threadsDoNotChangeABit() {
        Simulation simulation = received(Protocol.epi().build(), cloud(9000, 0.05), 12, FixedTo.SCANNER);
        assertThat(simulation
                        .withThreads(3)
                        .run()
                        .errorAgainst(simulation.withThreads(1).run().signal()))
                .isZero();
    }
}
