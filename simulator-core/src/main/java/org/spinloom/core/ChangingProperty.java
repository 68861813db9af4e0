package org.spinloom.core;

/** What a {@link TissueChange} adds to, and the unit of its amounts. Rates are used because a contrast agent adds to them in proportion to its concentration. */
public enum ChangingProperty {
    /** 1/T1. */
    R1_PER_SECOND("1/T1"),
    /** 1/T2, and with it 1/T2*. */
    R2_PER_SECOND("1/T2"),
    /** 1/T2* alone, so a spin echo refocuses it. It acts in a simulation {@link Simulation#withT2Star}. */
    R2_STAR_PER_SECOND("1/T2* − 1/T2"),
    /** A factor on the density, which is 1 without a change. It scales the spin's signal at once, and not its recorded state. */
    RELATIVE_DENSITY("the density"),
    /** The offset Δw from the Larmor frequency. */
    OFF_RESONANCE_RADIANS_PER_SECOND("the off-resonance");

    private final String label;

    ChangingProperty(String label) {
        this.label = label;
    }

    /** Returns the property's name in a sentence. */
    public String label() {
        return label;
    }
}
