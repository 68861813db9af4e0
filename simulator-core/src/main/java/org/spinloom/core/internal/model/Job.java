package org.spinloom.core.internal.model;

import java.io.Serializable;
import org.jspecify.annotations.Nullable;
import org.spinloom.sequences.Sequence;

/**
 * All that one run is asked to compute, and how many host threads it may use.
 *
 * @param spins their off-resonance includes the B0 map at their rest positions
 * @param walk null unless spins diffuse
 */
public record Job(
        Sequence sequence,
        Spins spins,
        double larmorHz,
        double tolerance,
        int threads,
        History history,
        Fields fields,
        @Nullable Walk walk)
        implements Serializable {
    /** A signal whose root mean square is below this share of Σρ is judged as if it were that large. */
    private static final double SIGNAL_FLOOR = 1e-3;

    private static final int SCALE_SAMPLES = 128;

    public Job(Sequence sequence, Spins spins, double larmorHz, double tolerance, int threads) {
        this(sequence, spins, larmorHz, tolerance, threads, History.none(), Fields.UNIFORM, null);
    }

    /** Returns this job for other densities and another tolerance, with no history. */
    public Job with(double[] density, double newTolerance) {
        return new Job(
                sequence, spins.withDensity(density), larmorHz, newTolerance, threads, History.none(), fields, walk);
    }

    /** Returns when a block starts on the clock of the motions; one past the last block gives the end. */
    public double startSeconds(int block) {
        return spins.startSeconds() + sequence.startSeconds(block);
    }

    /** Returns the number of rows of the signal. */
    public int coils() {
        return Math.max(1, fields.coils());
    }

    /** Returns the root mean square of the receive maps over some of the spins at rest, or 1 if that is nothing. */
    public double sensitivity() {
        double[] values = new double[2 * fields.coils()];
        double sum = 0;
        int visited = 0;
        for (int stride = Math.ceilDiv(spins.count(), SCALE_SAMPLES);
                values.length > 0 && sum == 0 && stride > 0;
                stride /= 2) {
            for (long spin = 0; spin < spins.count(); spin += stride, visited++) {
                fields.sensitivities(spins.rest((int) spin), spins.rest((int) spin), values, 0);
                for (double value : values) {
                    sum += value * value;
                }
            }
        }
        return sum == 0 ? 1 : Math.sqrt(sum / visited / fields.coils());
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
        return new Job(sequence, spins, larmorHz, other, threads, history, fields, walk);
    }
}
