package org.spinloom.sequences;

/** What a pulse is for. It matters for k-space, not for the Bloch equations. */
public enum RfUse {
    EXCITATION,
    REFOCUSING,
    INVERSION,
    SATURATION,
    PREPARATION,
    OTHER,
    /** The author called the use undefined. It counts as an excitation. */
    UNDEFINED,
    /** Nobody said, as in Pulseq files before 1.5. {@link RfPulse#effectiveUse} guesses it. */
    UNSTATED
}
