package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

class SpoilerGuardTest {
    private static final double T1 = 0.833;
    private static final double T2 = 0.083;
    static final Protocol GRE = Protocol.gre()
            .with(Setting.MATRIX, 16)
            .with(Setting.TR_SECONDS, 0.01)
            .with(Setting.DUMMIES, 600);

    /** A square of 16 × 16 voxels that fills the field of view, so that k = 0 holds all of its true signal. */
    static Phantom square() {
        int[][] labels = new int[16][16];
        Stream.of(labels).forEach(row -> Arrays.fill(row, 1));
        return Phantoms.fromLabels(
                new int[][][] {labels}, 0.015, 0.015, 0.015, Map.of(1, Tissue.of(1.0 / 256, T1, T2)));
    }

    /** The extended phase graph of an RF-spoiled train, with F(k) at index k + orders. Returns |F(0)| after the last pulse. */
    static double phaseGraph(double flip, double tr, int pulses) {
        int orders = 200;
        double[][] f = new double[2][2 * orders + 1];
        double[][] z = new double[2][2 * orders + 1];
        z[0][orders] = 1;
        for (int pulse = 0; ; pulse++) {
            double phase = Math.toRadians(117.0 * pulse * (pulse + 1) / 2);
            double[][] nextF = new double[2][2 * orders + 2];
            double[][] nextZ = new double[2][2 * orders + 1];
            for (int k = 0; k <= 2 * orders; k++) {
                // In the pulse's frame: a = F(k), and b = conj F(−k).
                double[] a = turned(f[0][k], f[1][k], -phase);
                double[] b = turned(f[0][2 * orders - k], -f[1][2 * orders - k], phase);
                double cos = Math.cos(flip);
                double sin = Math.sin(flip);
                double[] after = turned(
                        (1 + cos) / 2 * a[0] + (1 - cos) / 2 * b[0] + sin * z[1][k],
                        (1 + cos) / 2 * a[1] + (1 - cos) / 2 * b[1] - sin * z[0][k],
                        phase);
                if (pulse + 1 == pulses && k == orders) {
                    return Math.hypot(after[0], after[1]);
                }
                nextF[0][k + 1] = after[0] * Math.exp(-tr / T2);
                nextF[1][k + 1] = after[1] * Math.exp(-tr / T2);
                nextZ[0][k] = (cos * z[0][k] + sin * (a[1] - b[1]) / 2) * Math.exp(-tr / T1);
                nextZ[1][k] = (cos * z[1][k] - sin * (a[0] - b[0]) / 2) * Math.exp(-tr / T1);
            }
            nextZ[0][orders] += 1 - Math.exp(-tr / T1);
            f = nextF;
            z = nextZ;
        }
    }

    private static double[] turned(double re, double im, double radians) {
        return new double[] {
            re * Math.cos(radians) - im * Math.sin(radians), re * Math.sin(radians) + im * Math.cos(radians)
        };
    }

    @ParameterizedTest
    @ValueSource(doubles = {10, 45})
    void aCoarseGridWarnsAndTheAdvisedOneMatchesThePhaseGraph(double degrees) {
        // A thick slice excites the whole voxel alike.
        Sequence sequence = GRE.with(Setting.FLIP_RADIANS, Math.toRadians(degrees))
                .with(Setting.THICKNESS_METRES, 0.3)
                .build();
        double expected = phaseGraph(Math.toRadians(degrees), 0.01, 609) * Math.exp(-0.005 / T2);
        Simulation coarse = Simulation.of(sequence, square());
        int advised = coarse.advisedSpinsPerVoxel().orElseThrow();
        Result wrong = coarse.run();
        assertThat(wrong.warnings())
                .singleElement()
                .asString()
                .contains("false echoes", advised + " spins a voxel would do");
        assertThat(Math.abs(wrong.signal().magnitude(0, 8 * 16 + 8) / expected - 1))
                .isGreaterThan(0.05);

        Result right =
                Simulation.of(sequence, square().withSpinsPerVoxel(advised)).run();
        assertThat(right.warnings()).isEmpty();
        assertThat(right.signal().magnitude(0, 8 * 16 + 8)).isCloseTo(expected, withinPercentage(2));
    }

    @Test
    void scansThatLeaveNoCoherenceOrDoNotSpoilAreLeftAlone() {
        for (Protocol protocol : List.of(
                Protocol.bssfp(),
                Protocol.tse(),
                Protocol.inversionRecovery(),
                Protocol.epi(),
                GRE.with(Setting.TR_SECONDS, 1))) {
            assertThat(Simulation.of(protocol.build(), square()).advisedSpinsPerVoxel())
                    .as(protocol.name())
                    .isEmpty();
        }
    }

    @Test
    void theAdviceSurvivesPlacingCuttingAndCopyingThePhantom() {
        Function<Phantom, OptionalInt> advice =
                phantom -> Simulation.of(GRE.build(), phantom).advisedSpinsPerVoxel();
        Phantom few = square().withSpinsPerVoxel(4);
        Phantom.Builder copy = Phantom.builder(few.spins());
        Stream.of(SpinProperty.values()).forEach(property -> copy.set(property, few.values(property)));
        assertThat(Stream.of(few.shifted(0.1, 0, 0), few.where(spin -> spin > 10), copy.build(), few.plus(few))
                        .map(advice))
                .containsOnly(OptionalInt.of(advice.apply(square()).orElseThrow()));
        Phantom turned = square().rotated(Axis.Z, 0.1);
        assertThat(advice.apply(turned.withSpinsPerVoxel(advice.apply(turned).orElseThrow())))
                .isEmpty();
    }
}
