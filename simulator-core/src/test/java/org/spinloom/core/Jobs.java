package org.spinloom.core;

import java.util.List;
import org.spinloom.core.internal.compiler.Compiler;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Program;

/** Gives the tests of internal packages the job of a simulation. */
public final class Jobs {
    private Jobs() {}

    public static Job of(Simulation simulation) {
        return simulation.job();
    }

    public static Monitor silent() {
        return new Monitor(_ -> {}, () -> false);
    }

    /** Returns the program of each cohort. */
    public static List<Program> programs(Simulation simulation, CompilerSettings settings) {
        Job job = of(simulation);
        return Compiler.cohorts(job, settings).stream()
                .map(cohort -> Compiler.compile(job, cohort, settings, silent()).program())
                .toList();
    }
}
