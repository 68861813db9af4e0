package org.spinloom.core.internal.program;

import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Walk;

/** The tables of a program while it is being compiled. */
final class ProgramWriter {
    final Layout layout;
    final Table.Ints recordInts = new Table.Ints();
    final Table.Floats recordFloats = new Table.Floats();
    final Table.Floats sampleRows = new Table.Floats();
    final Table.Floats steps = new Table.Floats();
    final Table.Floats stations = new Table.Floats();
    final float[] commonTurns;
    final Recorder recorder;
    final @Nullable Walk walk;
    final boolean startsAtEquilibrium;
    private final Table.Ints ops = new Table.Ints();

    ProgramWriter(Layout layout, Job job) {
        this.layout = layout;
        commonTurns = new float[job.sequence().adcSamples()];
        recorder = new Recorder(job);
        walk = job.walk();
        startsAtEquilibrium = job.spins().startAtEquilibrium();
    }

    /** Adds a phase record from a moment (kx, ky, kz, t, weights), and returns its index. */
    int record(double[] moment, double constantTurns) {
        for (int i = 0; i < 4; i++) {
            recordInts.add(Fixed.part(moment[i]));
            recordFloats.add(moment[i]);
        }
        recordInts.add(Fixed.turns(constantTurns));
        for (int i = 0; i < 4; i++) {
            recordFloats.add(Fixed.remainder(moment[i]));
        }
        for (int i = Layout.SAMPLE_WEIGHTS; i < layout.sampleFloats(); i++) {
            recordFloats.add(moment[i]);
        }
        return recordInts.size() / Layout.RECORD_INTS - 1;
    }

    void op(int kind, int phase, int a, int b, int c) {
        ops.add(kind);
        ops.add(phase);
        ops.add(a);
        ops.add(b);
        ops.add(c);
    }

    Compiled finish(Cohort cohort, Knots knots, int distinctPulses, double roundingError) {
        MapSlots slots = new MapSlots(ops.toArray(), distinctPulses);
        return new Compiled(
                new Program(this, cohort, knots.size(), slots.ops(), slots.count(), roundingError),
                cohort,
                knots,
                recorder,
                walk);
    }
}
