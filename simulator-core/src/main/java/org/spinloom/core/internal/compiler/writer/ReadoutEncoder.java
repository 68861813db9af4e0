package org.spinloom.core.internal.compiler.writer;

import java.util.Arrays;
import org.spinloom.core.internal.program.Op;

/** Gathers consecutive samples of one ADC event into runs that are evenly spaced and runs that are not. */
final class ReadoutEncoder {
    /** Takes a run of samples at any k, whose phases stay small. */
    interface Sink {

        /** The rows are those of the pending phase at each sample, and change afterwards. */
        void free(int firstSample, double[][] rows, int from, int to);
    }

    private final ProgramTables tables;
    private final PlainReadouts plain;
    private final Sink sink;
    private final int shortestEvenRun;
    private final double evenTurns;
    private final double[][] moments;
    private final double[] leverage;
    private int firstSample;
    private int pending;

    ReadoutEncoder(ProgramTables tables, PlainReadouts plain, Sink sink, ErrorBudget budget) {
        this.tables = tables;
        this.plain = plain;
        this.sink = sink;
        shortestEvenRun = budget.settings().shortestEvenRun();
        evenTurns = budget.evenTurns();
        moments = new double[Op.MAX_SAMPLES][tables.layout.sampleFloats()];
        leverage = plain.leverage;
    }

    /** Leaves the next samples to another, and returns the first of them. None may be pending. */
    int skip(int samples) {
        firstSample += samples;
        return firstSample - samples;
    }

    void add(PendingPhase phase) {
        System.arraycopy(phase.row, 0, moments[pending], 0, leverage.length);
        tables.sampleTurns[firstSample + pending] = (float) (phase.commonTurns() - Math.rint(phase.commonTurns()));
        if (++pending == Op.MAX_SAMPLES) {
            flush();
        }
    }

    /** Writes {@code count} evenly spaced samples, of which the first is the only one pending and the last is given. */
    void endEvenRun(PendingPhase last, int count) {
        System.arraycopy(last.row, 0, moments[count - 1], 0, leverage.length);
        Arrays.fill(tables.sampleTurns, firstSample, firstSample + count, tables.sampleTurns[firstSample]);
        writeEven(0, count);
        firstSample += count;
        pending = 0;
    }

    /** Writes the pending samples. It must come before any other operation, and at the end of an ADC event. */
    void flush() {
        int free = 0;
        for (int next = 0; next < pending; ) {
            int run = evenRun(next);
            if (run >= shortestEvenRun) {
                writeFree(free, next);
                writeEven(next, run);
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

    private int evenRun(int from) {
        int run = Math.min(2, pending - from);
        for (; from + run < pending; run++) {
            double turns = 0;
            for (int i = 0; i < leverage.length; i++) {
                double even = moments[from][i] + run * (moments[from + 1][i] - moments[from][i]);
                turns += leverage[i] * Math.abs(moments[from + run][i] - even);
            }
            if (turns > evenTurns) {
                break;
            }
        }
        return run;
    }

    private void writeEven(int from, int count) {
        tables.add(plain.even(firstSample + from, count, moments[from], moments[from + count - 1]));
    }

    private void writeFree(int from, int to) {
        for (int anchor = from, end; anchor < to; anchor = end) {
            end = plain.endOfFreeRun(moments, anchor, to);
            sink.free(firstSample + anchor, moments, anchor, end);
        }
    }
}
