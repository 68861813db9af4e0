package org.spinloom.cli;

import java.util.Optional;
import java.util.function.DoubleConsumer;
import me.tongfei.progressbar.DelegatingProgressBarConsumer;
import me.tongfei.progressbar.ProgressBar;
import me.tongfei.progressbar.ProgressBarBuilder;
import me.tongfei.progressbar.ProgressBarStyle;
import org.jspecify.annotations.Nullable;

/** A progress bar on standard error. It appears only on a terminal, and only once a run has taken a while. */
final class Progress implements DoubleConsumer, AutoCloseable {
    private static final long QUIET_NANOS = 700_000_000;
    private static final int STEPS = 1000;
    /** Java cannot tell whether standard error is a terminal, so the launcher gives its width if it is. */
    private static final int WIDTH = Math.min(100, Integer.getInteger("spinloom.columns", 0) - 1);

    private final long start = System.nanoTime();
    private final Optional<Caller> caller = Caller.current();
    private @Nullable ProgressBar bar;

    @Override
    public void accept(double share) {
        caller.ifPresent(program -> program.share = share);
        if (bar == null && share < 1 && System.nanoTime() - start > QUIET_NANOS && WIDTH > 0) {
            bar = new ProgressBarBuilder()
                    .setTaskName("Simulating")
                    .setInitialMax(STEPS)
                    .setStyle(ProgressBarStyle.ASCII)
                    .setUpdateIntervalMillis(200)
                    .setConsumer(new DelegatingProgressBarConsumer(line -> System.err.print("\r" + line), WIDTH))
                    .build();
        }
        if (bar != null) {
            bar.stepTo(Math.round(share * STEPS));
        }
    }

    @Override
    public void close() {
        if (bar != null) {
            bar.close();
            System.err.print("\r" + " ".repeat(WIDTH) + "\r");
        }
    }
}
