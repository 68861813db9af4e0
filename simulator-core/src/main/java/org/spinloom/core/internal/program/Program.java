package org.spinloom.core.internal.program;

import java.io.Serializable;
import java.util.List;
import java.util.function.UnaryOperator;

/**
 * What one cohort of spins goes through: operations, and the flat tables that they refer to. All that the spins have in
 * common was worked out in float64. The arrays are shared and must not be changed.
 *
 * @param columns all that the host gives for each spin. It starts with the layout's constants
 * @param parameters the numbers of the operations that change variables
 * @param sampleTurns the phase that all spins share at each ADC sample. Engines leave it out, and the host applies it
 * @param snapshotTurns the same for each {@link Op.Snapshot}
 * @param patchSpins the spins of a patch, a power of two, or 0 if no readout is interpolated. Patches start at its multiples
 * @param roundingError an estimate of the relative error that float32 causes in one spin's signal
 */
@SuppressWarnings("ArrayRecordComponent") // Programs are never compared, and copies of the tables would be large.
public record Program(
        Layout layout,
        ColumnTable columns,
        List<Op> ops,
        int[] phaseInts,
        float[] phaseFloats,
        float[] sampleRows,
        float[] steps,
        float[] parameters,
        float[] sampleTurns,
        double[] snapshotTurns,
        List<PropagatorTable> propagatorTables,
        List<SamplePattern> patterns,
        int patchSpins,
        double roundingError)
        implements Serializable {

    public Program withOps(List<Op> other) {
        return withOps(other, parameters, snapshotTurns);
    }

    /** Returns this program with other operations, which need more parameters and record other instants. */
    public Program withOps(List<Op> other, float[] moreParameters, double[] otherSnapshotTurns) {
        return new Program(
                layout,
                columns,
                other,
                phaseInts,
                phaseFloats,
                sampleRows,
                steps,
                moreParameters,
                sampleTurns,
                otherSnapshotTurns,
                propagatorTables,
                patterns,
                patchSpins,
                roundingError);
    }

    /** Returns this program with each float of its phases, samples, steps and parameters changed. */
    public Program withFloats(UnaryOperator<float[]> change) {
        return new Program(
                layout,
                columns,
                ops,
                phaseInts,
                change.apply(phaseFloats),
                change.apply(sampleRows),
                change.apply(steps),
                change.apply(parameters),
                sampleTurns,
                snapshotTurns,
                propagatorTables,
                patterns,
                patchSpins,
                roundingError);
    }

    /** Returns the number of rows of the signal. A sum holds them one after the other. */
    public int coils() {
        return Math.max(1, layout.coils());
    }

    public int samples() {
        return sampleTurns.length;
    }

    /** Returns the number of instants at which states are recorded. */
    public int instants() {
        return snapshotTurns.length;
    }

    /** Counts the propagators that a spin must keep at once. */
    public int propagatorSlots() {
        int slots = 0;
        for (Op op : ops) {
            slots = switch (op) {
                case Op.BuildPropagator build -> Math.max(slots, build.slot() + 1);
                case Op.LookUp lookUp -> Math.max(slots, lookUp.slot() + 1);
                default -> slots;
            };
        }
        return slots;
    }

    /** Counts the propagators of its pools that a spin must keep at once. */
    public int poolSlots() {
        int slots = 0;
        for (Op op : ops) {
            slots = op instanceof Op.LookUpPools lookUp ? Math.max(slots, lookUp.slot() + 1) : slots;
        }
        return slots;
    }

    /** Returns whether the program looks pulses up, blends them or keeps readouts. */
    public boolean hasShortCuts() {
        return !patterns.isEmpty() || ops.stream().anyMatch(op -> op instanceof Op.LookUp || op instanceof Op.Blend);
    }

    /** Counts the readouts whose starts a spin must keep at once. */
    public int keptSlots() {
        int slots = 0;
        for (Op op : ops) {
            slots = op instanceof Op.Keep keep ? Math.max(slots, keep.slot() + 1) : slots;
        }
        return slots;
    }

    /** Returns roughly how many arithmetic instructions an operation takes for one spin. */
    public long cost(Op op) {
        return switch (op) {
            case Op.ReadEven read -> Costs.evenReadout(layout, read.samples());
            case Op.ReadFree read -> Costs.freeReadout(layout, read.samples());
            case Op.Keep _ -> Costs.keeping(layout);
            case Op.ReadKept read -> {
                SamplePattern pattern = patterns.get(read.pattern());
                int count = read.readouts().size();
                yield Costs.keptReadouts(layout, pattern.nodes(), count)
                        + (pattern.isInterpolated()
                                ? count * Costs.interpolation(layout, pattern.nodes(), pattern.samples(), patchSpins)
                                : 0);
            }
            case Op.Pulse pulse -> Costs.stepping(layout, pulse.steps());
            case Op.BuildPropagator build ->
                Costs.building(layout, build.pulse().steps());
            case Op.LookUp lookUp ->
                Costs.lookUp(propagatorTables.get(lookUp.table()).terms());
            case Op.Blend blend -> Costs.blend(blend.slots());
            case Op.OnPools onPools -> Costs.onPools(layout.pools(), onPools);
            case Op.Walk _ -> 150;
            case Op.Interpolate interpolate ->
                10 + layout.sampled().get(interpolate.sampled()).cost();
            case Op.Locate _ -> 100L * layout.transforms().size();
            case Op.Precess _, Op.Snapshot _, Op.ApplyPropagator _, Op.Reset _ -> 60;
        };
    }

    /** Returns the sum of all operations' costs. */
    public long cost() {
        long total = 0;
        for (Op op : ops) {
            total += cost(op);
        }
        return total;
    }
}
