package org.spinloom.core.internal.batch;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Arrays;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.regex.Pattern;
import org.spinloom.core.internal.model.History;
import org.spinloom.core.internal.model.Monitor;

/**
 * A folder of saved tallies, which one run holds at a time. Each portion has two files that are written in turn, so one is
 * whole whenever the run is killed.
 */
final class Checkpoint implements AutoCloseable {

    private static final Pattern NAME = Pattern.compile("sum-\\d+[ab]\\.ckpt");

    /** The next save waits this many times as long as the last one took. */
    private static final int PATIENCE = 20;

    /** Closing any channel on a file drops the process's lock on it, so a second run here must not even open it. */
    private static final Set<Path> HELD = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final Path held;
    private final FileChannel lock;
    private final byte[] digest;
    private final History history;
    private final Monitor monitor;
    private final Set<Path> whole = new HashSet<>();

    private Checkpoint(Path folder, Path held, FileChannel lock, byte[] digest, History history, Monitor monitor) {
        this.folder = folder;
        this.held = held;
        this.lock = lock;
        this.digest = digest;
        this.history = history;
        this.monitor = monitor;
    }

    /** Takes the folder, or throws if it is in use or from other inputs. */
    static Checkpoint open(Path folder, byte[] digest, History history, Monitor monitor) throws IOException {
        if (Files.exists(folder) && !Files.isDirectory(folder)) {
            throw new IOException(folder + ": a checkpoint needs a folder, and this is a file");
        }
        Path held = Files.createDirectories(folder).toRealPath();
        if (!HELD.add(held)) {
            throw inUse(folder);
        }
        Checkpoint checkpoint = null;
        try {
            FileChannel lock =
                    FileChannel.open(folder.resolve("lock"), StandardOpenOption.CREATE, StandardOpenOption.WRITE);
            checkpoint = new Checkpoint(folder, held, lock, digest, history, monitor);
            checkpoint.inspect();
            return checkpoint;
        } catch (IOException | RuntimeException e) {
            if (checkpoint != null) {
                checkpoint.lock.close();
            }
            HELD.remove(held);
            throw e;
        }
    }

    private static IOException inUse(Path folder) {
        return new IOException(folder + ": another run is using this checkpoint");
    }

    private boolean isFree() {
        try {
            return lock.tryLock() != null;
        } catch (IOException _) {
            monitor.warn(folder + ": its file system has no locks, so start only one run at a time on this checkpoint");
            return true;
        }
    }

    private void inspect() throws IOException {
        if (!isFree()) {
            throw inUse(folder);
        }
        try (DirectoryStream<Path> files = Files.newDirectoryStream(
                folder, file -> NAME.matcher(file.getFileName().toString()).matches())) {
            for (Path file : files) {
                CheckpointFile.Head head = CheckpointFile.check(file).orElse(null);
                if (head == null) {
                    monitor.note(file + " was half-written or damaged, so its batches were redone");
                } else if (head.version != CheckpointFile.VERSION) {
                    throw new IOException(folder + ": holds a checkpoint of format version " + head.version
                            + ", and this Spinloom reads version " + CheckpointFile.VERSION);
                } else if (!Arrays.equals(head.digest, digest)) {
                    throw refusal("other inputs");
                } else {
                    whole.add(file);
                }
            }
        }
    }

    private IOException refusal(String what) {
        return new IOException(folder + ": holds a checkpoint from " + what
                + "; name another folder, or delete this one to start afresh");
    }

    /** The two files of one portion. */
    final class Slots {
        private final Portion portion;
        private Path newer;
        private Path older;
        private int saved;
        private long dueNanos = System.nanoTime();

        Slots(int index, Portion portion) {
            this.portion = portion;
            older = folder.resolve("sum-" + index + "a.ckpt");
            newer = folder.resolve("sum-" + index + "b.ckpt");
        }

        private void swap() {
            Path other = older;
            older = newer;
            newer = other;
        }

        private long progress(Path file) throws IOException {
            return whole.contains(file) ? CheckpointFile.progress(file) : -1;
        }

        /** Returns what was saved, if anything, after checking that the same back end is to go on with it. */
        Optional<Tally> load(String backend) throws IOException {
            if (progress(older) > progress(newer)) {
                swap();
            }
            if (!whole.contains(newer)) {
                return Optional.empty();
            }
            Tally tally = CheckpointFile.read(newer, portion, history);
            String earlier = tally.sources.iterator().next().getFirst().backend();
            if (!earlier.equals(backend)) {
                throw refusal("the back end " + earlier + ", and this run uses " + backend);
            }
            saved = tally.done.cardinality();
            return Optional.of(tally);
        }

        /** Saves, unless saving has been taking more than a twentieth of the time. */
        void offer(Tally tally) {
            if (System.nanoTime() - dueNanos >= 0) {
                save(tally);
            }
        }

        /** Saves what is new. A failure is only a warning, because the run can still end well. */
        void save(Tally tally) {
            long start = System.nanoTime();
            try {
                if (tally.done.cardinality() > saved) {
                    CheckpointFile.write(older, digest, tally, portion, history);
                    saved = tally.done.cardinality();
                    swap();
                }
                if (saved > 0 && (long) saved * tally.grain >= portion.size()) {
                    Files.deleteIfExists(older);
                }
            } catch (IOException e) {
                monitor.warn(folder + ": the checkpoint could not be written: " + e.getMessage());
            }
            dueNanos = System.nanoTime() + PATIENCE * (System.nanoTime() - start);
        }
    }

    @Override
    public void close() throws IOException {
        try {
            lock.close();
        } finally {
            HELD.remove(held);
        }
    }
}
