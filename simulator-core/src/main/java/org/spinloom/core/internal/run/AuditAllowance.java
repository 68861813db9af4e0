package org.spinloom.core.internal.run;

import java.util.stream.IntStream;
import org.spinloom.core.internal.compiler.CompiledCohort;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.motion.internal.Kinematics;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.Sequence;

/** The work that the audits of one run may give {@code reference}, counted in steps of one spin and never by the clock. */
final class AuditAllowance {
    /** About a second of one core. The cohorts share it by their spins. */
    private static final double ALWAYS = 4e6;

    /** Each cohort adds a tenth of its own work. A step takes as long as this many instructions of a program. */
    private static final double INSTRUCTIONS_PER_STEP = 10 * 5000;

    /** Working out a step's fields costs as much as taking this many spins through it. */
    private static final int SHARED_WORK = 3;

    private static final double LONGEST_PULSE_STEP_SECONDS = 3.5e-6;

    private static final int SAMPLE = 16;

    private double left;

    /** Pays for all spins of a small cohort or for some of a large one, and returns their number. That is 0 rather than one of several. */
    int spend(CompiledCohort compiled) {
        left += earned(compiled)
                + ALWAYS * compiled.cohort().size() / compiled.job().spins().count();
        double steps = otherSteps(compiled) + pulseSteps(compiled);
        double shared = SHARED_WORK + visitsForPivots(compiled.job().spins());
        int size = compiled.cohort().size();
        int wanted = size <= 2 * SAMPLE || steps * size <= ALWAYS / 8 ? size : SAMPLE;
        int count = (int) Math.min(wanted, left / steps - shared);
        if (count < Math.min(wanted, 2)) {
            return 0;
        }
        left -= steps * (count + shared);
        return count;
    }

    /** Returns whether a sample would take longer than a tenth of the run, and mostly for the steps of pulses. */
    static boolean isSlowedByPulses(CompiledCohort compiled) {
        double ofPulses = pulseSteps(compiled);
        return ofPulses > otherSteps(compiled) && ofPulses * (SAMPLE + SHARED_WORK) > earned(compiled);
    }

    private static double earned(CompiledCohort compiled) {
        return (double) compiled.program().cost() * compiled.cohort().size() / INSTRUCTIONS_PER_STEP;
    }

    /** Counts the steps roughly. A program has an operation wherever a motion, a map or diffusion needs one. */
    private static double otherSteps(CompiledCohort compiled) {
        Sequence sequence = compiled.job().sequence();
        return sequence.adcSamples()
                + 4.0 * sequence.blocks().size()
                + compiled.program().ops().size() / 8.0;
    }

    /** Each pool costs about three steps, and stiff ones cut every step into many. */
    private static double pulseSteps(CompiledCohort compiled) {
        PoolSystem pools = compiled.cohort().pools();
        return pulseSteps(compiled.job().sequence())
                * (pools == null ? 1 : 3 * pools.count() * (1 + 6 * LONGEST_PULSE_STEP_SECONDS * pools.fastestRate()));
    }

    private static double pulseSteps(Sequence sequence) {
        double steps = 0;
        for (Block block : sequence.blocks()) {
            steps += block.rf()
                    .map(RfPulse::shape)
                    .map(shape ->
                            Math.max(shape.samplesPerChannel(), shape.durationSeconds() / LONGEST_PULSE_STEP_SECONDS))
                    .orElse(0.0);
        }
        return steps;
    }

    /** A motion whose mean or radius changes visits all its spins at each step. */
    private static double visitsForPivots(Spins spins) {
        Kinematics kinematics = spins.kinematics();
        return IntStream.range(0, kinematics.movers().size())
                .filter(motion -> kinematics.fixedPivot(motion) == null)
                .mapToDouble(motion -> kinematics.movers().get(motion).span().count() / 2.0)
                .sum();
    }
}
