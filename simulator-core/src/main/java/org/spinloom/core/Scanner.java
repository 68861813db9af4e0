package org.spinloom.core;

/** The main field and the nucleus. They matter only for offsets given in ppm. Immutable. */
public final class Scanner {
    private static final double PROTON_HZ_PER_TESLA = 42.576e6;

    private final double b0Tesla;
    private final double gammaHzPerTesla;

    private Scanner(double b0Tesla, double gammaHzPerTesla) {
        if (!(b0Tesla > 0 && b0Tesla <= 1000)) {
            throw new IllegalArgumentException("B0 must be above 0 and at most 1000 T, but is " + b0Tesla);
        }
        if (!(gammaHzPerTesla > 0 && Double.isFinite(gammaHzPerTesla))) {
            throw new IllegalArgumentException("gamma must be above 0, but is " + gammaHzPerTesla);
        }
        this.b0Tesla = b0Tesla;
        this.gammaHzPerTesla = gammaHzPerTesla;
    }

    /** Returns a scanner for protons at 1.5 T. */
    public static Scanner standard() {
        return ofTesla(1.5);
    }

    /** Returns a scanner for protons, with γ = 42.576 MHz/T. */
    public static Scanner ofTesla(double b0Tesla) {
        return new Scanner(b0Tesla, PROTON_HZ_PER_TESLA);
    }

    /** Returns this scanner for another nucleus. */
    public Scanner withGammaHzPerTesla(double gamma) {
        return new Scanner(b0Tesla, gamma);
    }

    /** Returns the main field. */
    public double b0Tesla() {
        return b0Tesla;
    }

    /** Returns the gyromagnetic ratio over 2π. */
    public double gammaHzPerTesla() {
        return gammaHzPerTesla;
    }

    /** Returns γ·B0. */
    public double larmorHz() {
        return gammaHzPerTesla * b0Tesla;
    }

    @Override
    public String toString() {
        return "Scanner[" + b0Tesla + " T]";
    }
}
