package org.spinloom.core.internal.model;

/** Multiplies by exp(2πi·turns), with the same bits on every machine, and cheaply while the angle stays the same. */
public final class Phasor {
    private double turns;
    private double cos = 1;
    private double sin;

    public void set(double newTurns) {
        if (newTurns != turns) {
            turns = newTurns;
            double radians = 2 * Math.PI * (newTurns - Math.rint(newTurns));
            cos = StrictMath.cos(radians);
            sin = StrictMath.sin(radians);
        }
    }

    /** Returns the real part of the product with re + i·im. */
    public double re(double re, double im) {
        return re * cos - im * sin;
    }

    /** Returns the imaginary part of the product with re + i·im. */
    public double im(double re, double im) {
        return re * sin + im * cos;
    }
}
