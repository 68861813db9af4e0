package org.spinloom.core.internal.compiler.writer;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.spins.CohortBounds;

/** Makes the operations that take every sample from every spin, with their rows. */
final class PlainReadouts {
    /** Within a free readout, phases are plain float32 and must stay this small. */
    private static final double MAX_TURNS = 32;

    /** The most turns that one unit of each number of a sample row can cause at present. */
    final double[] leverage;

    /** The same, where an effect knows a tighter bound for the spins that give a signal. */
    final double[] closeLeverage;

    private final ProgramTables tables;
    private final Map<NumbersKey, Integer> stepPhases = new HashMap<>();

    PlainReadouts(ProgramTables tables, CohortBounds cohort) {
        this.tables = tables;
        leverage = new double[tables.layout.sampleFloats()];
        for (int i = 0; i < Layout.SAMPLE_WEIGHTS; i++) {
            leverage[i] = cohort.largest(i);
        }
        closeLeverage = leverage.clone();
    }

    /** Bounds a phase term's variable in the samples to come. */
    void bound(int term, double largest) {
        leverage[Layout.SAMPLE_WEIGHTS + term] = 2 * largest;
        closeLeverage[Layout.SAMPLE_WEIGHTS + term] = 2 * largest;
    }

    void tighten(int term, double largest) {
        int i = Layout.SAMPLE_WEIGHTS + term;
        closeLeverage[i] = Math.min(closeLeverage[i], largest);
    }

    /** Takes the pending phase at the first and the last of evenly spaced samples. */
    Op.ReadEven even(int firstSample, int count, double[] first, double[] last) {
        double[] step = new double[leverage.length];
        for (int i = 0; i < step.length; i++) {
            // Dropping the last bits lets equal readouts share a row, whose phasors a back end can then keep.
            double exact = (last[i] - first[i]) / (count - 1);
            double grain = i == Layout.SAMPLE_TIME ? 0x1p-52 : 0x1p-36;
            step[i] = Math.rint(exact / grain) * grain + 0.0;
        }
        int stepPhase = stepPhases.computeIfAbsent(new NumbersKey(step), _ -> tables.phase(step, 0));
        return new Op.ReadEven(tables.phase(first, 0), firstSample, count, stepPhase);
    }

    /** Returns where the free readout that starts at a row must end. */
    int endOfFreeRun(double[][] rows, int anchor, int limit) {
        int end = anchor;
        while (end < Math.min(limit, anchor + Op.MAX_SAMPLES) && turnsBetween(rows[anchor], rows[end]) <= MAX_TURNS) {
            end++;
        }
        if (end == anchor) {
            throw new IllegalArgumentException("the fields or the motions are too large to simulate");
        }
        return end;
    }

    private double turnsBetween(double[] first, double[] second) {
        double turns = 0;
        for (int i = 0; i < leverage.length; i++) {
            turns += leverage[i] * Math.abs(second[i] - first[i]);
        }
        return turns;
    }

    Op.ReadFree free(int firstSample, double[][] rows, int from, int to) {
        int firstRow = addRows(rows, from, to);
        return new Op.ReadFree(tables.phase(rows[from], 0), firstSample, to - from, firstRow);
    }

    /** Adds rows to the sample table, counted from the first, and returns its index. */
    int addRows(double[][] rows, int from, int to) {
        int firstRow = tables.sampleRows.size() / leverage.length;
        for (int row = from; row < to; row++) {
            for (int i = 0; i < leverage.length; i++) {
                tables.sampleRows.add(rows[row][i] - rows[from][i]);
            }
        }
        return firstRow;
    }

    /** Returns the operations of a curve that starts at a pending phase, given the {@link #leverage} of its time. */
    List<Op> along(SampleCurve curve, boolean even, int firstSample, double[] start, double[] leverageThen) {
        double[][] rows = rows(curve, start, leverageThen);
        List<Op> ops = new ArrayList<>();
        if (even) {
            int parts = Math.ceilDiv(curve.samples, Op.MAX_SAMPLES);
            for (int part = 0; part < parts; part++) {
                int from = curve.samples * part / parts;
                int to = curve.samples * (part + 1) / parts;
                ops.add(even(firstSample + from, to - from, rows[from], rows[to - 1]));
            }
            return ops;
        }
        for (int anchor = 0, end; anchor < rows.length; anchor = end) {
            end = endOfFreeRun(rows, anchor, rows.length);
            ops.add(free(firstSample + anchor, rows, anchor, end));
        }
        return ops;
    }

    /** As {@link #along}, with the coils' maps renewed as often as they must be. */
    List<Op> inHolds(SampleCurve curve, ChangingCoils coils, int firstSample, double[] start, double[] leverageThen) {
        double[][] rows = rows(curve, start, leverageThen);
        int held = (int) Math.min(rows.length, 1 + coils.heldShare() * (rows.length - 1));
        List<Op> ops = new ArrayList<>();
        for (int anchor = 0, end; anchor < rows.length; anchor = end) {
            end = endOfFreeRun(rows, anchor, Math.min(rows.length, anchor + held));
            ops.add(coils.meanOver(curve.placeOf(anchor), curve.placeOf(end - 1)));
            ops.add(free(firstSample + anchor, rows, anchor, end));
        }
        return ops;
    }

    private double[][] rows(SampleCurve curve, double[] start, double[] leverageThen) {
        System.arraycopy(leverageThen, 0, leverage, 0, leverage.length);
        double[][] rows = new double[curve.samples][start.length];
        for (int sample = 0; sample < rows.length; sample++) {
            curve.row(curve.placeOf(sample), start, rows[sample]);
        }
        return rows;
    }
}
