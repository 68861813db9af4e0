package org.spinloom.motion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import java.util.stream.DoubleStream;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.DoubleRange;
import org.junit.jupiter.api.Test;

class TimeCurveTest {
    private static double[] at(TimeCurve curve, double... times) {
        return DoubleStream.of(times).map(curve::unitTime).toArray();
    }

    @Test
    void aRangeIsClampedAtBothEnds() {
        assertThat(at(TimeCurve.range(1, 4), 0, 1, 2, 3, 4, 5))
                .containsExactly(new double[] {0, 0, 1 / 3.0, 2 / 3.0, 1, 1}, within(1e-15));
    }

    @Test
    void aRangeOfZeroLengthIsOneFromItsTimeOn() {
        assertThat(at(TimeCurve.range(2, 2), Math.nextDown(2.0), 2, 3)).containsExactly(0, 1, 1);
    }

    @Test
    void aPeriodicCurveAlsoRepeatsBeforeItsStart() {
        assertThat(at(TimeCurve.periodic(2, 0.25), -1.5, -0.75, 0, 0.25, 0.5, 1.25, 2, 200.5))
                .containsExactly(new double[] {1, 0.5, 0, 0.5, 1, 0.5, 0, 1}, within(1e-12));
    }

    @Test
    void fullAsymmetryIsASawtooth() {
        assertThat(at(TimeCurve.periodic(1, 1), 0, 0.75, 1, 1.25)).containsExactly(0, 0.75, 0, 0.25);
        assertThat(at(TimeCurve.periodic(1, 0), 0, 0.75, 1, 1.25)).containsExactly(1, 0.25, 1, 0.75);
    }

    @Test
    void periodsStretchCopiesLaidEndToEnd() {
        TimeCurve curve = TimeCurve.range(1, 2).withPeriods(1, 0.5, 2);
        assertThat(at(curve, 0, 1.5, 2, 2.25, 3.5, 4.5, 9)).containsExactly(0, 0.5, 0, 0.5, 0.5, 1, 1);
        assertThat(at(curve.repeating(), 0, 4.5, 5)).containsExactly(0.5, 0, 0.5);
    }

    @Property(seed = "1")
    void aCurveIsASumOfClampedRanges(@ForAll @DoubleRange(min = -1, max = 6) double t) {
        double[] knots = {0, 1, 1, 2.5, 4};
        double[] values = {0.2, 1, -0.5, 1.5, 0};
        double sum = values[0];
        for (int i = 1; i < knots.length; i++) {
            sum += (values[i] - values[i - 1])
                    * TimeCurve.range(knots[i - 1], knots[i]).unitTime(t);
        }
        assertThat(TimeCurve.of(knots, values).unitTime(t)).isCloseTo(sum, within(1e-14));
    }

    @Test
    void impossibleCurvesAreRefused() {
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TimeCurve.range(2, 1))
                .withMessageContaining("decrease");
        assertThatIllegalArgumentException().isThrownBy(() -> TimeCurve.range(0, Double.NaN));
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TimeCurve.range(1, 1).repeating());
        assertThatIllegalArgumentException()
                .isThrownBy(() -> TimeCurve.range(0, 1).withPeriods(1, 0));
        assertThatIllegalArgumentException().isThrownBy(() -> TimeCurve.periodic(-1, 0.5));
        assertThatIllegalArgumentException().isThrownBy(() -> TimeCurve.periodic(1, 1.5));
        assertThatIllegalArgumentException().isThrownBy(() -> TimeCurve.of(new double[3], new double[2]));
    }
}
