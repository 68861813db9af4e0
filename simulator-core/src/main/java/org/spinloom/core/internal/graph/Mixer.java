package org.spinloom.core.internal.graph;

/**
 * What a pulse and the time before it do to the states of a tile of lanes. A state's array has a row for each pool, with the real
 * parts of all lanes and then the imaginary parts.
 */
interface Mixer {
    /** Returns the Mz with which each pool starts. */
    double[] start();

    /** Returns the number of pools that have Mxy. */
    int mobile();

    /**
     * Makes the matrix of a pulse and the time before it.
     *
     * @param propagator as {@link PulseSolver} gives it, without the free precession on either side of the pulse's centre
     * @param turns how far each lane precesses from centre to centre, beyond what the orders stand for
     */
    void prepare(Timeline.Pulse pulse, float[][] propagator, float[] turns);

    /** Mixes F(k), F(−k) and Z(k) in place, and writes the largest squared magnitude of each to {@code peaks}. */
    void mix(float[] plus, float[] minus, float[] along, float[] peaks);

    /** Returns what recovery adds to the order 0, with a row for each of the propagator's rows. */
    float[][] recovered();

    /** Returns roughly how many instructions {@link #prepare} takes for a lane. */
    int prepareCost();

    /** Returns the same for {@link #mix}. */
    int mixCost();
}
