package org.spinloom.core.internal.run;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.compiler.CompiledCohort;
import org.spinloom.core.internal.compiler.Compiler;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.spins.Cohort;

/** Compiles a job's cohorts. A program that was compiled to learn the job's cost is kept for the run. One thread calls it. */
final class Compilations {
    /** Programs are kept until they have this many operations and samples together. */
    private static final long KEPT = 2_000_000;

    private record Early(CompiledCohort compiled, List<String> warnings) {}

    private final Job job;
    private final Monitor monitor;
    private final Map<Cohort, Supplier<Early>> early = new HashMap<>();

    Compilations(Job job, Monitor monitor) {
        this.job = job;
        this.monitor = monitor;
    }

    /** Returns whether the job takes more than so many instructions, by {@link org.spinloom.core.internal.program.Program#cost}. */
    boolean costsMoreThan(double instructions) {
        double cost = 0;
        long kept = 0;
        for (Cohort cohort : Compiler.cohorts(job, CompilerSettings.CURRENT)) {
            Early found = quietly(cohort, monitor.quiet());
            CompiledCohort compiled = found.compiled;
            if (kept < KEPT) {
                early.put(cohort, () -> found);
                kept += size(compiled);
            }
            cost += (double) compiled.program().cost() * cohort.size();
            if (cost > instructions) {
                return true;
            }
        }
        return false;
    }

    private static long size(CompiledCohort compiled) {
        return compiled.program().ops().size() + (long) compiled.program().samples();
    }

    private Early quietly(Cohort cohort, Monitor quiet) {
        return new Early(Compiler.compile(job, cohort, quiet), quiet.warnings());
    }

    /** Starts on a cohort while the one before it runs, unless that shows programs to be too large to keep two. */
    void prepare(Cohort next, CompiledCohort before) {
        if (size(before) < KEPT / 4) {
            early.computeIfAbsent(next, _ -> Parallel.aside(job.threads(), () -> quietly(next, monitor.quiet())));
        }
    }

    CompiledCohort compile(Cohort cohort, CompilerSettings settings) {
        Supplier<Early> started = early.remove(cohort);
        if (started == null || !settings.equals(CompilerSettings.CURRENT)) {
            return Compiler.compile(job, cohort, settings, monitor);
        }
        Early known = started.get();
        known.warnings.forEach(monitor::warn);
        return known.compiled;
    }
}
