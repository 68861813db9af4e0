package org.spinloom.core;

import org.spinloom.sequences.Axis;

/** A number that each spin of a phantom has. */
public enum SpinProperty {
    /** The rest position along x; 0 unless set. */
    X_METRES("x", 0),
    /** The rest position along y; 0 unless set. */
    Y_METRES("y", 0),
    /** The rest position along z, the direction of B0; 0 unless set. */
    Z_METRES("z", 0),
    /** The magnetisation ρ at equilibrium; 1 unless set. */
    DENSITY("the density", 1),
    /** The longitudinal relaxation time; infinite unless set. */
    T1_SECONDS("T1", Double.POSITIVE_INFINITY),
    /** The transverse relaxation time; infinite unless set. */
    T2_SECONDS("T2", Double.POSITIVE_INFINITY),
    /** T2*, which acts in a simulation {@link Simulation#withT2Star}; infinite unless set. */
    T2_STAR_SECONDS("T2*", Double.POSITIVE_INFINITY),
    /** The offset Δw from the Larmor frequency, negative for fat; 0 unless set. */
    OFF_RESONANCE_RADIANS_PER_SECOND("the off-resonance", 0),
    /** The coefficient of free diffusion, which acts in a simulation {@link Simulation#withDiffusion}; 0 unless set. */
    DIFFUSION_SQUARE_METRES_PER_SECOND("the diffusion coefficient", 0);

    private final String label;
    private final double initial;

    SpinProperty(String label, double initial) {
        this.label = label;
        this.initial = initial;
    }

    /** Returns the rest position along an axis. */
    public static SpinProperty position(Axis axis) {
        return switch (axis) {
            case X -> X_METRES;
            case Y -> Y_METRES;
            case Z -> Z_METRES;
        };
    }

    boolean isPosition() {
        return this == X_METRES || this == Y_METRES || this == Z_METRES;
    }

    double initial() {
        return initial;
    }

    /** Checks the value of a spin, or of no particular one if {@code spin} is −1. */
    void check(int spin, double value) {
        String rule = switch (this) {
            case X_METRES, Y_METRES, Z_METRES -> Math.abs(value) <= 1e4 ? "" : "a number within 10000 m of 0";
            case DIFFUSION_SQUARE_METRES_PER_SECOND ->
                value >= 0 && value <= 2e-4 ? "" : "from 0 to 2e-4 m²/s (tissue has about 1e-9)";
            case DENSITY -> value >= 0 && value <= 1e100 ? "" : "a number from 0 to 1e100";
            case T1_SECONDS, T2_SECONDS, T2_STAR_SECONDS -> value >= 1e-9 ? "" : "positive (at least 1e-9 s)";
            case OFF_RESONANCE_RADIANS_PER_SECOND -> Math.abs(value) <= 1e10 ? "" : "a number within 1e10 rad/s of 0";
        };
        if (!rule.isEmpty()) {
            throw new IllegalArgumentException(label + (spin < 0 ? "" : " of spin " + spin + " (counting from 0)")
                    + " is " + value + ", but must be " + rule);
        }
    }
}
