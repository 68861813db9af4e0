package org.spinloom.core.internal.compiler.pools;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/**
 * The frequencies that a cohort's spins have under a pulse.
 *
 * @param sorted their frequencies in Hz, each once, or none if they may be anywhere in the range
 * @param slackHz how far a spin may be from its frequency
 */
@SuppressWarnings(
        "ArrayRecordComponent") // Pulses with one gradient share the array, which is then equal by its identity.
public record Detunings(double[] sorted, double slackHz, double pulseHz) {
    private static final int FEW = 4;
    private static final double[] NONE = {};

    public static final Detunings ANY = new Detunings(NONE, 0, 0);

    /** Returns whether any spin may be so far from the pulse. */
    boolean occurIn(Box box) {
        int found = Arrays.binarySearch(sorted, box.lowHz() + pulseHz - slackHz - 1e-6);
        int next = found >= 0 ? found : -found - 1;
        return sorted.length == 0 || (next < sorted.length && sorted[next] <= box.highHz() + pulseHz + slackHz + 1e-6);
    }

    /** Returns all detunings if they are so few that each can have its own propagator, and otherwise none. */
    double[] few() {
        return slackHz == 0 && sorted.length <= FEW
                ? DoubleStream.of(sorted).map(hz -> hz - pulseHz).toArray()
                : NONE;
    }
}
