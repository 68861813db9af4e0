package org.spinloom.core.internal.compiler.writer;

import java.util.List;
import java.util.Objects;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.model.Chebyshev;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.ColumnTable;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.Program;
import org.spinloom.core.internal.spins.Cohort;

/** Turns the pending phase into operations, in the order of time, and keeps account of the rounding that they will cause. */
public final class ProgramWriter {

    private final ProgramTables tables;
    private final PendingPhase pending;
    private final PlainReadouts plain;
    private final @Nullable ReadoutPlanner planner;
    private final ReadoutEncoder readouts;
    private final RoundingEstimate rounding;
    private @Nullable ChangingCoils changingCoils;

    /** Makes an operation from its row of the phase table and the place of its parameters. */
    public interface UpdateMaker {
        Op.Update make(int phase, int parametersAt);
    }

    public ProgramWriter(Layout layout, Job job, Cohort cohort, ErrorBudget budget) {
        tables = new ProgramTables(
                layout, job.sequence().adcSamples(), job.history().size());
        pending = new PendingPhase(layout);
        plain = new PlainReadouts(tables, cohort.bounds());
        planner = budget.settings().plansShortCuts(cohort.size())
                        && !layout.pools().isPresent()
                ? new ReadoutPlanner(tables, plain, cohort, budget)
                : null;
        readouts = new ReadoutEncoder(
                tables,
                plain,
                planner != null ? planner : (first, rows, from, to) -> tables.add(plain.free(first, rows, from, to)),
                budget);
        rounding = new RoundingEstimate(cohort.bounds(), budget, layout.terms().size());
    }

    public ProgramTables tables() {
        return tables;
    }

    public PendingPhase pending() {
        return pending;
    }

    /** Sets the largest magnitude that a term's variable has from now on. Call it at the start, or just after an {@link #update}. */
    public void bound(int term, double largest) {
        rounding.setMagnitude(term, largest);
        plain.bound(term, largest);
    }

    /** Says, after {@link #bound}, that a term's variable is no larger than this, with no margin, in any spin that gives a signal. */
    public void tighten(int term, double largest) {
        plain.tighten(term, largest);
    }

    /** Says, after {@link #bound}, that a term's variable has the rounding of larger numbers than itself. */
    public void roundsAs(int term, double magnitude) {
        rounding.setMagnitude(term, magnitude);
    }

    /** Writes an operation that changes variables. It takes over the pending weights, which were for their old values. */
    public void update(double[] parameters, UpdateMaker maker) {
        readouts.flush();
        rounding.keep(pending.row);
        tables.add(maker.make(tables.phase(pending.row, 0), tables.parameters(parameters)));
        pending.clearWeights();
    }

    public void reset(int motion, int node) {
        readouts.flush();
        tables.add(new Op.Reset(motion, node));
    }

    public void snapshot(int instant) {
        readouts.flush();
        rounding.read(pending.row);
        tables.snapshotTurns[instant] = pending.commonTurns();
        tables.add(new Op.Snapshot(tables.phase(pending.row, 0), instant));
    }

    /** Takes the next ADC sample. */
    public void sample(boolean startsReadout) {
        readouts.add(pending);
        if (startsReadout || !tables.layout.terms().isEmpty()) {
            rounding.read(pending.row);
        }
    }

    /** Ends a run of evenly spaced samples now. Only its first was taken with {@link #sample}. */
    public void endEvenRun(int samples) {
        readouts.endEvenRun(pending, samples);
    }

    /** Returns the most samples that {@link #samplesAlong} takes at once, which is 0 if the program has no short cuts. */
    public int longestCurve(double dwellSeconds) {
        return planner == null ? 0 : planner.longestCurve(dwellSeconds);
    }

    /**
     * Takes samples from now on, over which the pending phase is a polynomial of time that the points determine.
     *
     * @param advance takes the pending phase on to a place, from −1 now to 1 at the last sample
     */
    public void samplesAlong(int samples, Chebyshev points, DoubleConsumer advance) {
        readouts.flush();
        rounding.read(pending.row);
        double[] start = pending.numbers();
        double[][] values = new double[points.count()][];
        for (int point = 0; point < values.length; point++) {
            advance.accept(points.point(point));
            values[point] = pending.numbers();
            for (int i = 0; i < start.length; i++) {
                values[point][i] -= start[i];
            }
        }
        advance.accept(1);
        rounding.read(pending.row);
        Objects.requireNonNull(planner)
                .curve(readouts.skip(samples), start, new SampleCurve(samples, points, values), changingCoils);
        changingCoils = null;
    }

    /** Says that the receive maps change during the next {@link #samplesAlong}, and are anything afterwards. */
    public void changeCoils(ChangingCoils coils) {
        changingCoils = coils;
    }

    public void endReadout() {
        readouts.flush();
    }

    /** Brings the spins' state up to now, in a frame that is turned by {@code frameTurns}. */
    public void precessInto(double frameTurns) {
        readouts.flush();
        double turns = pending.commonTurns() - frameTurns;
        if (pending.seconds() > 0 || turns != 0) {
            rounding.keep(pending.row);
            rounding.recover(pending.seconds());
            tables.add(new Op.Precess(tables.phase(pending.row, turns)));
            pending.clear();
        }
    }

    /** Writes a pulse. */
    public void pulse(Op.Pulse pulse) {
        tables.add(pulse);
    }

    /** Returns the place of a pulse whose method is chosen later. */
    public List<Op> placeOfPulse() {
        return tables.reserve();
    }

    /**
     * Notes the rounding of a pulse, under which variables that are held in plain float32 cause up to {@code floatTurns} of phase, and
     * the spin farthest from its resonance makes {@code detunedTurns}.
     */
    public void roundPulse(int steps, double seconds, double floatTurns, double detunedTurns) {
        rounding.detune(detunedTurns);
        rounding.relax(steps, seconds);
        rounding.recover(seconds);
        rounding.pulse(steps, floatTurns, seconds);
    }

    public void endBlock(double seconds) {
        rounding.pass(seconds);
    }

    /** Returns the rounding of the spin that suffers most. It exceeds the program's estimate if spins are far from a pulse's resonance. */
    public double worstRounding() {
        return rounding.ofWorstSpin();
    }

    /** Returns the part of the rounding that is the same in any program, since it comes from changes too small for float32. */
    public double roundingBias() {
        return rounding.bias();
    }

    /** Returns the program for the whole cohort in its order, or else for any of its spins. It may be called for both. */
    public Program finish(ColumnTable columns, boolean wholeCohort) {
        int patchSpins = planner == null ? 0 : planner.write(wholeCohort);
        return tables.toProgram(
                patchSpins == 0 ? columns : columns.plus(Column.PATCH_CENTRE, 1), patchSpins, rounding.estimate());
    }
}
