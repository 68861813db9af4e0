package org.spinloom.sequences;

import java.io.Serializable;

/**
 * The frequency and phase of an RF or ADC event. Its phase at time τ after its delay is φ + 2π·f·τ.
 *
 * @param frequencyPpm adds to f this many millionths of the Larmor frequency
 * @param phaseRadiansPerMhz adds to φ this much for each MHz of the Larmor frequency
 */
public record Offsets(double frequencyHz, double phaseRadians, double frequencyPpm, double phaseRadiansPerMhz)
        implements Serializable {
    /** On resonance, with phase 0. */
    public static final Offsets NONE = of(0, 0);

    public Offsets {
        double largest = Math.max(
                Math.max(Math.abs(frequencyHz), Math.abs(phaseRadians)),
                1e3 * Math.max(Math.abs(frequencyPpm), Math.abs(phaseRadiansPerMhz)));
        if (!(largest <= 1e9)) {
            throw new IllegalArgumentException(
                    "a frequency or phase offset must be a number within 1e9 of 0, or within 1e6 if it is in ppm");
        }
    }

    /** Returns offsets that do not depend on the field strength. */
    public static Offsets of(double frequencyHz, double phaseRadians) {
        return new Offsets(frequencyHz, phaseRadians, 0, 0);
    }

    /** Returns f, the ppm part included. */
    public double totalFrequencyHz(double larmorHz) {
        return frequencyHz + frequencyPpm * larmorHz / 1e6;
    }

    /** Returns φ, the part per MHz included. */
    public double totalPhaseRadians(double larmorHz) {
        return phaseRadians + phaseRadiansPerMhz * larmorHz / 1e6;
    }
}
