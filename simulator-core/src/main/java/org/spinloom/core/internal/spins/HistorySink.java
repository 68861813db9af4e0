package org.spinloom.core.internal.spins;

import java.util.Arrays;
import org.spinloom.core.BackendException;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Phasor;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.core.internal.program.Program;

/** Turns an engine's states into magnetisation, and leaves that in the job's history. */
public record HistorySink(Job job, Cohort cohort, Program program) implements StateSink {

    @Override
    public void accept(int instant, int from, int count, float[][] state) {
        Phasor phasor = new Phasor();
        phasor.set(-program.snapshotTurns()[instant]);
        PoolSystem pools = cohort.pools();
        int each = pools == null ? 1 : pools.count();
        int pool = instant % each;
        double size = pools == null ? 1 : pools.size(pool);
        double[][] m = Arrays.copyOfRange(job.history().values(instant / each), 3 * pool, 3 * pool + 3);
        for (int i = 0; i < count; i++) {
            int spin = cohort.spin(from + i);
            if (!Float.isFinite(state[0][i] + state[1][i] + state[2][i])) {
                throw new BackendException("the back end gave a magnetisation that is not finite for spin " + spin);
            }
            double density = job.spins().density(spin);
            m[0][spin] = density * phasor.re(state[0][i], state[1][i]);
            m[1][spin] = density * phasor.im(state[0][i], state[1][i]);
            m[2][spin] = density * (size + state[2][i]);
        }
    }
}
