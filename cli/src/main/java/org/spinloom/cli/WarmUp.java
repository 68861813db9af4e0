package org.spinloom.cli;

import org.spinloom.core.Phantom;
import org.spinloom.core.Simulation;
import org.spinloom.sequences.Adc;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;

/** A tiny run on another thread, so that Java links and compiles the kernels while the real inputs are being read. */
final class WarmUp {
    private WarmUp() {}

    static void start() {
        Thread.ofPlatform().name("spinloom-warm-up").daemon().start(() -> {
            Block pulse = Block.builder().rf(RfPulse.block(1, 1e-4)).build();
            Block read = Block.builder().adc(Adc.of(32, 1e-5)).build();
            Simulation.of(
                            Sequence.of(pulse, read, read, read, read),
                            Phantom.builder(128).build())
                    .on("cpu")
                    .withThreads(1)
                    .run();
        });
    }
}
