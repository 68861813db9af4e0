package org.spinloom.core.internal.run;

import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.BackendException;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.Engine;
import org.spinloom.core.internal.backend.SignalFrame;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.checkpoint.ProgramDigest;
import org.spinloom.core.internal.compiler.CompiledCohort;
import org.spinloom.core.internal.cpu.CpuBackend;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.spins.EngineInput;
import org.spinloom.core.internal.spins.PackedSpins;
import org.spinloom.core.internal.spins.StateSink;

/** A cohort, for the back ends that run programs. Executors get the program and flat columns, and nothing of the model. */
final class CohortGroup implements SpinGroup {

    private final CompiledCohort compiled;
    private final EngineInput input;
    private final SignalFrame frame;
    private byte @Nullable [] fingerprint;

    private record Remote(Program program, int size, SignalSum.Form form) implements RemoteGroup {
        @Override
        public int grain(Backend backend) {
            return engine(backend).grain(program, size);
        }

        @Override
        public BatchResult run(Backend backend, Batch batch, @Nullable PackedSpins spins, Monitor monitor) {
            SignalSum sum = form.empty();
            double[][][] states =
                    new double[program.instants()][program.layout().state().width()][batch.to() - batch.from()];
            StateSink sink = (instant, from, count, state) -> {
                for (int row = 0; row < state.length; row++) {
                    for (int i = 0; i < count; i++) {
                        states[instant][row][from - batch.from() + i] = state[row][i];
                    }
                }
            };
            EngineInput input = new EngineInput(program, Objects.requireNonNull(spins), sink);
            return new BatchResult(sum, engine(backend).execute(input, batch, sum, monitor), states);
        }
    }

    CohortGroup(CompiledCohort compiled) {
        this(compiled, compiled.input());
    }

    private CohortGroup(CompiledCohort compiled, EngineInput input) {
        this.compiled = compiled;
        this.input = input;
        frame = compiled.frame();
    }

    /** Returns a group whose states are left out of the job's history. */
    static CohortGroup unrecorded(CompiledCohort compiled) {
        return new CohortGroup(compiled, new EngineInput(compiled.program(), compiled.spins(), (_, _, _, _) -> {}));
    }

    /** Runs some batches on this thread, and returns their signal. */
    double[][] signalOnCpu(List<Batch> batches, Monitor monitor) {
        SignalSum sum = frame.form.empty();
        batches.forEach(batch -> execute(new CpuBackend(), batch, sum, monitor));
        double[][] signal =
                new double[compiled.job().coils()][2 * compiled.program().samples()];
        frame.addTo(signal, sum);
        return signal;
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
        return compiled.cohort().size();
    }

    @Override
    public int spin(int member) {
        return compiled.cohort().spin(member);
    }

    @Override
    public SignalFrame frame() {
        return frame;
    }

    @Override
    public byte[] fingerprint() {
        fingerprint = fingerprint == null ? ProgramDigest.fingerprint(compiled) : fingerprint;
        return fingerprint;
    }

    @Override
    public double cost() {
        return (double) compiled.program().cost();
    }

    @Override
    public List<Provenance> execute(Backend backend, Batch batch, SignalSum sum, Monitor monitor) {
        return engine(backend).execute(input, batch, sum, monitor);
    }

    @Override
    public RemoteGroup remote() {
        return new Remote(compiled.program(), size(), frame.form);
    }

    @Override
    public PackedSpins pack(int from, int to) {
        return PackedSpins.of(compiled.program().columns(), compiled.spins(), from, to);
    }

    @Override
    public long bytesEach() {
        return compiled.program().columns().bytesPerSpin();
    }

    @Override
    public void record(int from, double[][][] states) {
        for (int instant = 0; instant < states.length; instant++) {
            float[][] state = new float[states[instant].length][states[instant][0].length];
            for (int row = 0; row < state.length; row++) {
                for (int i = 0; i < state[row].length; i++) {
                    state[row][i] = (float) states[instant][row][i];
                }
            }
            input.states().accept(instant, from, state[0].length, state);
        }
    }
}
