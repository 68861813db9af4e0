package org.spinloom.core.internal.compiler.pulse;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.spinloom.core.internal.compiler.writer.ErrorBudget;
import org.spinloom.core.internal.compiler.writer.NumbersKey;
import org.spinloom.core.internal.compiler.writer.ProgramTables;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.PhaseTerm;
import org.spinloom.core.internal.program.Table;
import org.spinloom.core.internal.spins.CohortBounds;
import org.spinloom.sequences.internal.BlockGradients;
import org.spinloom.sequences.internal.RfWaveform;

/** Writes the steps of pulses to the step table. Pulses that differ only in phase, or in where moving spins are, share their rows. */
final class StepRows {
    private static final int MAX_KEPT_STEPS = 200_000;

    /** All that the steps of a pulse depend on. */
    record Key(List<RfWaveform> channels, NumbersKey numbers) {
        static Key of(PulseWindow window, double amplitudeHz, PulseBounds bounds) {
            return new Key(window.channels(), window.describe(amplitudeHz, bounds));
        }
    }

    /** Rows of the step table, with the row of the phase table that gives a spin's frequency. */
    record Rows(int phase, int first, int count, double floatTurns, double detunedTurns) {
        Op.Pulse toOp(int id) {
            return new Op.Pulse(phase, first, count, id);
        }
    }

    private final ProgramTables tables;
    private final Layout layout;
    private final CohortBounds cohort;
    private final ErrorBudget budget;
    private final Monitor monitor;
    private final Map<Key, Rows> written = new HashMap<>();
    private final Map<Key, List<PulsePlanner.Step>> plans = new HashMap<>();
    private int plannedSteps;

    StepRows(ProgramTables tables, CohortBounds cohort, ErrorBudget budget, Monitor monitor) {
        this.tables = tables;
        this.cohort = cohort;
        this.budget = budget;
        this.monitor = monitor;
        layout = tables.layout;
    }

    PulsePlanner planner(PulseWindow window, double amplitudeHz, PulseBounds bounds) {
        return new PulsePlanner(window, amplitudeHz, cohort, bounds, budget, monitor);
    }

    /** Returns the rows of a pulse at an amplitude, in the steps that suit another which is no smaller. */
    Rows of(PulseWindow window, double amplitudeHz, double plannedHz, PulseBounds bounds) {
        return written.computeIfAbsent(
                Key.of(window, amplitudeHz, bounds),
                _ -> tabulate(window, amplitudeHz, planner(window, plannedHz, bounds), bounds));
    }

    /**
     * A spin's frequency is found as its phase over a time so short that it cannot wrap. The exact phase arithmetic then also
     * serves here, where G·r and the pulse's offset may nearly cancel.
     */
    double probeSeconds(PulseWindow window, double farthestHz) {
        double seconds = Math.min(1e-3, 0.25 / farthestHz);
        double gradient = IntStream.range(0, 3)
                .mapToDouble(axis -> Math.abs(window.middleGradient(axis)))
                .max()
                .orElseThrow();
        // A displacement is multiplied by G·seconds in plain float32, which must hold that exactly, or it errs alike at
        // every pulse.
        return budget.settings().exactGradients() && layout.moves() && gradient * seconds > 1e-9
                ? (float) (gradient * seconds) / gradient
                : seconds;
    }

    /** Adds the row of the phase table that gives a spin's frequency under a pulse. */
    int frequencyRow(PulseWindow window, double probeSeconds) {
        return tables.phase(phaseOver(probeSeconds, window), -window.frequencyHz() * probeSeconds);
    }

    private Rows tabulate(PulseWindow window, double amplitudeHz, PulsePlanner planner, PulseBounds bounds) {
        double farthestHz = planner.farthestHz();
        double probeSeconds = probeSeconds(window, farthestHz);
        int phase = frequencyRow(window, probeSeconds);
        List<PulsePlanner.Step> steps =
                plans.computeIfAbsent(Key.of(window, planner.amplitudeHz, bounds), _ -> planner.plan());
        plannedSteps += steps.size();
        if (plannedSteps > MAX_KEPT_STEPS) {
            plans.clear();
            plannedSteps = 0;
        }
        Table.Floats table = tables.steps;
        int first = table.size() / layout.stepFloats();
        double floatTurns = 0;
        // A step that turns nothing carries the relaxation before the first rotation.
        for (int i = -1; i < steps.size(); i++) {
            double[] row = new double[layout.stepFloats()];
            if (i >= 0) {
                PulsePlanner.Step step = steps.get(i);
                fillRf(row, step, amplitudeHz / planner.amplitudeHz);
                fillWeights(row, step, window, bounds, probeSeconds);
                floatTurns += step.shaped().peak() * PulsePlanner.length(steps, i);
            }
            row[Layout.STEP_RELAX_SECONDS] = PulsePlanner.relaxingSeconds(steps, i);
            table.addAll(row);
        }
        return new Rows(phase, first, steps.size() + 1, floatTurns, farthestHz * window.length());
    }

    /** Returns the phase that a spin gathers in a short time under the gradient in the middle of the window. */
    private double[] phaseOver(double seconds, PulseWindow window) {
        double[] row = new double[layout.sampleFloats()];
        for (int axis = 0; axis < 3; axis++) {
            row[axis] = window.middleGradient(axis) * seconds;
        }
        row[Layout.SAMPLE_TIME] = seconds;
        for (int i = 0; i < layout.terms().size(); i++) {
            PhaseTerm term = layout.terms().get(i);
            row[Layout.SAMPLE_WEIGHTS + i] = switch (term.kind()) {
                case POSITION -> row[term.index()];
                case FREQUENCY -> seconds;
                case MOTION, SHAPED -> 0;
            };
        }
        return row;
    }

    private void fillRf(double[] row, PulsePlanner.Step step, double scale) {
        boolean mapped = layout.channels() > 0;
        for (int channel = 0; channel < step.rf().channels.size(); channel++) {
            RfMoments rf = step.rf().channels.get(channel);
            int at = mapped ? layout.stepChannels() + 4 * channel : 0;
            row[at + Layout.STEP_B0] = scale * rf.re(0);
            row[at + Layout.STEP_B0 + 1] = scale * rf.im(0);
            row[at + Layout.STEP_B1] = scale * rf.re(1);
            row[at + Layout.STEP_B1 + 1] = scale * rf.im(1);
            row[Layout.STEP_TWIST] = mapped ? 0 : scale * scale * rf.twist;
        }
    }

    /** Integrates each input's coefficient over the step, for n0 and n1, by Gauss's two points. */
    private void fillWeights(
            double[] row, PulsePlanner.Step step, PulseWindow window, PulseBounds bounds, double probeSeconds) {
        double h = step.to() - step.from();
        row[Layout.STEP_WEIGHTS] = 2 * Math.PI * h / probeSeconds;
        int inputs = layout.stepInputs();
        for (int side = -1; side <= 1; side += 2) {
            double tau = side * BlockGradients.GAUSS_OFFSET;
            double t = (step.from() + step.to()) / 2 + tau * h;
            ShapedField.TermSink weights = (input, hz) -> {
                row[Layout.STEP_WEIGHTS + input] += Math.PI * h * hz;
                row[Layout.STEP_WEIGHTS + inputs + input] += Math.PI * h * hz * tau;
            };
            addCoefficients(window, bounds, step.piece(), t, weights);
        }
    }

    /** Gives the Hz that one unit of each of the layout's step inputs adds at a time, apart from the first. */
    void addCoefficients(PulseWindow window, PulseBounds bounds, int piece, double t, ShapedField.TermSink weights) {
        double s = window.placeOf(t);
        for (int axis = 0; axis < 3; axis++) {
            double gradient = window.gradients().value(piece, axis, t);
            weights.add(1 + axis, gradient - window.middleGradient(axis));
            if (layout.moves()) {
                weights.add(4 + axis, gradient * s);
                weights.add(7 + axis, gradient * (s * s));
            }
        }
        int next = layout.moves() ? 10 : 4;
        for (ShapedField field : bounds.fields) {
            int first = next;
            field.addCoefficients(piece, t, (term, hz) -> weights.add(first + term, hz));
            next += field.terms();
        }
    }
}
