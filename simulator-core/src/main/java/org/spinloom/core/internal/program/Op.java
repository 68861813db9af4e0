package org.spinloom.core.internal.program;

import java.io.Serializable;
import java.util.List;

/**
 * One operation of a {@link Program}, which every spin goes through. A {@code phase} is a row of the phase table, and an
 * operand that ends in {@code At} is a place in the program's parameters.
 *
 * <p>A spin's state changes only at {@link Precess}, at pulses and at {@link Reset}. Readouts work from the last such
 * state, with all the phase gathered since, so their rounding does not add up.
 */
public sealed interface Op extends Serializable {

    /** The most samples in one readout. It bounds the rounding that a recurrence gathers. */
    int MAX_SAMPLES = 128;

    /** Turns the state by the phase and by the spin's pending phase, relaxes it for the row's time, and clears the pending phase. */
    record Precess(int phase) implements Op {}

    /** Yields, as an instant of the history, the state that {@link Precess} would leave. The state stays as it is. */
    record Snapshot(int phase, int instant) implements Op {}

    /** Takes evenly spaced samples. The phase is that of the first, and {@code stepPhase} leads from each to the next. */
    record ReadEven(int phase, int firstSample, int samples, int stepPhase) implements Op {}

    /** Takes equally timed samples at any k. Each adds its row of the sample table to the phase. */
    record ReadFree(int phase, int firstSample, int samples, int firstRow) implements Op {}

    /** Keeps ρ·Mxy at a readout's first sample, as each coil sees it, for a later {@link ReadKept}. Its slots are its own. */
    record Keep(int phase, int slot) implements Op {}

    /** A readout whose start is in a slot. */
    record Kept(int slot, int firstSample) implements Serializable {}

    /** Takes the samples of kept readouts that all follow one {@link SamplePattern}. That is a product of two matrices. */
    record ReadKept(int pattern, List<Kept> readouts) implements Op {}

    /**
     * Plays rows of the step table. The phase gives the spin's frequency.
     *
     * @param id the same for pulses that do the same to every spin, or −1
     */
    record Pulse(int phase, int firstStep, int steps, int id) implements Op {}

    /** Works out what a pulse would do to any state, and keeps that affine propagator in a slot. */
    record BuildPropagator(Pulse pulse, int slot) implements Op {}

    /** Puts a pulse's propagator into a slot from a {@link PropagatorTable}. The phase gives the spin's frequency. */
    record LookUp(int phase, int table, int amplitudeAt, int slot) implements Op {}

    /** Stands for a pulse whose propagator is in a slot. */
    record ApplyPropagator(int slot) implements Op {}

    /**
     * Stands for a pulse whose propagator is a weighted sum of those in some slots, which hold it at other amplitudes. Each slot
     * has two weights. The second is for the entries that link Mz with Mxy, since those are odd in the amplitude.
     */
    record Blend(int firstSlot, int slots, int weightsAt) implements Op {}

    /** Returns to equilibrium the spins that a node of a flow path flags. */
    record Reset(int motion, int node) implements Op {}

    /**
     * An operation that changes variables. It first folds the phase that their old values have caused, the row's
     * Σ weight·variable, into the spin's pending phase.
     */
    sealed interface Update extends Op {
        int phase();
    }

    /** Moves each spin through the transforms at three instants, and fits {@link Column#DISPLACEMENT} to the results. */
    record Locate(int phase, int posesAt) implements Update {}

    /** Adds a random step to {@link Column#WALKED}, whose standard deviation is the spread times {@link Column#WALK_SCALE}. */
    record Walk(int phase, int spreadAt, int key) implements Update {}

    /**
     * Sets the variables of one of {@link Layout#sampled} from some parts of its samples: {@code first}, and those that
     * follow at the given stride. They become the second part, plus a weight times each other one's difference from it.
     */
    record Interpolate(int phase, int sampled, int weightsAt, int first, int stride) implements Update {}

    /** An operation on the state of {@link PoolShape pools}. A matrix is given row after row, and each row ends with a constant. */
    sealed interface OnPools extends Op {}

    /** Turns every pool's Mxy by the phase and by the spin's pending phase, and clears the pending phase. */
    record TurnPools(int phase) implements OnPools {}

    /** Adds to some rows of the state their product with a matrix that all spins share. */
    record MixPools(int firstRow, int rows, int matrixAt) implements OnPools {}

    /**
     * Sets the layout's own state to the product of a matrix with the pools' state, for the readout or snapshot that follows.
     *
     * @param weightsAt the complex factors by which the host multiplies that readout's samples before it adds them, or −1 for none
     */
    record ShowPools(int matrixAt, int weightsAt) implements OnPools {}

    /**
     * Puts a propagator into a slot from a {@link PoolTable}, turned to the phase of the field that the spin sees.
     *
     * @param weightsAt one weight for each of {@link Layout#stepInputs}, whose sum is the frequency. The complex field of each transmit
     *     map follows, or without maps the amplitude and the cosine and sine of its phase
     */
    record LookUpPools(int phase, int tableAt, int weightsAt, int slot) implements OnPools {}

    record ApplyPools(int slot) implements OnPools {}
}
