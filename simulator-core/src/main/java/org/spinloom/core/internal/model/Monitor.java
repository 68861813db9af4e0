package org.spinloom.core.internal.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;

/** A run's line to its caller: progress and warnings go out, cancellation comes in. Thread-safe. */
public final class Monitor {
    private static final double REPORT_EVERY = 0.002;

    private final DoubleConsumer listener;
    private final BooleanSupplier cancelled;
    private final Thread caller = Thread.currentThread();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private volatile boolean abandoned;
    private double done;
    private double reported;
    private double rounding;

    public Monitor(DoubleConsumer listener, BooleanSupplier cancelled) {
        this.listener = listener;
        this.cancelled = cancelled;
    }

    /** Throws if the run should stop. */
    public void poll() {
        if (abandoned || caller.isInterrupted() || cancelled.getAsBoolean()) {
            throw new CancellationException("the simulation was cancelled");
        }
    }

    /** Makes the other threads of a failed run stop. */
    public void abandon() {
        abandoned = true;
    }

    /** Notes that a further share of the whole run is done, and throws if the run should stop. */
    public void advance(double share) {
        poll();
        synchronized (this) {
            done += share;
            if (done >= reported + REPORT_EVERY && done < 1) {
                reported = done;
                listener.accept(done);
            }
        }
    }

    public synchronized void finish() {
        listener.accept(1);
    }

    public synchronized void warn(String warning) {
        warnings.add(warning);
    }

    public synchronized List<String> warnings() {
        return List.copyOf(warnings);
    }

    public synchronized void note(String note) {
        notes.add(note);
    }

    public synchronized List<String> notes() {
        return List.copyOf(notes);
    }

    /** Notes an estimate of the relative error that float32 causes. */
    public synchronized void estimateRounding(double error) {
        rounding = Math.max(rounding, error);
    }

    public synchronized double rounding() {
        return rounding;
    }

    /** Returns a monitor that reports nothing, and stops when this one does. */
    public Monitor quiet() {
        return new Monitor(_ -> {}, () -> abandoned || caller.isInterrupted() || cancelled.getAsBoolean());
    }
}
