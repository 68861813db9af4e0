package org.spinloom.core;

/** How strongly a pulse saturates a semi-solid {@link Pool}, by its distance Δ from the pool's resonance. The pool's T2 sets the width. */
public enum LineShape {
    /** Pulses do not saturate the pool. */
    NONE,
    /** T2 / (1 + (Δ·T2)²). */
    LORENTZIAN,
    /** T2·√(π/2)·exp(−(Δ·T2)²/2). */
    GAUSSIAN,
    /** The mean of Gaussians over all orientations of a membrane. It is infinite on resonance, so within 1 ppm it is capped as pulseq-cest does. */
    SUPER_LORENTZIAN
}
