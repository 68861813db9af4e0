package org.spinloom.core.internal.program;

import java.io.Serializable;

/**
 * What one cohort of spins goes through, as flat tables; see {@link Op} and {@link Layout}. All that the spins have in
 * common was worked out in float64. The arrays are shared and must not be changed.
 */
public final class Program implements Serializable {
    private final Layout layout;
    private final int[] ops;
    private final int[] recordInts;
    private final float[] recordFloats;
    private final float[] sampleRows;
    private final float[] steps;
    private final float[] stations;
    private final float[] commonTurns;
    private final int mapSlots;
    private final double roundingError;
    private final int instants;
    private final SpinColumns columns;

    Program(ProgramWriter writer, Cohort cohort, int knots, int[] ops, int mapSlots, double roundingError) {
        this.layout = writer.layout;
        this.ops = ops;
        this.recordInts = writer.recordInts.toArray();
        this.recordFloats = writer.recordFloats.toArray();
        this.sampleRows = writer.sampleRows.toArray();
        this.steps = writer.steps.toArray();
        this.stations = writer.stations.toArray();
        this.commonTurns = writer.commonTurns;
        this.mapSlots = mapSlots;
        this.instants = writer.recorder.instants();
        this.columns = new SpinColumns(layout, cohort, !writer.startsAtEquilibrium || instants > 0, knots);
        this.roundingError = roundingError;
    }

    public Layout layout() {
        return layout;
    }

    public int[] ops() {
        return ops;
    }

    public int[] recordInts() {
        return recordInts;
    }

    public float[] recordFloats() {
        return recordFloats;
    }

    public float[] sampleRows() {
        return sampleRows;
    }

    public float[] steps() {
        return steps;
    }

    public float[] stations() {
        return stations;
    }

    public int mapSlots() {
        return mapSlots;
    }

    public SpinColumns columns() {
        return columns;
    }

    /** Returns the number of rows of the signal. A sum holds them one after the other. */
    public int coils() {
        return Math.max(1, layout.extras().coils());
    }

    /** Returns the number of instants at which states are recorded. */
    public int instants() {
        return instants;
    }

    /** Returns whether states come from the host or go back to it. */
    public boolean exchangesStates() {
        return columns.hasStates();
    }

    public int samples() {
        return commonTurns.length;
    }

    /** Returns the phase that all spins share at a sample. Back ends leave it out, and the host applies it. */
    public double commonTurns(int sample) {
        return commonTurns[sample];
    }

    /** Returns an estimate of the relative error that float32 causes in one spin's signal. */
    public double roundingError() {
        return roundingError;
    }

    /** Returns roughly how many arithmetic instructions the operation at {@code offset} takes for one spin. */
    public long cost(int offset) {
        long count = ops[offset + Op.B];
        return switch (ops[offset]) {
            case Op.READ_UNIFORM -> 80 + 5 * count * coils();
            case Op.READ_FREE ->
                80 + (26 + layout.weights() + 8L * layout.extras().coils()) * count;
            case Op.PULSE -> (70 + 10L * layout.extras().channels()) * count;
            case Op.BUILD_MAP -> (250 + 10L * layout.extras().channels()) * count;
            case Op.WALK -> 150;
            case Op.FIELDS -> 10 + 5L * layout.extras().fieldColumns();
            case Op.LOCATE -> 100L * layout.stages().size();
            default -> 60;
        };
    }

    /** Returns the sum of all operations' {@link #cost}. */
    public long cost() {
        long total = 0;
        for (int offset = 0; offset < ops.length; offset += Op.SIZE) {
            total += cost(offset);
        }
        return total;
    }
}
