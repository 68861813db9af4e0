package org.spinloom.gpu.internal.kernel;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;

class ShapeTest {
    @Test
    void onlyManyCheapSpinsGetLargerBatches() {
        Shape processor = new Shape(8, 1, 128, 8192, 6L << 20, 2e9);
        assertThat(processor.forJob(1_000_000, 10_000).batchSpins()).isEqualTo(131_072);
        assertThat(processor.forJob(1_000_000, 1_000_000)).isEqualTo(processor);
        assertThat(processor.forJob(40_000, 0)).isEqualTo(processor);
        assertThat(Shape.GPU.forJob(100_000_000, 1)).isEqualTo(Shape.GPU);
    }
}
