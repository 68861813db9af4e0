package org.spinloom.cli;

import java.util.function.Consumer;
import java.util.function.DoubleConsumer;
import java.util.function.DoubleSupplier;

/** Says once, a few seconds after its start, how long a run will take if that is over a minute. It goes by the pace of the progress. */
final class LongRunNotice implements DoubleConsumer {
    private static final double LONG_SECONDS = 60;

    /** Java is still compiling its kernels at first. */
    private static final double WARMING_SECONDS = 1.5;

    private static final double MEASURED_SECONDS = 2;

    private final DoubleSupplier clockSeconds;
    private final Consumer<String> listener;
    private final double start;
    private double firstReport = Double.NaN;
    private double paceFrom = Double.NaN;
    private double shareThen;
    private boolean said;

    LongRunNotice(DoubleSupplier clockSeconds, Consumer<String> listener) {
        this.clockSeconds = clockSeconds;
        this.listener = listener;
        start = clockSeconds.getAsDouble();
    }

    @Override
    public void accept(double share) {
        double now = clockSeconds.getAsDouble() - start;
        firstReport = Double.isNaN(firstReport) ? now : firstReport;
        if (Double.isNaN(paceFrom) || paceFrom < firstReport + WARMING_SECONDS) {
            paceFrom = now;
            shareThen = share;
        } else if (!said && now >= paceFrom + MEASURED_SECONDS && share > shareThen && share < 1) {
            double total = now + (1 - share) * (now - paceFrom) / (share - shareThen);
            said = total > LONG_SECONDS;
            if (said) {
                listener.accept("this run will take about " + words(total));
            }
        }
    }

    private static String words(double seconds) {
        return seconds < 100
                ? Math.round(seconds / 10) * 10 + " seconds"
                : seconds < 6000 ? Math.round(seconds / 60) + " minutes" : Math.round(seconds / 3600) + " hours";
    }
}
