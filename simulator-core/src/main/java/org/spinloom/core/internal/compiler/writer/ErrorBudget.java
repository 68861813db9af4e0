package org.spinloom.core.internal.compiler.writer;

import java.util.List;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.internal.GradientWaveform;

/** Shares the tolerance among the approximations that the compiler makes. */
public final class ErrorBudget {
    /** Finer steps than this tolerance needs would only add float32 rounding. */
    private static final double FINEST = 1e-6;

    /** A map may make a flip nothing, which must not leave its steps no allowance. */
    private static final double LEAST_FLIP = 1e-6;

    private final double tolerance;
    private final CompilerSettings settings;
    private final int pulses;
    private final int coherentPulses;
    private final GradientWaveform.Strength strength;
    private double largestFlip;
    private boolean restsOnProbes;

    public ErrorBudget(Job job, Cohort cohort, CompilerSettings settings) {
        tolerance = Math.max(job.tolerance(), FINEST) / settings.fineness();
        this.settings = settings;
        coherentPulses = mostPulsesWithin(job.sequence(), 1 / cohort.bounds().minR2);
        pulses = Math.max(coherentPulses, Math.min(job.sequence().rfPulses(), settings.rememberedPulses()));
        strength = cohort.movers().isEmpty()
                ? new GradientWaveform.Strength(0, 0)
                : job.played().strength(3 / cohort.bounds().minR2);
    }

    private static int mostPulsesWithin(Sequence sequence, double windowSeconds) {
        List<Block> blocks = sequence.blocks();
        int most = 0;
        for (int b = 0, first = 0, count = 0; b < blocks.size(); b++) {
            count += blocks.get(b).rf().isPresent() ? 1 : 0;
            for (; sequence.startSeconds(first) < sequence.startSeconds(b) - windowSeconds; first++) {
                count -= blocks.get(first).rf().isPresent() ? 1 : 0;
            }
            most = Math.max(most, count);
        }
        return most;
    }

    public double tolerance() {
        return tolerance;
    }

    /** Returns the most pulses within the longest T2. In a balanced train, their errors add up in step. */
    public int coherentPulses() {
        return coherentPulses;
    }

    /** Returns the error, in radians, allowed in all steps of one pulse. A small flip gives a small signal. */
    public double pulseRadians(double flipRadians) {
        double flip = Math.clamp(flipRadians, LEAST_FLIP, 1);
        largestFlip = Math.max(largestFlip, flip);
        return tolerance * flip / (2 * pulses);
    }

    /** Returns the error allowed in interpolating a propagator, relative to what it acts on. Less would be lost in float32. */
    public double propagatorError() {
        return Math.max(5e-8, tolerance / (4 * pulses));
    }

    /** Returns the error allowed in interpolating any spin's signal along a readout, relative to that signal. */
    double readoutError() {
        return Math.max(2e-7, tolerance / 25);
    }

    /** Returns the share of ρ that the allowances of pulses so far take a spin's signal to be. */
    public double assumedSignal() {
        return largestFlip;
    }

    /** Notes that a fit was checked on some spins, which need not be those that it suits least. */
    public void restOnProbes() {
        restsOnProbes = true;
    }

    public boolean restsOnProbes() {
        return restsOnProbes;
    }

    public CompilerSettings settings() {
        return settings;
    }

    /**
     * Returns how far a fitted position may stray. Kept up with the worst sign for three times the longest T2, that
     * would cost the whole tolerance in phase; a fit's error changes sign, and costs far less.
     */
    public double positionMetres() {
        return Math.max(1e-12, tolerance / (2 * Math.PI * strength.travelPerMetre()));
    }

    /** Returns how strong the gradients get within three times the longest T2. It is worked out for moving spins only. */
    public GradientWaveform.Strength gradientStrength() {
        return strength;
    }

    /** Returns whether one spin may once gather a given ∫(position error) dt, as it does at a kink in its motion. */
    public boolean allowsOnce(double metreSeconds) {
        return 2 * Math.PI * strength.peakHzPerMetre() * metreSeconds <= tolerance / 4;
    }

    /** Returns how far, in turns, a sample may lie from an even spacing and still be treated as evenly spaced. */
    double evenTurns() {
        return Math.min(tolerance, 1e-4) * 1e-3 / (2 * Math.PI);
    }
}
