package org.spinloom.core.internal.batch;

import java.util.List;
import org.spinloom.core.BackendException;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.Engine;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Compiled;
import org.spinloom.core.internal.program.Crate;
import org.spinloom.core.internal.program.Program;

/** A cohort, for the back ends that run programs. Executors get the program and flat columns, and nothing of the model. */
record CohortPortion(Compiled compiled, SignalSum.Form form) implements Portion {

    private record Sent(Program program, int size, SignalSum.Form form) implements Recipe {

        @Override
        public Gauge gauge(Backend backend) {
            return new Gauge(engine(backend).provenance(), engine(backend).grain(program, size));
        }

        @Override
        public Partial run(Backend backend, Crate crate, int threads, Monitor monitor) {
            SignalSum sum = form.empty();
            double[][] states = new double[3 * program.instants()][crate.to() - crate.from()];
            Batch batch = new Batch(crate.from(), crate.to(), threads, 1);
            return new Partial(
                    sum, engine(backend).execute(crate.open(program, size, states), batch, sum, monitor), states);
        }
    }

    private static Engine engine(Backend backend) {
        if (backend instanceof Engine engine) {
            return engine;
        }
        throw new BackendException(
                "an executor lacks Java's Vector API; add --add-modules=jdk.incubator.vector to spark.executor.extraJavaOptions");
    }

    @Override
    public int size() {
        return compiled.size();
    }

    @Override
    public int spin(int member) {
        return compiled.cohort().spin(member);
    }

    @Override
    public double cost() {
        return (double) compiled.program().cost();
    }

    @Override
    public Recipe recipe() {
        return new Sent(compiled.program(), size(), form);
    }

    @Override
    public List<Provenance> execute(Backend backend, Batch batch, SignalSum sum, Monitor monitor) {
        return engine(backend).execute(compiled, batch, sum, monitor);
    }

    @Override
    public Crate pack(int from, int to) {
        return Crate.of(compiled, from, to);
    }

    @Override
    public long bytesEach() {
        return Crate.bytesEach(compiled.program());
    }

    @Override
    public void record(int from, double[][] states) {
        for (int row = 0; row < states.length; row += 3) {
            float[][] state = new float[3][states[row].length];
            for (int axis = 0; axis < 3; axis++) {
                for (int i = 0; i < state[axis].length; i++) {
                    state[axis][i] = (float) states[row + axis][i];
                }
            }
            compiled.record(row / 3, from, state[0].length, state);
        }
    }
}
