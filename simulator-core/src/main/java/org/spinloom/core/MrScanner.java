package org.spinloom.core;

import org.spinloom.sequences.design.Hardware;

/** The main field, which matters only for offsets given in ppm. Immutable. */
public final class MrScanner {

    private final double b0Tesla;

    private MrScanner(double b0Tesla) {
        if (!(b0Tesla > 0 && b0Tesla <= 1000)) {
            throw new IllegalArgumentException("B0 must be above 0 and at most 1000 T, but is " + b0Tesla);
        }
        this.b0Tesla = b0Tesla;
    }

    /** Returns a scanner for protons at 1.5 T. */
    public static MrScanner standard() {
        return ofTesla(1.5);
    }

    /** Returns a scanner for protons, with γ = 42.576 MHz/T. */
    public static MrScanner ofTesla(double b0Tesla) {
        return new MrScanner(b0Tesla);
    }

    /** Returns the main field. */
    public double b0Tesla() {
        return b0Tesla;
    }

    /** Returns γ·B0. */
    public double larmorHz() {
        return Hardware.HZ_PER_TESLA * b0Tesla;
    }

    @Override
    public String toString() {
        return "MrScanner[" + b0Tesla + " T]";
    }
}
