package org.spinloom.core.internal.reference;

/** The magnetisation of one spin, and the equation that it follows. */
sealed interface SpinState permits Bloch, BlochMcConnell {
    double MAX_SUBSTEPS = 1e7;

    /** Takes the state from a column of rows that hold Mx, My and Mz, pool after pool. */
    void load(double[][] rows, int column);

    void store(double[][] rows, int column);

    /** Returns the Mx that a coil sees. */
    double mx();

    double my();

    /** Returns the size of all that a change of phase acts on. */
    double transverse();

    void returnToEquilibrium();

    /** Lets a time pass without RF, at a mean ω. */
    void precess(double seconds, double meanOmega);

    /** Lets a time pass under a pulse of a frequency, while ω follows the parabola through three values. */
    void nutate(double seconds, Vector first, Vector half, Vector last, double pulseHz);

    static int substeps(double needed) {
        if (!(needed <= MAX_SUBSTEPS)) {
            throw new IllegalArgumentException("a pulse, or the gradient under it, is too strong to simulate");
        }
        return (int) needed + 1;
    }
}
