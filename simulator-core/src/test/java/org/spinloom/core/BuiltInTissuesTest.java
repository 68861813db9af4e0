package org.spinloom.core;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.spinloom.core.internal.phantom.Anatomies;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;

class BuiltInTissuesTest {
    private static final Sequence DECAY = Sequence.of(
            Block.builder().rf(RfPulse.block(Math.PI / 2, 1e-6)).build(),
            Block.builder().adc(Adc.of(10, 1e-3)).build());
    private static final Phantom HEAD = Phantoms.brain2d(0.004);

    @Test
    void t1FollowsTheFieldOnRequestAndANoteSaysSoOtherwise() {
        MrScanner scanner = MrScanner.ofTesla(3);
        Phantom followed = Phantoms.relaxingAt(HEAD, scanner);
        double white = Anatomies.WHITE_MATTER.get(SpinProperty.T1_SECONDS);
        int spin = IntStream.range(0, HEAD.spins())
                .filter(each -> HEAD.get(SpinProperty.T1_SECONDS, each) == white)
                .findFirst()
                .orElseThrow();
        assertThat(followed.get(SpinProperty.T1_SECONDS, spin) / white).isCloseTo(1.303, within(1e-3));
        assertThat(Simulation.of(DECAY, HEAD).withScanner(scanner).run().notes())
                .anyMatch(note -> note.contains("1.5 T"));
        assertThat(Simulation.of(DECAY, followed).withScanner(scanner).run().notes())
                .noneMatch(note -> note.contains("1.5 T"));
        assertThat(Simulation.of(DECAY, HEAD).run().notes()).noneMatch(note -> note.contains("1.5 T"));
        assertThatThrownBy(() -> Phantoms.relaxingAt(followed, scanner))
                .hasMessageContaining("none of the built-in tissues");
    }

    @Test
    void fatBeatsAsItsSixPeaks() {
        Phantom fat = HEAD.where(
                spin -> HEAD.get(SpinProperty.T1_SECONDS, spin) == Anatomies.FAT.get(SpinProperty.T1_SECONDS));
        Signal one = Simulation.of(DECAY, fat).run().signal();
        Signal six = Simulation.of(DECAY, Phantoms.withSixPeakFat(fat)).run().signal();
        double[] ppm = {0.9, 1.3, 2.1, 2.75, 4.2, 5.3};
        double[] shares = {0.088, 0.7, 0.12, 0.006, 0.039, 0.047};
        for (int sample = 0; sample < 10; sample++) {
            double re = 0;
            double im = 0;
            for (int peak = 0; peak < ppm.length; peak++) {
                double phase = -2e-6
                        * Math.PI
                        * (ppm[peak] - 1.3)
                        * MrScanner.standard().larmorHz()
                        * (sample + 0.5)
                        * 1e-3;
                re += shares[peak] * Math.cos(phase);
                im += shares[peak] * Math.sin(phase);
            }
            assertThat(six.magnitude(0, sample) / one.magnitude(0, sample)).isCloseTo(Math.hypot(re, im), within(1e-3));
            assertThat(Math.sin(six.phaseRadians(0, sample) - one.phaseRadians(0, sample)))
                    .isCloseTo(im / Math.hypot(re, im), within(1e-3));
        }
    }
}
