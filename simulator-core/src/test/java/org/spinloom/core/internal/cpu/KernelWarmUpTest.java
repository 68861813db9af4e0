package org.spinloom.core.internal.cpu;

import static org.assertj.core.api.Assertions.assertThatCode;

import org.junit.jupiter.api.Test;

class KernelWarmUpTest {
    @Test
    void itsThreadCanCallEveryKernel() {
        assertThatCode(KernelWarmUp::run).doesNotThrowAnyException();
    }
}
