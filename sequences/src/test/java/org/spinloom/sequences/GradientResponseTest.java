package org.spinloom.sequences;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.sequences.GradientResponse.Tap;

class GradientResponseTest {
    private static final double RAMP = 2e-4;
    private static final double PEAK = 8e5;

    /** Two trapezoids of opposite sign in blocks of their own, and a pause, all sampled. */
    private static final Sequence BIPOLAR = Sequence.of(
            lobe(PEAK), lobe(-PEAK), Block.builder().adc(Adc.of(50, 1e-4)).build());

    private static Block lobe(double peak) {
        return Block.builder()
                .gradient(Axis.X, Trapezoid.of(peak, RAMP, 6e-4))
                .adc(Adc.of(100, 1e-5))
                .build();
    }

    /** Adds up what a function makes of each change of slope, given the time since. */
    private static double overCorners(double t, DoubleUnaryOperator ofARamp) {
        double[] corners = {0, 2e-4, 8e-4, 1e-3, 1.2e-3, 1.8e-3, 2e-3};
        double[] bends = {1, -1, -1, 0, 1, 1, -1};
        return IntStream.range(0, corners.length)
                .mapToDouble(i -> t > corners[i] ? bends[i] * PEAK / RAMP * ofARamp.applyAsDouble(t - corners[i]) : 0)
                .sum();
    }

    private static double nominalK(double t) {
        return overCorners(t, u -> u * u / 2);
    }

    private static void assertK(GradientResponse response, Axis axis, DoubleUnaryOperator expected) {
        KSpace k = KSpace.played(BIPOLAR, 64e6, response);
        for (int sample = 0; sample < k.samples(); sample++) {
            assertThat(k.perMetre(axis, sample))
                    .as("sample %d", sample)
                    .isCloseTo(expected.applyAsDouble(k.seconds(sample)), within(1e-6));
        }
    }

    @ParameterizedTest
    @ValueSource(doubles = {4.3e-6, -2e-5, 1e-3, -1e-3})
    void aDelayShiftsTheGradientAcrossBlocksButNothingIsPlayedBeforeTheStart(double delay) {
        assertK(
                GradientResponse.ideal().withDelaysSeconds(delay, 0, 0),
                Axis.X,
                t -> nominalK(t - delay) - nominalK(-delay));
    }

    @Test
    void anImpulseResponseIsASumOfDelays() {
        List<Tap> taps = List.of(new Tap(1.5e-3, 0.05, 0, 0), new Tap(0, 0.7, 1, 1), new Tap(-1e-5, 0.25, 0, 0));

        assertK(
                GradientResponse.ideal().withImpulseResponse(taps),
                Axis.X,
                t -> taps.stream()
                        .mapToDouble(tap -> tap.x() * (nominalK(t - tap.seconds()) - nominalK(-tap.seconds())))
                        .sum());
    }

    @ParameterizedTest
    @ValueSource(doubles = {1e-7, 5e-6, 2e-4, 0.03, 10})
    void anEddyCurrentFollowsTheDelayedGradientOntoAnotherAxis(double tau) {
        GradientResponse response =
                GradientResponse.ideal().withDelaysSeconds(3e-6, 0, 0).withEddyCurrent(Axis.X, Axis.Y, 0.02, tau);

        assertK(response, Axis.Y, t -> -0.02 * overCorners(t - 3e-6, u -> tau * (u + tau * Math.expm1(-u / tau))));
    }

    @Test
    void responsesThatCannotBeAreRefused() {
        assertThatThrownBy(() -> GradientResponse.ideal().withEddyCurrent(Axis.X, Axis.X, 0.01, 0))
                .hasMessageContaining("time constant");
        assertThatThrownBy(() -> GradientResponse.ideal().withDelaysSeconds(4, 0, 0))
                .hasMessageContaining("delay in seconds is 4");
        assertThatThrownBy(() -> GradientResponse.ideal().withImpulseResponse(List.of(new Tap(0, 1, 1e5, 1))))
                .hasMessageContaining("weights on y add up to 100000");
    }

    @Test
    void theWorstTenSecondsHoldTheBurst() {
        Block pulse = Block.builder().rf(RfPulse.block(2 * Math.PI * 100, 1)).build();
        RfPower power =
                RfPower.of(Sequence.of(pulse, Block.delay(20), pulse, Block.delay(8.5), pulse, Block.delay(18.5)));

        assertThat(power.rmsHz()).isCloseTo(100 * Math.sqrt(3.0 / 50), within(1e-9));
        assertThat(power.worstRmsHz(10)).isCloseTo(100 * Math.sqrt(1.5 / 10), within(1e-9));
        assertThat(power.worstRmsHz(60)).isEqualTo(power.rmsHz());
    }
}
