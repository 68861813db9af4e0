package org.spinloom.core.internal.run;

import java.util.ArrayDeque;
import java.util.Deque;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.checkpoint.PartialSum;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.RunProfile;

/** Runs one batch at a time on this machine, with all of the job's threads. */
final class LocalRunner implements BatchRunner {

    /** Several seconds of one core. */
    private static final double BATCH_COST = 2e11;

    private static final int LEAST_BATCHES = 16;

    private final SpinGroup group;
    private final Backend backend;
    private final int threads;
    private final int batchSpins;
    private final Monitor monitor;
    private final Deque<Batch> started = new ArrayDeque<>();

    /** Unless it is to be {@code resumable}, the whole group is one batch. */
    LocalRunner(SpinGroup group, Backend backend, int threads, boolean resumable, Monitor monitor) {
        this.group = group;
        this.backend = backend;
        this.threads = threads;
        this.monitor = monitor;
        batchSpins = resumable ? resumableSpins() : group.size();
    }

    private int resumableSpins() {
        int grain = group.remote().grain(backend);
        double spins = Math.min(BATCH_COST / group.cost() * threads, (double) group.size() / LEAST_BATCHES);
        // Each thread takes whole grains, unless a grain is so large that the threads share it.
        int together = grain * group.cost() > BATCH_COST / 10 ? 1 : threads;
        return (int) Math.min(group.size(), (long) grain * together * Math.max(1, (int) (spins / grain / together)));
    }

    @Override
    public String backend() {
        return backend.provenance().backend();
    }

    @Override
    public int batchSpins() {
        return batchSpins;
    }

    @Override
    public int window(int spins) {
        return 1;
    }

    @Override
    public void start(int from, int to, double share) {
        started.add(new Batch(from, to, threads, share));
    }

    /** A batch that is stopped half way must leave nothing in a checkpoint, so it has a sum of its own. */
    @Override
    public void finishOne(PartialSum partial) {
        Batch batch = started.remove();
        SignalSum sum = partial.sum.form().empty();
        partial.add(
                batch.from(),
                batch.to(),
                sum,
                RunProfile.in(RunProfile.Stage.SOLVING, () -> group.execute(backend, batch, sum, monitor)));
    }

    @Override
    public void close() {}
}
