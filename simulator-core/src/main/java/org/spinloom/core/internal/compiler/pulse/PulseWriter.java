package org.spinloom.core.internal.compiler.pulse;

/** Turns the pulses of a cohort into operations. */
public interface PulseWriter {
    /** Takes the next pulse. Its operations may be chosen only when all are known. */
    void write(PulseWindow window, PulseBounds bounds);

    /** Writes what is left. */
    void finish();
}
