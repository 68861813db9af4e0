package org.spinloom.core.internal.program;

import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;

/** Gathers consecutive samples of one ADC event, and writes the cheapest operations that take them. */
final class ReadoutEncoder {
    /** Fewer evenly spaced samples than this do not repay the set-up of a recurrence. */
    static final int SHORTEST_RUN = 8;
    /** Within a free readout, phases are plain float32 and must stay this small. */
    private static final double MAX_TURNS = 32;

    private final ProgramWriter writer;
    private final double uniformTurns;
    private final double[][] moments;
    /** The most turns that one unit of each entry of a moment can cause. */
    private final double[] leverage;

    private final Map<Content, Integer> stepRecords = new HashMap<>();
    private int firstSample;
    private int pending;

    ReadoutEncoder(ProgramWriter writer, Extent extent, Budget budget) {
        this.writer = writer;
        uniformTurns = budget.uniformTurns();
        moments = new double[Op.MAX_SAMPLES][writer.layout.sampleFloats()];
        leverage = new double[writer.layout.sampleFloats()];
        for (int i = 0; i < Layout.SAMPLE_WEIGHTS; i++) {
            leverage[i] = extent.largest(i);
        }
    }

    /** Bounds what each weight multiplies in the samples to come. Call it with none pending. */
    void setReach(double[] reach) {
        for (int i = Layout.SAMPLE_WEIGHTS; i < leverage.length; i++) {
            leverage[i] = 2 * reach[i - Layout.SAMPLE_WEIGHTS];
        }
    }

    void add(Dephasing dephasing) {
        System.arraycopy(dephasing.moment, 0, moments[pending], 0, leverage.length);
        writer.commonTurns[firstSample + pending] = (float) (dephasing.commonTurns - Math.rint(dephasing.commonTurns));
        if (++pending == Op.MAX_SAMPLES) {
            flush();
        }
    }

    /** Writes {@code count} evenly spaced samples, of which the first is the only one pending and the last is given. */
    void endEvenRun(Dephasing last, int count) {
        System.arraycopy(last.moment, 0, moments[count - 1], 0, leverage.length);
        Arrays.fill(writer.commonTurns, firstSample, firstSample + count, writer.commonTurns[firstSample]);
        writeUniform(0, count);
        firstSample += count;
        pending = 0;
    }

    /** Writes the pending samples. It must come before any other operation, and at the end of an ADC event. */
    void flush() {
        int free = 0;
        for (int next = 0; next < pending; ) {
            int run = uniformRun(next);
            if (run >= SHORTEST_RUN) {
                writeFree(free, next);
                writeUniform(next, run);
                next += run;
                free = next;
            } else {
                next++;
            }
        }
        writeFree(free, pending);
        firstSample += pending;
        pending = 0;
    }

    private int uniformRun(int from) {
        int run = Math.min(2, pending - from);
        for (; from + run < pending; run++) {
            double turns = 0;
            for (int i = 0; i < leverage.length; i++) {
                double even = moments[from][i] + run * (moments[from + 1][i] - moments[from][i]);
                turns += leverage[i] * Math.abs(moments[from + run][i] - even);
            }
            if (turns > uniformTurns) {
                break;
            }
        }
        return run;
    }

    private void writeUniform(int from, int count) {
        double[] step = new double[leverage.length];
        for (int i = 0; i < step.length; i++) {
            // Dropping the last bits lets equal readouts share a record, whose phasors a back end can then keep.
            double exact = (moments[from + count - 1][i] - moments[from][i]) / (count - 1);
            double grain = i == Layout.SAMPLE_TIME ? 0x1p-52 : 0x1p-36;
            step[i] = Math.rint(exact / grain) * grain + 0.0;
        }
        int record = stepRecords.computeIfAbsent(new Content(step), _ -> writer.record(step, 0));
        writer.op(Op.READ_UNIFORM, writer.record(moments[from], 0), firstSample + from, count, record);
    }

    private void writeFree(int from, int to) {
        for (int anchor = from, end; anchor < to; anchor = end) {
            int row = writer.sampleRows.size() / leverage.length;
            for (end = anchor; end < to && turnsBetween(anchor, end) <= MAX_TURNS; end++) {
                for (int i = 0; i < leverage.length; i++) {
                    writer.sampleRows.add(moments[end][i] - moments[anchor][i]);
                }
            }
            if (end == anchor) {
                throw new IllegalArgumentException("the fields or the motions are too large to simulate");
            }
            writer.op(Op.READ_FREE, writer.record(moments[anchor], 0), firstSample + anchor, end - anchor, row);
        }
    }

    private double turnsBetween(int first, int second) {
        double turns = 0;
        for (int i = 0; i < leverage.length; i++) {
            turns += leverage[i] * Math.abs(moments[second][i] - moments[first][i]);
        }
        return turns;
    }
}
