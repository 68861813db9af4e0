package org.spinloom.core.internal.backend;

import java.util.ArrayList;
import java.util.List;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Members;
import org.spinloom.core.internal.program.Program;

/** A back end that runs programs, on a whole cohort or a piece at a time. */
public interface Engine extends Backend {

    /** Returns what the engine runs on; of several devices, the first. */
    Provenance provenance();

    /** Returns a number of spins such that cutting the cohort at its multiples changes no bit of the sum. */
    int grain(Program program, int spins);

    /**
     * Adds the readouts of some members to a sum, and returns what computed them.
     *
     * @param batch which starts at a multiple of the {@link #grain}
     */
    List<Provenance> execute(Members members, Batch batch, SignalSum sum, Monitor monitor);

    @Override
    default Outcome run(Job job, Monitor monitor) {
        // A cohort with fewer spins than there are devices uses only the first ones.
        List<Provenance> widest = new ArrayList<>(List.of(provenance()));
        Cohorts.Executor whole = (compiled, share) -> {
            SignalSum sum = Cohorts.sumForm(job, compiled.cohort()).empty();
            List<Provenance> used =
                    execute(compiled, new Batch(0, compiled.size(), job.threads(), share), sum, monitor);
            widest.addAll(used.subList(Math.min(widest.size(), used.size()), used.size()));
            return sum;
        };
        return new Outcome(Cohorts.run(job, monitor, whole, whole), widest);
    }
}
