package org.spinloom.core.internal.program;

/** Estimates the relative error that float32 causes in one spin's signal, as independent errors that add in squares and fade with T2. */
final class Rounding {
    /** Sines, recurrences and sums cause about this much in any run. */
    private static final double ALWAYS = 5e-6;
    /** The typical error, in radians, of each turn of a phase that float32 holds whole. */
    private static final double PER_TURN = 2 * Math.PI * 1.5e-8;

    private static final double PER_STEP = 6e-8;

    /** A repeated pulse is rounded in the same way each time. */
    private static final double PER_COHERENT_PULSE = 1.5e-7;

    /** What a step shorter than this relaxes is below float32's last bit, and is lost in the same way each time. */
    private static final double TOO_SHORT_SECONDS = 1e-7;

    private final Extent extent;
    private final double coherent;
    private double variance;
    private double worst;
    private double lost;
    private double mostLost;

    Rounding(Extent extent, Budget budget) {
        coherent = PER_COHERENT_PULSE * budget.coherentPulses();
        this.extent = extent;
    }

    /** Notes that a moment's phase goes into the state or the drift, where {@code reach} bounds what each weight multiplies. */
    void keep(double[] moment, double[] reach) {
        variance += squaredError(moment, reach);
    }

    /** Notes that a moment's phase goes into a sample. */
    void read(double[] moment, double[] reach) {
        worst = Math.max(worst, variance + squaredError(moment, reach));
    }

    private double squaredError(double[] moment, double[] reach) {
        double turns = 0x1p-17
                * (Math.abs(moment[0])
                        + Math.abs(moment[1])
                        + Math.abs(moment[2])
                        + extent.largest(Extent.OFF_RESONANCE));
        for (int i = Layout.SAMPLE_WEIGHTS; i < moment.length; i++) {
            turns += Math.abs(moment[i]) * reach[i - Layout.SAMPLE_WEIGHTS];
        }
        return (PER_TURN * turns) * (PER_TURN * turns);
    }

    /** Notes a pulse, under which displacements cause up to {@code turns} of phase. */
    void pulse(int steps, double turns, double seconds) {
        double remembered = Math.min(1, 1 / (extent.minR2 * seconds));
        variance += remembered * (Math.min(steps, 1e4) * PER_STEP * PER_STEP + (PER_TURN * turns) * (PER_TURN * turns));
    }

    /** Notes how long the steps of a stretch of a pulse took together. */
    void relax(int steps, double seconds) {
        if (seconds < steps * TOO_SHORT_SECONDS) {
            lost += Math.min(seconds * extent.maxR2, steps * PER_STEP);
            mostLost = Math.max(mostLost, lost);
        }
    }

    void pass(double seconds) {
        lost /= 1 + extent.minR2 * seconds;
        variance /= 1 + 2 * extent.minR2 * seconds;
    }

    double estimate() {
        return Math.sqrt(ALWAYS * ALWAYS + coherent * coherent + mostLost * mostLost + worst);
    }
}
