package org.spinloom.core.internal.spectrum;

import org.spinloom.sequences.RfShape;

/** One thing that happens to the spin of a Z-spectrum. */
public sealed interface Act {
    record Wait(double seconds) implements Act {}

    /** Mxy becomes 0 in all pools. */
    record Spoil() implements Act {}

    /** The water's Mz is the next value of the spectrum. */
    record Read() implements Act {}

    /** The pools return to their start. */
    record Restart() implements Act {}

    /** A pulse from the start of its shape to the end. The phase of its shape counts with the opposite sign. */
    record Pulse(Kind kind, double phaseTurns) implements Act {}

    /** All that a pulse's propagator depends on, in the frame that turns with the pulse. */
    record Kind(RfShape shape, double amplitudeHz, double frequencyHz) {}
}
