package org.spinloom.core.internal.batch;

import java.util.BitSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.backend.SignalSum;

/** The sum of a portion's finished batches. */
final class Tally {

    final int grain;
    final BitSet done;
    final SignalSum sum;

    /** What each batch ran on. */
    final Set<List<Provenance>> sources = new LinkedHashSet<>();

    Tally(int grain, BitSet done, SignalSum sum) {
        this.grain = grain;
        this.done = done;
        this.sum = sum;
    }

    void add(Venue.Finished batch) {
        sum.add(batch.sum());
        done.set(batch.from() / grain, Math.ceilDiv(batch.to(), grain));
        sources.add(batch.provenance());
    }

    /** Returns how many of a portion's spins are done. */
    int spinsDone(int size) {
        return done.stream().map(index -> Math.min(grain, size - index * grain)).sum();
    }
}
