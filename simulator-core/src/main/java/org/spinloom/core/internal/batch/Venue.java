package org.spinloom.core.internal.batch;

import java.util.List;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.backend.SignalSum;

/** Where the batches of one portion run. */
interface Venue extends AutoCloseable {

    /** A batch that has ended, with its states in the job's history. */
    record Finished(int from, int to, SignalSum sum, List<Provenance> provenance) {}

    Recipe.Gauge gauge();

    /** Returns how many grains the next batch should have. That never changes the sum, so it may follow the cluster's size. */
    int batchGrains(int grain);

    /** Returns how many batches may be under way at once. */
    int window(int batchSpins);

    /** Starts a batch, which is {@code share} of the run's progress. */
    void start(int from, int to, double share);

    /** Waits until one of the batches under way has ended. */
    Finished next();

    /** Ends the batches that are still under way. */
    @Override
    void close();
}
