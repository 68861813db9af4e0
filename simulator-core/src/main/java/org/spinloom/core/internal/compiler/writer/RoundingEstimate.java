package org.spinloom.core.internal.compiler.writer;

import java.util.Arrays;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.spins.CohortBounds;

/** Estimates the relative error that float32 causes in one spin's signal, as independent errors that add in squares and fade with T2. */
final class RoundingEstimate {
    /** Sines, recurrences and sums cause about this much in any run. */
    private static final double ALWAYS = 5e-6;
    /** The typical error, in radians, of each turn of a phase that float32 holds whole. */
    private static final double PER_TURN = 2 * Math.PI * 1.5e-8;

    private static final double PER_STEP = 6e-8;

    /** A repeated pulse is rounded in the same way each time. */
    private static final double PER_COHERENT_PULSE = 1.5e-7;

    /** What a step shorter than this relaxes is below float32's last bit, and is lost in the same way each time. */
    private static final double TOO_SHORT_SECONDS = 1e-7;

    private final CohortBounds cohort;
    private final double coherent;
    /** For each phase term, the size of the numbers whose rounding is in its variable. */
    private final double[] magnitudes;

    /** For each phase term, the turns that its magnitude has caused in this block. Their errors have one sign. */
    private final double[] carriedTurns;

    private double pulseTurns;
    private double detunedTurns;
    private double mostDetunedTurns;
    private double variance;
    private double worst;
    private double lost;
    private double mostLost;

    /** What Mz may have lost or gained, in changes that are too small for float32 and too alike to cancel. */
    private double drift;

    private double mostDrift;

    RoundingEstimate(CohortBounds cohort, ErrorBudget budget, int terms) {
        magnitudes = new double[terms];
        carriedTurns = new double[terms];
        coherent = PER_COHERENT_PULSE * budget.coherentPulses();
        this.cohort = cohort;
    }

    void setMagnitude(int term, double magnitude) {
        magnitudes[term] = magnitude;
    }

    /** Notes that a row's phase goes into the state or the pending phase. */
    void keep(double[] row) {
        variance += squaredError(row);
        for (int term = 0; term < magnitudes.length; term++) {
            carriedTurns[term] += row[Layout.SAMPLE_WEIGHTS + term] * magnitudes[term];
        }
    }

    /** Notes that a row's phase goes into a sample. */
    void read(double[] row) {
        worst = Math.max(worst, variance + squaredError(row) + squaredCarriedError());
    }

    private double squaredError(double[] row) {
        double turns = 0x1p-17
                * (Math.abs(row[0]) + Math.abs(row[1]) + Math.abs(row[2]) + cohort.largest(CohortBounds.OFF_RESONANCE));
        for (int term = 0; term < magnitudes.length; term++) {
            turns += Math.abs(row[Layout.SAMPLE_WEIGHTS + term]) * magnitudes[term];
        }
        return (PER_TURN * turns) * (PER_TURN * turns);
    }

    private double squaredCarriedError() {
        double squares = pulseTurns * pulseTurns;
        for (double turns : carriedTurns) {
            squares += turns * turns;
        }
        return PER_TURN * PER_TURN * squares;
    }

    /** Notes a pulse, under which variables in plain float32 cause up to {@code turns} of phase. */
    void pulse(int steps, double turns, double seconds) {
        double remembered = Math.min(1, 1 / (cohort.minR2 * seconds));
        variance += remembered * Math.min(steps, 1e4) * PER_STEP * PER_STEP;
        pulseTurns += Math.sqrt(remembered) * turns;
    }

    /** Notes the turns of a spin far from a pulse's resonance. Its frequency is rounded the same way at each such pulse. */
    void detune(double turns) {
        detunedTurns += turns;
        mostDetunedTurns = Math.max(mostDetunedTurns, detunedTurns);
    }

    /** Notes how long the steps of a stretch of a pulse took together. */
    void relax(int steps, double seconds) {
        if (seconds < steps * TOO_SHORT_SECONDS) {
            lost += Math.min(seconds * cohort.maxR2, steps * PER_STEP);
            mostLost = Math.max(mostLost, lost);
        }
    }

    /**
     * Notes that Mz recovers for a time. Recovery by a share x changes by x² from one time to the next, so it is rounded
     * the same way about {@code PER_STEP}/x² times in a row.
     */
    void recover(double seconds) {
        if (cohort.maxR1 > 0 && seconds > 0) {
            double least = seconds * cohort.minR1;
            double each = Math.min(2 * seconds * cohort.maxR1, PER_STEP);
            drift = Math.max(drift, Math.min(drift + each, each * PER_STEP / (least * least)));
            mostDrift = Math.max(mostDrift, drift);
        }
    }

    void pass(double seconds) {
        variance += squaredCarriedError();
        pulseTurns = 0;
        detunedTurns /= 1 + cohort.minR2 * seconds;
        Arrays.fill(carriedTurns, 0);
        drift /= 1 + cohort.minR1 * seconds;
        lost /= 1 + cohort.minR2 * seconds;
        variance /= 1 + 2 * cohort.minR2 * seconds;
    }

    double bias() {
        return Math.hypot(mostLost, mostDrift);
    }

    double estimate() {
        return Math.sqrt(ALWAYS * ALWAYS + coherent * coherent + mostLost * mostLost + mostDrift * mostDrift + worst);
    }

    /** Adds what matters only for a spin that has transverse magnetisation under a pulse which passes it by. */
    double ofWorstSpin() {
        return Math.hypot(estimate(), PER_TURN * mostDetunedTurns);
    }
}
