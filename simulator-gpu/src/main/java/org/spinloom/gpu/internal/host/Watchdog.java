package org.spinloom.gpu.internal.host;

import java.io.IOException;
import java.io.InputStream;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Keeps the tail of a worker's output, and kills the worker when it passes a deadline or a limit, or is cancelled. */
final class Watchdog {
    private static final int TAIL_CHARS = 6000;
    private static final long MAX_OUTPUT_BYTES = 32L << 20;
    private static final Duration IDLE = Duration.ofMinutes(10);

    /** Why the worker was killed. */
    record Verdict(
            WorkerFailure.Kind kind,
            String reason,
            @Nullable RuntimeException cancellation) {}

    private static final long TICK_MILLIS = 50;

    /** Time is counted in ticks, so that a suspended host does not wake to an expired deadline. */
    private record Watch(AtomicLong ticks, Duration allowed, Runnable poll) {}

    private final Process process;
    private final long memoryBytes;
    private final StringBuilder tail = new StringBuilder();
    private final Thread drain;
    private long printed;
    private volatile Watch watch = new Watch(new AtomicLong(), IDLE, () -> {});
    private volatile @Nullable Verdict verdict;

    /** Runs {@code cleanUp} once the process has ended. */
    Watchdog(Process process, long memoryBytes, Runnable cleanUp) {
        this.process = process;
        this.memoryBytes = memoryBytes;
        drain = Thread.ofPlatform().name("spinloom-worker-output").daemon().start(this::drain);
        Thread.ofPlatform().name("spinloom-watchdog").daemon().start(() -> {
            patrol();
            cleanUp.run();
        });
    }

    /** Starts a deadline anew; {@code poll} throws if the caller wants to stop. */
    void allow(Duration time, Runnable poll) {
        watch = new Watch(new AtomicLong(), time, poll);
    }

    synchronized void rest() {
        allow(IDLE, () -> {});
        tail.setLength(0);
        printed = 0;
    }

    private void patrol() {
        try {
            while (!process.waitFor(TICK_MILLIS, TimeUnit.MILLISECONDS)) {
                Watch current = watch;
                try {
                    current.poll.run();
                } catch (RuntimeException e) {
                    kill(new Verdict(WorkerFailure.Kind.GONE, "was cancelled", e));
                }
                if (current.ticks.incrementAndGet() * TICK_MILLIS > current.allowed.toMillis()) {
                    kill(new Verdict(
                            WorkerFailure.Kind.HUNG,
                            "gave no answer within " + current.allowed.toSeconds() + " s",
                            null));
                } else if (residentBytes() > memoryBytes) {
                    kill(new Verdict(
                            WorkerFailure.Kind.CRASHED, "took more than " + (memoryBytes >> 20) + " MB", null));
                }
            }
        } catch (InterruptedException _) {
            process.destroyForcibly();
        }
    }

    private long residentBytes() {
        try {
            return Files.readAllLines(Path.of("/proc", Long.toString(process.pid()), "status")).stream()
                    .filter(line -> line.startsWith("VmRSS:"))
                    .mapToLong(line -> Long.parseLong(line.replaceAll("\\D", "")) << 10)
                    .sum();
        } catch (IOException _) {
            return 0;
        }
    }

    private void drain() {
        byte[] bytes = new byte[8192];
        try (InputStream in = process.getInputStream()) {
            for (int n = in.read(bytes); n >= 0; n = in.read(bytes)) {
                keep(new String(bytes, 0, n, StandardCharsets.UTF_8));
            }
        } catch (IOException _) {
            // Killing the process closes the stream.
        }
    }

    private synchronized void keep(String text) {
        tail.append(text);
        tail.delete(0, Math.max(0, tail.length() - TAIL_CHARS));
        printed += text.length();
        if (printed > MAX_OUTPUT_BYTES) {
            kill(new Verdict(
                    WorkerFailure.Kind.CRASHED, "printed more than " + (MAX_OUTPUT_BYTES >> 20) + " MB", null));
        }
    }

    private void kill(Verdict why) {
        if (verdict == null) {
            verdict = why;
        }
        kill();
    }

    /** Kills the worker, and any compiler that its driver has started. Its output can still be read. */
    void kill() {
        process.descendants().forEach(ProcessHandle::destroyForcibly);
        process.toHandle().destroyForcibly();
    }

    @Nullable
    Verdict verdict() {
        return verdict;
    }

    /** Returns the end of what a dead worker printed since its last request. */
    String lastWords() {
        try {
            drain.join(1000);
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
        }
        synchronized (this) {
            return tail.toString().strip();
        }
    }
}
