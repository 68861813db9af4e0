package org.spinloom.core.internal.cpu;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.PrimitiveIterator;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Test;

class FmaRateTest {
    @Test
    void outlastsRoundsThatAreNotYetCompiled() {
        PrimitiveIterator.OfLong rounds = LongStream.concat(
                        LongStream.of(2_000_000_000, 2_100_000_000, 1_200_000_000),
                        LongStream.generate(() -> 5_000_000))
                .iterator();
        assertThat(FmaRate.fastest(rounds::nextLong)).isEqualTo(5_000_000);
    }
}
