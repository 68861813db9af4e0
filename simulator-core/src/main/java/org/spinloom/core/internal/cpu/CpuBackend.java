package org.spinloom.core.internal.cpu;

import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.Cohorts;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Cohort;
import org.spinloom.core.internal.program.Program;

/** Runs programs in float32 with the Vector API. Threads take whole tiles, so the signal does not depend on them. */
public final class CpuBackend implements Backend {
    /** Each thread has a sum of its own while all together stay below this; beyond it they share. */
    private static final long SUM_BYTES = 128L << 20;

    @Override
    public Outcome run(Job job, Monitor monitor) {
        double[][] signal =
                Cohorts.run(job, monitor, (program, cohort, share) -> execute(job, monitor, program, cohort, share));
        Provenance provenance = new Provenance(
                "cpu",
                System.getProperty("os.arch"),
                "Java " + Runtime.version(),
                "float32, " + Lanes.F.vectorBitSize() + "-bit vectors");
        return new Outcome(signal, List.of(provenance));
    }

    private static SignalSum execute(Job job, Monitor monitor, Program program, Cohort cohort, double share) {
        int tiles = Math.ceilDiv(cohort.size(), Tile.spinsEach(cohort.size()));

        List<SignalSum> sums = Stream.generate(() -> Cohorts.emptySum(job, cohort))
                .limit(Math.clamp(
                        SUM_BYTES / (16L * program.coils() * program.samples() + 1), 1, Math.min(tiles, job.threads())))
                .toList();
        double sharePerSpinCost = share / cohort.size() / (double) Math.max(1, program.cost());
        AtomicInteger started = new AtomicInteger();
        Parallel.run(tiles, job.threads(), monitor, () -> {
            SignalSum sum = sums.get(started.getAndIncrement() % sums.size());
            return new Interpreter(program, cohort, sum, monitor, sharePerSpinCost);
        });
        for (SignalSum other : sums.subList(1, sums.size())) {
            sums.getFirst().add(other);
        }
        return sums.getFirst();
    }
}
