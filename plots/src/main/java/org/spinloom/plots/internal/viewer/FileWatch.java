package org.spinloom.plots.internal.viewer;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import javax.swing.SwingUtilities;

/** Tells when an opened file has changed and then stayed the same for a moment. It polls, which works on network drives too. */
final class FileWatch implements AutoCloseable {
    private static final long EVERY_MILLIS = 400;

    /** A file's state when it was last reported, and at the last look. */
    private record Seen(String reported, String latest) {}

    private final Map<Path, Seen> files = new ConcurrentHashMap<>();
    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("spinloom-watch").daemon().factory());
    private final Future<?> polling;

    FileWatch(Consumer<Path> changed) {
        polling = clock.scheduleWithFixedDelay(
                () -> files.forEach((file, seen) -> {
                    String now = state(file);
                    boolean settled = now.equals(seen.latest) && !now.equals(seen.reported) && !now.isEmpty();
                    files.put(file, new Seen(settled ? now : seen.reported, now));
                    if (settled) {
                        SwingUtilities.invokeLater(() -> changed.accept(file));
                    }
                }),
                EVERY_MILLIS,
                EVERY_MILLIS,
                TimeUnit.MILLISECONDS);
    }

    /** Call it before reading the file, so that a change during the reading is seen. */
    void watch(Path file) {
        String now = state(file);
        files.put(file, new Seen(now, now));
    }

    private static String state(Path file) {
        try {
            BasicFileAttributes attributes = Files.readAttributes(file, BasicFileAttributes.class);
            return attributes.lastModifiedTime() + " " + attributes.size();
        } catch (IOException _) {
            return "";
        }
    }

    @Override
    public void close() {
        polling.cancel(false);
        clock.shutdown();
    }
}
