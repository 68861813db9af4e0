package org.spinloom.gpu.internal.check;

import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.spinloom.core.internal.backend.Batch;
import org.spinloom.core.internal.backend.Engine;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.compiler.CompiledCohort;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.run.Backends;
import org.spinloom.core.internal.spins.EngineInput;
import org.spinloom.gpu.internal.kernel.Plan;

/**
 * What a device must put out for spins with pools. It reads each mobile pool by itself and leaves their sum to the host. The back end
 * {@code reference} knows only that sum, so the parts are taken from {@code cpu}, which the check's cases compare with it.
 */
final class PoolReadouts {
    private PoolReadouts() {}

    /** Writes the samples of each pool into their places, and returns the largest magnitude. */
    static double fill(double[] expected, CompiledCohort compiled, Plan plan, Monitor monitor) {
        Program program = compiled.program();
        Engine cpu = (Engine) Backends.select(Backends.parse("cpu", false, null), () -> false, monitor);
        int samples = compiled.job().coils() * program.samples();
        double bound = compiled.job().receiveBound()
                * compiled.cohort().signalBound(compiled.job().sequence().durationSeconds());
        double peak = 0;
        for (int turn = 0; turn < program.layout().pools().mobile(); turn++) {
            SignalSum sum = new SignalSum.Form(samples, bound, false).empty();
            cpu.execute(
                    new EngineInput(readingOnly(turn, program), compiled.spins(), (_, _, _, _) -> {}),
                    new Batch(0, compiled.cohort().size(), 1, 0),
                    sum,
                    monitor);
            int[] places = plan.outputPlaces(samples, turn);
            for (int part = 0; part < 2 * samples; part++) {
                expected[places[part / 2] + part % 2] = sum.get(part);
            }
            peak = Math.max(peak, sum.peak());
        }
        return peak;
    }

    /** Each readout is a pair of operations for each mobile pool: one that shows it, with weights, and one that reads it. */
    private static Program readingOnly(int turn, Program program) {
        List<Op> ops = new ArrayList<>();
        int shown = 0;
        for (Iterator<Op> all = program.ops().iterator(); all.hasNext(); ) {
            Op op = all.next();
            if (op instanceof Op.ShowPools(int matrixAt, int weightsAt) && weightsAt >= 0) {
                List<Op> pair = List.of(new Op.ShowPools(matrixAt, -1), all.next());
                ops.addAll(shown++ % program.layout().pools().mobile() == turn ? pair : List.of());
            } else {
                ops.add(op);
            }
        }
        return program.withOps(ops, program.parameters(), program.snapshotTurns());
    }
}
