package org.spinloom.core;

import java.util.List;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;

/** The outcome of a simulation. Immutable. */
public final class Result {
    private final Signal signal;
    private final List<Provenance> provenance;
    private final List<String> warnings;
    private final List<String> notes;
    private final double roundingError;
    private final double totalDensity;
    private final double elapsedSeconds;

    Result(
            Signal signal,
            List<Provenance> provenance,
            List<String> warnings,
            Monitor monitor,
            double totalDensity,
            double seconds) {
        this.signal = signal;
        this.provenance = List.copyOf(provenance);
        this.warnings = List.copyOf(warnings);
        this.notes = monitor.notes();
        this.roundingError = monitor.rounding();
        this.totalDensity = totalDensity;
        this.elapsedSeconds = seconds;
    }

    /** Returns the received signal. */
    public Signal signal() {
        return signal;
    }

    /** Returns what computed the signal: one entry for each device that had a share. */
    public List<Provenance> provenance() {
        return provenance;
    }

    /** Returns the warnings of the sequence, the phantom and the run. */
    public List<String> warnings() {
        return warnings;
    }

    /** Returns the choices that were made for the user, such as leaving T2* out. */
    public List<String> notes() {
        return notes;
    }

    /** Returns an estimate of the relative error that float32 caused, or 0 on the back end {@code reference}. */
    public double roundingError() {
        return roundingError;
    }

    /** Returns how long the run took, compiling included. */
    public double elapsedSeconds() {
        return elapsedSeconds;
    }

    /**
     * Returns the error in the measure that the tolerance bounds: {@link Signal#relativeError}, but with the
     * reference's root mean square taken to be at least Σρ/1000.
     */
    public double errorAgainst(Signal reference) {
        return signal.relativeError(reference, Job.SIGNAL_FLOOR * totalDensity);
    }

    @Override
    public String toString() {
        return "Result[" + signal + ", " + provenance + "]";
    }
}
