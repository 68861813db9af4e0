package org.spinloom.gpu.internal.host;

import java.lang.foreign.MemorySegment;
import java.util.OptionalInt;
import java.util.OptionalLong;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.model.DeviceClock;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.spins.SpinRows;

/** One batch's spins on their way to a device. Unless the worker has them already, the host's threads write them into shared memory. */
public final class SpinFeed implements AutoCloseable {
    private final Target target;
    private final SpinRows rows;
    private final int slot;
    private final int threads;
    private final Monitor monitor;
    private final KeptSpins.@Nullable Key key;
    private MemorySegment written = MemorySegment.NULL;

    /** Gives the seconds that writing ahead took. */
    private CompletableFuture<Double> ahead = CompletableFuture.completedFuture(0.0);

    private DeviceClock.Times times = DeviceClock.Times.NONE;

    /** Batches that follow each other must have neighbouring {@code number}s. */
    public SpinFeed(Target target, SpinRows rows, int number, int threads, Monitor monitor) {
        this.target = target;
        this.rows = rows;
        this.slot = number % 2;
        this.threads = threads;
        this.monitor = monitor;
        OptionalLong columns = rows.source().identity();
        key = columns.isEmpty()
                ? null
                : new KeptSpins.Key(
                        target.device().index(),
                        columns.getAsLong(),
                        rows.first(),
                        rows.spins(),
                        rows.pitch(),
                        rows.trips());
    }

    public SpinRows rows() {
        return rows;
    }

    private long bytes() {
        return 4 * ((long) rows.ints() + rows.floats());
    }

    /** Starts to write the spins in the background. */
    void writeAhead(Worker worker) throws WorkerFailure {
        if (worker.keptSpins().find(key).isEmpty()) {
            MemorySegment memory = worker.sharedRows(slot, bytes());
            written = memory;
            ahead = CompletableFuture.supplyAsync(
                    () -> write(memory), task -> Thread.ofPlatform().daemon().start(task));
        }
    }

    private double write(MemorySegment memory) {
        long start = System.nanoTime();
        MemorySegment floats = memory.asSlice(4L * rows.ints());
        Parallel.run(rows.chunks(), threads, monitor, () -> chunk -> rows.write(chunk, memory, floats));
        return (System.nanoTime() - start) / 1e9;
    }

    /** Makes a worker hold the spins, and returns their number there. It need not be the one that they were written ahead for. */
    int deliver(Worker worker, Runnable poll) throws WorkerFailure {
        long start = System.nanoTime();
        double hiddenSeconds;
        try {
            hiddenSeconds = Math.max(0, ahead.join() - (System.nanoTime() - start) / 1e9);
        } catch (CompletionException e) {
            throw Parallel.rethrown(e.getCause());
        }
        OptionalInt known = worker.keptSpins().find(key);
        if (known.isPresent()) {
            return known.getAsInt();
        }
        MemorySegment memory = worker.sharedRows(slot, bytes());
        if (!memory.equals(written)) {
            write(memory);
        }
        KeptSpins.Admission admission = worker.keptSpins().admit(key, bytes(), target.memoryBytes());
        times = new DeviceClock.Times(
                worker.keep(target.device().index(), admission, slot, rows, poll), 0, hiddenSeconds);
        return admission.number();
    }

    /** Returns the time that the delivery took. */
    public DeviceClock.Times times() {
        return times;
    }

    /** Waits until nothing is written any more, so that the memory can serve another run. */
    @Override
    public void close() {
        ahead.exceptionally(_ -> 0.0).join();
    }
}
