package org.spinloom.core.internal.model;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/** A run's line to its caller: progress and warnings go out, cancellation comes in. Thread-safe. */
public final class Monitor {
    private static final double REPORT_EVERY = 0.002;
    private static final long REPORT_NANOS = 1_000_000_000;

    private final DoubleConsumer listener;
    private final BooleanSupplier cancelled;
    private final Thread caller = Thread.currentThread();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final Set<String> notes = new LinkedHashSet<>();
    private final @Nullable Monitor whole;
    private final double scale;
    private volatile boolean abandoned;
    private double done;
    private double reported;
    private long reportedNanos = System.nanoTime();
    private double rounding;
    private double error;

    public Monitor(DoubleConsumer listener, BooleanSupplier cancelled) {
        this(listener, cancelled, null, 1);
    }

    private Monitor(DoubleConsumer listener, BooleanSupplier cancelled, @Nullable Monitor whole, double scale) {
        this.listener = listener;
        this.cancelled = cancelled;
        this.whole = whole;
        this.scale = scale;
    }

    /** Returns the monitor of a task that is a share of this one's. Its own progress runs from 0 to 1. */
    public Monitor part(double share) {
        return new Monitor(_ -> {}, this::isStopped, this, share);
    }

    private boolean isStopped() {
        return abandoned || caller.isInterrupted() || cancelled.getAsBoolean();
    }

    /** Throws if the run should stop. */
    public void poll() {
        if (isStopped()) {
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
        if (whole != null) {
            whole.advance(scale * share);
            return;
        }
        synchronized (this) {
            done += share;
            long now = System.nanoTime();
            if ((done >= reported + REPORT_EVERY || (done > reported && now - reportedNanos > REPORT_NANOS))
                    && done < 1) {
                reportedNanos = now;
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
        if (whole != null) {
            whole.warn(warning);
        }
    }

    public synchronized List<String> warnings() {
        return List.copyOf(warnings);
    }

    public synchronized void note(String note) {
        notes.add(note);
        if (whole != null) {
            whole.note(note);
        }
    }

    public synchronized List<String> notes() {
        return List.copyOf(notes);
    }

    /** Notes an estimate of the relative error that float32 causes. */
    public synchronized void estimateRounding(double relative) {
        rounding = Math.max(rounding, relative);
        if (whole != null) {
            whole.estimateRounding(relative);
        }
    }

    public synchronized double rounding() {
        return rounding;
    }

    /** Notes an estimate of the relative error that steps and rounding cause together. */
    public synchronized void estimateError(double relative) {
        error = Math.max(error, relative);
        if (whole != null) {
            whole.estimateError(relative);
        }
    }

    public synchronized double error() {
        return error;
    }

    /** Returns a monitor that reports nothing, and stops when this one does. */
    public Monitor quiet() {
        return new Monitor(_ -> {}, this::isStopped);
    }
}
