package org.spinloom.sequences;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.Arrays;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.spinloom.sequences.internal.RfWaveform;

class RfShapeTest {
    private static RfShape flat(String times) {
        double[] values =
                Arrays.stream(times.split(" ")).mapToDouble(Double::parseDouble).toArray();
        double[] ones = new double[values.length];
        Arrays.fill(ones, 1);
        return RfShape.atTimes(Shape.of(ones), Shape.of(new double[values.length]), Shape.of(values), 1);
    }

    @ParameterizedTest
    @CsvSource({
        "0 100, LINEAR, 1, 100",
        "0 10 10 40, LINEAR, 1, 40",
        "5 15 25, HELD, 1, 30",
        "2.6 7.8 13, HELD, 1, 15.6",
        "1 2 3, HELD, 1, 3",
        "10 20, LINEAR, 1, 10",
        "0.5 1.5 0.5 1.5 0.5 1.5, HELD, 3, 2"
    })
    void timesDecideHowThePulseIsPlayed(String times, RfShape.Interpolation interpolation, int channels, double area) {
        RfShape shape = flat(times);
        assertThat(shape.interpolation()).isEqualTo(interpolation);
        assertThat(shape.channels()).isEqualTo(channels);
        assertThat(new RfWaveform(shape, channels - 1).absoluteArea()).isCloseTo(area, within(1e-12));
    }

    @ParameterizedTest
    @ValueSource(strings = {"0 5 3", "-1 2", "1 2 3 1 2 4"})
    void timesThatRunBackwardsAreRefused(String times) {
        assertThatIllegalArgumentException().isThrownBy(() -> flat(times));
    }
}
