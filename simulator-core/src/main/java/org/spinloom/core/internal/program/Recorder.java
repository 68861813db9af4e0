package org.spinloom.core.internal.program;

import org.spinloom.core.BackendException;
import org.spinloom.core.internal.model.History;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Phasor;
import org.spinloom.core.internal.model.Spins;

/** Turns the states that {@link Op#RECORD} yields into magnetisation, and leaves that in the job's history. */
public final class Recorder {
    private final History history;
    private final Spins spins;
    private final double[] commonTurns;

    Recorder(Job job) {
        history = job.history();
        spins = job.spins();
        commonTurns = new double[history.size()];
    }

    public int instants() {
        return commonTurns.length;
    }

    void setCommonTurns(int instant, double turns) {
        commonTurns[instant] = turns;
    }

    /** Returns the phase that all spins share at an instant, which back ends leave out. */
    public double commonTurns(int instant) {
        return commonTurns[instant];
    }

    /** Takes the states of {@code count} members from {@code from} on. */
    public void record(int instant, Cohort cohort, int from, int count, float[][] state) {
        Phasor phasor = new Phasor();
        phasor.set(-commonTurns[instant]);
        double[][] m = history.values(instant);
        for (int i = 0; i < count; i++) {
            int spin = cohort.spin(from + i);
            if (!Float.isFinite(state[0][i] + state[1][i] + state[2][i])) {
                throw new BackendException("the back end gave a magnetisation that is not finite for spin " + spin);
            }
            m[0][spin] = spins.density(spin) * phasor.re(state[0][i], state[1][i]);
            m[1][spin] = spins.density(spin) * phasor.im(state[0][i], state[1][i]);
            m[2][spin] = spins.density(spin) * (1.0 + state[2][i]);
        }
    }
}
