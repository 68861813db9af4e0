package org.spinloom.core.internal.model;

import org.spinloom.sequences.Sequence;

/** All that one run is asked to compute, and how many host threads it may use. */
public record Job(Sequence sequence, Spins spins, double larmorHz, double tolerance, int threads, History history) {
    /** A signal whose root mean square is below this share of Σρ is judged as if it were that large. */
    public static final double SIGNAL_FLOOR = 1e-3;

    public Job(Sequence sequence, Spins spins, double larmorHz, double tolerance, int threads) {
        this(sequence, spins, larmorHz, tolerance, threads, History.none());
    }

    /** Returns when a block starts on the clock of the motions; one past the last block gives the end. */
    public double startSeconds(int block) {
        return spins.startSeconds() + sequence.startSeconds(block);
    }
}
