package org.spinloom.core.internal.batch;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.model.Monitor;

/** Runs one batch at a time on this machine, with all of the job's threads. */
final class Here implements Venue {

    /** Several seconds of one core. */
    private static final double BATCH_COST = 2e11;

    private static final int LEAST_BATCHES = 16;

    private final Portion portion;
    private final Backend backend;
    private final int threads;
    private final Monitor monitor;
    private final Deque<Finished> ended = new ArrayDeque<>();

    Here(Portion portion, Backend backend, int threads, Monitor monitor) {
        this.portion = portion;
        this.backend = backend;
        this.threads = threads;
        this.monitor = monitor;
    }

    @Override
    public Recipe.Gauge gauge() {
        return portion.recipe().gauge(backend);
    }

    @Override
    public int batchGrains(int grain) {
        double rounds =
                Math.min(BATCH_COST / portion.cost(), (double) portion.size() / LEAST_BATCHES / threads) / grain;
        return threads * Math.max(1, (int) rounds);
    }

    @Override
    public int window(int batchSpins) {
        return 1;
    }

    @Override
    public void start(int from, int to, double share) {
        SignalSum sum = portion.form().empty();
        List<Provenance> provenance = portion.execute(backend, new Batch(from, to, threads, share), sum, monitor);
        ended.add(new Finished(from, to, sum, provenance));
    }

    @Override
    public Finished next() {
        return ended.remove();
    }

    @Override
    public void close() {}
}
