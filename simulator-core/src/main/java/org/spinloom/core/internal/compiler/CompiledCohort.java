package org.spinloom.core.internal.compiler;

import java.util.HashMap;
import java.util.Map;
import java.util.OptionalLong;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.spinloom.core.internal.backend.SignalFrame;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.model.CounterRandom;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.core.internal.spins.CohortSpins;
import org.spinloom.core.internal.spins.ColumnLoader;
import org.spinloom.core.internal.spins.EngineInput;
import org.spinloom.core.internal.spins.HistorySink;

/**
 * A cohort with its program, on the machine that has the phantom.
 *
 * @param forAnySpins gives the program without interpolated readouts, which need whole patches
 */
public record CompiledCohort(
        Job job, Program program, Supplier<Program> forAnySpins, CohortSpins spins, Accuracy accuracy) {
    /**
     * What the compiler knows of its program's errors.
     *
     * @param assumedSignal the share of ρ that it took a spin's signal to be, when it shared out the tolerance
     * @param worstRounding the relative error that float32 may cause in the spin that suffers most
     * @param roundingBias the part of that which any program would have alike
     * @param restsOnProbes whether a fit was checked on some spins, which need not be those that it suits least
     */
    public record Accuracy(double assumedSignal, double worstRounding, double roundingBias, boolean restsOnProbes) {}

    public Cohort cohort() {
        return spins.cohort();
    }

    /** Returns some members alone, with the same steps and fits. */
    public CompiledCohort only(int... members) {
        return with(forAnySpins.get(), cohort().only(members), spins.loaders());
    }

    /** Returns up to so many members that the very same program can run. If it has patches, they are of one. */
    public CompiledCohort few(int count) {
        int each = program.patchSpins();
        if (each == 0) {
            return only(CounterRandom.scattered(cohort().size(), count, 0));
        }
        int first = cohort().size() / 2 / each * each;
        int[] members = IntStream.of(CounterRandom.scattered(Math.min(each, cohort().size() - first), count, 0))
                .map(i -> first + i)
                .toArray();
        Map<Column, ColumnLoader> loaders = new HashMap<>(spins.loaders());
        loaders.put(Column.PATCH_CENTRE, (ColumnLoader.OfFloats)
                (_, _, _, some, out) -> spins.load(Column.PATCH_CENTRE, 0, first, some, out));
        return with(program, cohort().only(members), loaders);
    }

    /** Returns another program for spins of the same job. */
    public CompiledCohort with(Program other, Cohort members, Map<Column, ColumnLoader> loaders) {
        return new CompiledCohort(
                job, other, forAnySpins, new CohortSpins(members, loaders, OptionalLong.empty()), accuracy);
    }

    /** Returns what the sum of the cohort's readouts stands for. */
    public SignalFrame frame() {
        double bound = job.receiveBound() * cohort().signalBound(job.sequence().durationSeconds());
        return new SignalFrame(
                new SignalSum.Form(job.coils() * program.samples(), bound, false),
                cohort().densityUnit(),
                program.sampleTurns());
    }

    /** Returns what an engine takes. Recorded states go to the job's history. */
    public EngineInput input() {
        return new EngineInput(program, spins, new HistorySink(job, cohort(), program));
    }
}
