package org.spinloom.core.internal.compiler.writer;

/**
 * The compiler's tuning. A checkpoint of format version 1 is tied to the exact program of the release that wrote it, so
 * any change to what the compiler writes goes behind a setting here, and {@link #VERSION_1} keeps its value.
 *
 * @param rememberedPulses the errors of at least this many pulses are taken to add up, since Mz remembers them for longer than T2
 * @param shortestEvenRun fewer evenly spaced samples than this do not repay the set-up of a recurrence
 * @param propagatorUses a pulse that recurs this often gets a propagator
 * @param propagatorSlots the most propagators that a spin keeps at once
 * @param checksEnds whether the fit to a heart beat is checked at the very ends of a stretch, where a spin may meet the axis
 * @param longHolds whether holds under pulses count on the errors of their two halves to cancel
 * @param thoroughProbes whether the fit to a map that may have small features is checked on every spin
 * @param exactGradients whether the gradient that a displacement is multiplied by under a pulse is made exact in float32
 * @param fineness how many times finer than the tolerance asks for all approximations are
 */
public record CompilerSettings(
        int rememberedPulses,
        int shortestEvenRun,
        int propagatorUses,
        int propagatorSlots,
        boolean checksEnds,
        boolean longHolds,
        boolean thoroughProbes,
        boolean exactGradients,
        ShortCuts shortCuts,
        double fineness) {
    /** When pulses are looked up or blended, and readouts are read together or interpolated. */
    public enum ShortCuts {
        /** Never, and the cohorts keep the phantom's order. */
        NONE,
        WHERE_CHEAPER,
        /** Wherever they keep the tolerance, so that small scenes can test them. */
        WHERE_POSSIBLE
    }

    /** Fewer spins than this cannot repay the planning of a short cut. */
    private static final int FEW_SPINS = 128;

    /** The settings of new runs. Building a propagator costs a little under four plain pulses. */
    public static final CompilerSettings CURRENT =
            new CompilerSettings(32, 8, 4, 64, true, true, true, true, ShortCuts.WHERE_CHEAPER, 1);

    /** The settings of runs that resume a checkpoint of format version 1. They never change. */
    public static final CompilerSettings VERSION_1 =
            new CompilerSettings(32, 8, 4, 64, false, false, false, false, ShortCuts.NONE, 1);

    public CompilerSettings withFineness(double other) {
        return new CompilerSettings(
                rememberedPulses,
                shortestEvenRun,
                propagatorUses,
                propagatorSlots,
                checksEnds,
                longHolds,
                thoroughProbes,
                exactGradients,
                shortCuts,
                other);
    }

    public CompilerSettings with(ShortCuts other) {
        return new CompilerSettings(
                rememberedPulses,
                shortestEvenRun,
                propagatorUses,
                propagatorSlots,
                checksEnds,
                longHolds,
                thoroughProbes,
                exactGradients,
                other,
                fineness);
    }

    /** Returns whether the methods for a cohort's pulses and readouts are chosen when all of them are known. */
    public boolean plansShortCuts(int spins) {
        return shortCuts == ShortCuts.WHERE_POSSIBLE || (shortCuts == ShortCuts.WHERE_CHEAPER && spins >= FEW_SPINS);
    }

    /** Returns whether a short cut is taken, given its cost and that of the plain way. */
    public boolean prefers(double shortCut, double plain) {
        return shortCuts == ShortCuts.WHERE_POSSIBLE || 1.2 * shortCut < plain;
    }
}
