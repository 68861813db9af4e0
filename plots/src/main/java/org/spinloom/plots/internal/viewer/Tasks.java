package org.spinloom.plots.internal.viewer;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.NoSuchFileException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.BackendException;

/** Runs slow work off the event thread, and hands its outcome back to it. A newer task with the same key replaces an older. */
final class Tasks implements AutoCloseable {
    /** A task's line to the event thread. */
    private static final class Ticket {
        volatile boolean dropped;

        @Nullable
        Future<?> future;
    }

    private final ExecutorService pool = Executors.newCachedThreadPool(
            Thread.ofPlatform().name("spinloom-viewer-", 1).daemon().factory());
    private final Map<Object, Ticket> running = new HashMap<>();
    private final Map<Object, Runnable> waiting = new HashMap<>();
    private final Consumer<String> complain;

    Tasks(Consumer<String> complain) {
        this.complain = complain;
    }

    <T> void run(Object key, Callable<T> work, Consumer<T> done) {
        run(key, work, done, complain);
    }

    /** Only one task of a key runs at a time, and only the newest waits, so a dragged slider piles nothing up. */
    <T> void run(Object key, Callable<T> work, Consumer<T> done, Consumer<String> failed) {
        if (running.containsKey(key)) {
            waiting.put(key, () -> run(key, work, done, failed));
            return;
        }
        if (pool.isShutdown()) {
            return;
        }
        Ticket ticket = new Ticket();
        running.put(key, ticket);
        ticket.future = pool.submit(() -> {
            Runnable outcome;
            try {
                T value = work.call();
                outcome = () -> done.accept(value);
            } catch (Exception | OutOfMemoryError | LinkageError e) {
                outcome = () -> failed.accept(explain(e));
            }
            Runnable report = outcome;
            SwingUtilities.invokeLater(() -> finish(key, ticket, report));
        });
    }

    private void finish(Object key, Ticket ticket, Runnable report) {
        if (!ticket.dropped) {
            running.remove(key);
            Runnable next = waiting.remove(key);
            if (next != null) {
                next.run();
            }
            report.run();
        }
    }

    /** Interrupts a task, and drops its outcome. */
    void cancel(Object key) {
        waiting.remove(key);
        Ticket ticket = running.remove(key);
        if (ticket != null) {
            ticket.dropped = true;
            Objects.requireNonNull(ticket.future).cancel(true);
        }
    }

    static String explain(Throwable e) {
        return switch (e) {
            case UncheckedIOException wrapped when wrapped.getCause() != null -> explain(wrapped.getCause());
            case NoSuchFileException missing -> missing.getFile() + ": no such file";
            case AccessDeniedException denied -> denied.getFile() + ": permission denied";
            case OutOfMemoryError _ ->
                "This needs more memory than Java may use. Remove some runs, or allow more with SPINLOOM_JAVA_OPTS=-Xmx32g.";
            case IOException _, IllegalArgumentException _, BackendException _ -> String.valueOf(e.getMessage());
            default -> "Internal error, please report it: " + e;
        };
    }

    @Override
    public void close() {
        List.copyOf(running.keySet()).forEach(this::cancel);
        pool.shutdownNow();
    }
}
