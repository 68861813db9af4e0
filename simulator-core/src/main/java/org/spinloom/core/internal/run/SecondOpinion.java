package org.spinloom.core.internal.run;

import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.compiler.CompiledCohort;
import org.spinloom.core.internal.compiler.Compiler;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;

/**
 * A quick audit, for scans whose pulses make {@code reference} take far longer than the run. Some spins go through the program and
 * through a finer one that was compiled for them alone, with no short cuts and {@link Dither other rounding}. Their difference holds the errors of both.
 */
final class SecondOpinion {
    private static final int SAMPLE = 64;
    private static final double FINENESS = 4;

    private final CompiledCohort compiled;
    private final Audit audit;
    private final Monitor monitor;

    SecondOpinion(CompiledCohort compiled, Audit audit, Monitor monitor) {
        this.compiled = compiled;
        this.audit = audit;
        this.monitor = monitor.quiet();
    }

    /** Returns whether this audit can see what the cohort is in doubt for, and saves time. */
    boolean isSuitable() {
        return Backends.hasVectors()
                && compiled.cohort().size() > 2 * SAMPLE
                && compiled.accuracy().roundingBias() * audit.weakness()
                        < compiled.job().tolerance() / 4
                && AuditAllowance.isSlowedByPulses(compiled);
    }

    /** Returns the program's errors, unless they leave a doubt that {@code reference} must settle. */
    Optional<Audit.Errors> errors(CompilerSettings settings) {
        Job job = compiled.job();
        int[] sample = audit.byDensity(SAMPLE);
        Supplier<double[][]> fast = Parallel.aside(job.threads(), () -> signal(compiled.only(sample)));
        CompiledCohort finer =
                Compiler.compile(job, compiled.cohort().only(sample), settings.withFineness(FINENESS), monitor);
        double[][] other = signal(Dither.of(finer));
        double[][] seen = fast.get();
        Audit.Errors errors = audit.judge(finer.cohort(), Audit.minus(seen, other), other);
        double safe = Audit.SAFE_SHARE * job.tolerance();
        // Errors that rounding explains, by its estimate or by vanishing without the dither, do not add up in phase.
        // Finer steps would not lessen them.
        boolean settled = errors.worst() <= safe
                || errors.total()
                        <= Math.min(job.tolerance(), compiled.program().roundingError())
                || (errors.total() <= safe
                        && audit.judge(finer.cohort(), Audit.minus(seen, signal(finer)), other)
                                        .worst()
                                <= safe);
        return settled ? Optional.of(errors) : Optional.empty();
    }

    private double[][] signal(CompiledCohort few) {

        return CohortGroup.unrecorded(few)
                .signalOnCpu(List.of(new Batch(0, few.cohort().size(), 1, 0)), monitor);
    }
}
