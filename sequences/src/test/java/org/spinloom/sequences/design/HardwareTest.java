package org.spinloom.sequences.design;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.Gradient;
import org.spinloom.sequences.Moments;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.RfUse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;

class HardwareTest {
    private static final Hardware SCANNER = Hardware.standard();
    private static final double MILLITESLA = Hardware.HZ_PER_TESLA / 1e3;

    private static Block along(Axis axis, Gradient gradient) {
        return Block.builder().gradient(axis, gradient).build();
    }

    private static List<String> violations(Block... blocks) {
        return SCANNER.check(Sequence.of(blocks)).stream()
                .map(Violation::toString)
                .toList();
    }

    @Property(seed = "1", tries = 300)
    void aTrapezoidByAreaIsLegalAndNoShorterOneIs(@ForAll @DoubleRange(min = -5000, max = 5000) double area) {
        Trapezoid shortest = Gradients.byArea(area, SCANNER);
        assertThat(shortest.areaPerMetre()).isCloseTo(area, within(1e-9));
        assertThat(violations(along(Axis.X, shortest))).isEmpty();
        long steps = Math.round(shortest.endSeconds() / 1e-5) - 1;
        for (long ramp = 1; 2 * ramp <= steps; ramp++) {
            double amplitude = Math.abs(area) / ((double) (steps - ramp) * 1e-5);
            assertThat(amplitude > SCANNER.gradientHzPerMetre()
                            || amplitude / ((double) ramp * 1e-5) > SCANNER.slewHzPerMetreSecond())
                    .isTrue();
        }
    }

    @Test
    void eachViolationNamesItsBlockAndItsCause() {
        Block fine = Block.delay(1e-3);
        assertThat(violations(fine, along(Axis.Y, Trapezoid.of(50 * MILLITESLA, 1e-3, 0))))
                .containsExactly("block 2: the y gradient reaches 50 mT/m, above the limit of 40");
        assertThat(violations(along(Axis.Z, Trapezoid.of(20 * MILLITESLA, 1e-4, 0))))
                .containsExactly("block 1: the z gradient's slew rate reaches 200 T/m/s, above the limit of 170");
        assertThat(violations(fine, fine, Block.delay(15e-6)))
                .containsExactly("block 3: the block's duration, 15 us, is off the raster of 10 us");
        assertThat(violations(Block.builder().rf(RfPulse.block(Math.PI, 1e-4)).build()))
                .hasSize(3)
                .anyMatch(text -> text.contains("117.44 uT"))
                .anyMatch(text -> text.contains("0 us are left before the pulse"));
        assertThat(violations(
                        SCANNER.fit(Block.builder().adc(Adc.of(10, 1.05e-6).withDelaySeconds(1e-5)))))
                .containsExactly("block 1: the ADC's dwell, 1.05 us, is off the raster of 0.1 us");
    }

    @Test
    void aGradientMayCrossBlocksButNotJump() {
        Block up =
                along(Axis.X, Gradients.extended(new double[] {0, 1e-3}, new double[] {0, 20 * MILLITESLA}, SCANNER));
        Block down =
                along(Axis.X, Gradients.extended(new double[] {0, 1e-3}, new double[] {20 * MILLITESLA, 0}, SCANNER));
        assertThat(violations(up, down)).isEmpty();
        assertThat(violations(up, Block.delay(1e-3)))
                .singleElement()
                .asString()
                .startsWith("block 2: the x gradient's slew rate reaches 2000");
        assertThat(violations(up)).hasSize(1);
    }

    @Test
    void theLimitsHoldAfterARotation() {
        Trapezoid strong = Trapezoid.of(35 * MILLITESLA, 1e-3, 0);
        Block.Builder diagonal = Block.builder().gradient(Axis.X, strong).gradient(Axis.Y, strong);
        assertThat(violations(diagonal.build())).isEmpty();
        assertThat(violations(diagonal.extension(Extension.Rotation.about(Axis.Z, Math.PI / 4))
                        .build()))
                .singleElement()
                .asString()
                .contains("the y gradient reaches 49.497");
    }

    @Test
    void aPairOfLobesAroundARefocusingPulseHasStejskalAndTannersMoments() {
        double g = 1e6;
        double delta = 0.01;
        double separation = 0.03;
        Block lobe = along(Axis.X, Trapezoid.of(g, 0, delta));
        Block refocus = Block.builder()
                .rf(RfPulse.block(Math.PI, separation - delta).withUse(RfUse.REFOCUSING))
                .build();
        Sequence sequence = Sequence.of(
                along(Axis.X, Trapezoid.of(g, 1e-3, 0)),
                Block.builder().rf(RfPulse.block(1, 2e-9)).build(),
                lobe,
                refocus,
                lobe);
        Moments end = Moments.at(sequence, 64e6, sequence.durationSeconds()).getFirst();
        assertThat(end.m0PerMetre(Axis.X)).isCloseTo(0, within(1e-6));
        assertThat(end.m1SecondsPerMetre(Axis.X)).isCloseTo(g * delta * separation, withinPercentage(1e-4));
        assertThat(end.m2SquareSecondsPerMetre(Axis.X))
                .isCloseTo(g * delta * separation * (separation + delta), withinPercentage(1e-4));
        assertThat(end.bSecondsPerSquareMetre())
                .isCloseTo(Math.pow(2 * Math.PI * g * delta, 2) * (separation - delta / 3), withinPercentage(1e-4));
    }
}
