package org.spinloom.core.internal.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.spinloom.sequences.Sequence;

/**
 * All that one run is asked to compute, and how many host threads it may use.
 *
 * @param spins their off-resonance includes the B0 map at their rest positions
 * @param walk null unless spins diffuse
 * @param sensitivity the root mean square of the receive maps
 */
public record Job(
        Sequence sequence,
        Spins spins,
        double larmorHz,
        double tolerance,
        int threads,
        History history,
        Fields fields,
        @Nullable Walk walk,
        double sensitivity)
        implements Serializable {
    /** A signal whose root mean square is below this share of Σρ is judged as if it were that large. */
    private static final double SIGNAL_FLOOR = 1e-3;

    public Job(
            Sequence sequence,
            Spins spins,
            double larmorHz,
            double tolerance,
            int threads,
            History history,
            Fields fields,
            @Nullable Walk walk) {
        this(
                sequence,
                spins,
                larmorHz,
                tolerance,
                threads,
                history,
                fields,
                walk,
                Sensitivity.of(sequence, spins, fields));
    }

    public Job(Sequence sequence, Spins spins, double larmorHz, double tolerance, int threads) {
        this(sequence, spins, larmorHz, tolerance, threads, History.none(), Fields.UNIFORM, null);
    }

    /** Returns this job for other densities and another tolerance, with no history. */
    public Job with(double[] density, double newTolerance) {
        return new Job(
                sequence,
                spins.withDensity(density),
                larmorHz,
                newTolerance,
                threads,
                History.none(),
                fields,
                walk,
                sensitivity);
    }

    /** Returns when a block starts on the clock of the motions; one past the last block gives the end. */
    public double startSeconds(int block) {
        return spins.startSeconds() + sequence.startSeconds(block);
    }

    /** Returns the number of rows of the signal. */
    public int coils() {
        return Math.max(1, fields.coils());
    }

    /** Returns the least root mean square that a signal is taken to have when its error is judged. */
    public double signalFloor() {
        return SIGNAL_FLOOR * spins.totalDensity() * sensitivity();
    }

    /** Returns the most that a receive map is taken to be. Maps are known only at some spins, so they get much room. */
    public double receiveBound() {
        return fields.coils() == 0 ? 1 : 0x1p16 * sensitivity();
    }

    public Job withTolerance(double other) {
        return new Job(sequence, spins, larmorHz, other, threads, history, fields, walk, sensitivity);
    }
}
