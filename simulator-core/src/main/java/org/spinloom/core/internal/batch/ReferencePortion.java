package org.spinloom.core.internal.batch;

import java.util.Arrays;
import java.util.List;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Crate;
import org.spinloom.core.internal.reference.ReferenceBackend;

/** The whole phantom, for the back end {@code reference}. That runs no program, so executors get the job itself. */
record ReferencePortion(Job job, SignalSum.Form form) implements Portion, Recipe {

    /** Rough numbers of instructions, counted as a vector unit would get through in the same time. */
    private static final double PER_STEP = 5000;

    private static final double STEPS_PER_PULSE = 500;

    @Override
    public int size() {
        return job.spins().count();
    }

    @Override
    public int spin(int member) {
        return member;
    }

    @Override
    public double cost() {
        return PER_STEP
                * (job.sequence().adcSamples()
                        + STEPS_PER_PULSE * job.sequence().rfPulses());
    }

    @Override
    public Recipe recipe() {
        return this;
    }

    @Override
    public List<Provenance> execute(Backend backend, Batch batch, SignalSum sum, Monitor monitor) {
        ReferenceBackend.execute(job, batch, sum, monitor);
        return List.of(ReferenceBackend.provenance());
    }

    @Override
    public Crate pack(int from, int to) {
        return Crate.empty(from, to);
    }

    @Override
    public long bytesEach() {
        return 0;
    }

    @Override
    public void record(int from, double[][] states) {
        for (int row = 0; row < states.length; row++) {
            System.arraycopy(states[row], 0, job.history().values(row / 3)[row % 3], from, states[row].length);
        }
    }

    @Override
    public Gauge gauge(Backend backend) {
        return new Gauge(ReferenceBackend.provenance(), ReferenceBackend.grain(job));
    }

    @Override
    public Partial run(Backend backend, Crate crate, int threads, Monitor monitor) {
        SignalSum sum = form.empty();
        List<Provenance> provenance = execute(backend, new Batch(crate.from(), crate.to(), threads, 1), sum, monitor);
        double[][] states = new double[3 * job.history().size()][];
        Arrays.setAll(
                states, row -> Arrays.copyOfRange(job.history().values(row / 3)[row % 3], crate.from(), crate.to()));
        return new Partial(sum, provenance, states);
    }
}
