package org.spinloom.motion;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class RandomMotionTest {
    private static final RandomMotion RESTLESS = RandomMotion.during(1, 11)
            .translating(0.004, 0, 0)
            .rotating(0, 0, 0.1)
            .withMoves(5);

    @Test
    void aSeedAlwaysGivesTheSameMotion() {
        assertThat(RESTLESS.draw(3)).isEqualTo(RESTLESS.draw(3)).isNotEqualTo(RESTLESS.draw(4));
    }

    @Test
    void posesFillTheirLimitsEvenlyAndStartAtRest() {
        List<TimeCurve> curves = IntStream.range(0, 2000)
                .mapToObj(seed -> RESTLESS.draw(seed).getLast().curve())
                .toList();
        double[] ends =
                curves.stream().mapToDouble(curve -> curve.unitTime(11) / 0.004).toArray();
        assertThat(DoubleStream.of(ends).map(Math::abs).max().orElseThrow()).isBetween(0.99, 1.0);
        assertThat(DoubleStream.of(ends).average().orElseThrow()).isCloseTo(0, within(0.04));
        assertThat(DoubleStream.of(ends).map(end -> end * end).average().orElseThrow())
                .isCloseTo(1.0 / 3, within(0.02));
        assertThat(curves).allSatisfy(curve -> {
            assertThat(curve.unitTime(1)).isZero();
            assertThat(curve.knotsSeconds()).hasSize(10).isSorted();
            assertThat(curve.knotsSeconds()[9]).isLessThanOrEqualTo(11);
        });
    }

    @Test
    void anAxisWithoutALimitHasNoMotion() {
        assertThat(RESTLESS.draw(0))
                .extracting(Motion::action)
                .containsExactly(Motion.rotate(0, 0, 1).about(Point.ORIGIN), Motion.translate(1, 0, 0));
    }
}
