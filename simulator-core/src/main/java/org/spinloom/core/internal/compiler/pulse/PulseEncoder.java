package org.spinloom.core.internal.compiler.pulse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import org.spinloom.core.internal.compiler.writer.ErrorBudget;
import org.spinloom.core.internal.compiler.writer.ProgramWriter;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.spins.Cohort;

/** Writes pulses. With short cuts it only collects them at first, and chooses their methods when all are known. */
public final class PulseEncoder implements PulseWriter {
    /** All that decides what a pulse does to each spin. */
    private record Identity(StepRows.Key steps, List<Object> dependencies) {}

    private final ProgramWriter writer;
    private final Cohort cohort;
    private final ErrorBudget budget;
    private final Monitor monitor;
    private final int threads;
    private final StepRows rows;
    private final Travel still;
    private final Map<Identity, Integer> ids = new HashMap<>();
    private final Map<Identity, DistinctPulse> recurring = new HashMap<>();
    private final List<DistinctPulse> collected = new ArrayList<>();

    public PulseEncoder(ProgramWriter writer, Cohort cohort, ErrorBudget budget, int threads, Monitor monitor) {
        this.writer = writer;
        this.cohort = cohort;
        this.budget = budget;
        this.threads = threads;
        this.monitor = monitor;
        rows = new StepRows(writer.tables(), cohort.bounds(), budget, monitor);
        still = Travel.ofStill(cohort.bounds());
    }

    @Override
    public void write(PulseWindow window, PulseBounds bounds) {
        double amplitudeHz = window.pulse().amplitudeHz();
        if (bounds.travel != null) {
            bounds.detuning = frequencies(window, bounds)
                    .map(hz -> PulseBounds.Detuning.of(hz, window.length()))
                    .orElse(null);
        }
        Identity identity = bounds.mayRepeat
                ? new Identity(StepRows.Key.of(window, amplitudeHz, bounds), bounds.dependencies)
                : null;
        // Shaped fields have no short cuts, and their bounds hold only now.
        if (budget.settings().plansShortCuts(cohort.size()) && bounds.fields.isEmpty()) {
            DistinctPulse pulse = identity == null
                    ? collect(window, bounds)
                    : recurring.computeIfAbsent(identity, _ -> collect(window, bounds));
            pulse.places().add(writer.placeOfPulse());
            writer.roundPulse(
                    pulse.roughSteps(), window.length(), bounds.floatTurns, pulse.farthestHz() * window.length());
        } else {
            StepRows.Rows steps = rows.of(window, amplitudeHz, amplitudeHz, bounds);
            writer.pulse(steps.toOp(identity == null ? -1 : ids.computeIfAbsent(identity, _ -> ids.size())));
            writer.roundPulse(
                    steps.count(), window.length(), bounds.floatTurns + steps.floatTurns(), steps.detunedTurns());
        }
    }

    private Optional<Travel.Along> frequencies(PulseWindow window, PulseBounds bounds) {
        return Objects.requireNonNullElse(bounds.travel, still).frequencies(window, cohort.bounds(), bounds);
    }

    private DistinctPulse collect(PulseWindow window, PulseBounds bounds) {
        double amplitudeHz = window.pulse().amplitudeHz();
        PulsePlanner planner = rows.planner(window, amplitudeHz, bounds);
        collected.add(new DistinctPulse(
                window,
                bounds,
                amplitudeHz,
                amplitudeHz,
                frequencies(window, bounds).orElse(null),
                planner.farthestHz(),
                planner.roughSteps(),
                new ArrayList<>(1),
                DistinctPulse.NO_SLOT));
        return collected.getLast();
    }

    @Override
    public void finish() {
        PropagatorSlots slots = new PropagatorSlots(budget.settings().propagatorSlots());
        List<DistinctPulse> unblended = new AmplitudeBlends(writer.tables(), budget, slots).replace(collected);
        int id = ids.size();
        for (DistinctPulse pulse :
                new PulseTables(writer.tables(), rows, cohort, budget, slots, threads, monitor).write(unblended)) {
            Op.Pulse op = rows.of(pulse.window(), pulse.amplitudeHz(), pulse.plannedHz(), pulse.bounds())
                    .toOp(pulse.places().size() > 1 ? id++ : -1);
            if (pulse.slot() == DistinctPulse.NO_SLOT) {
                pulse.places().forEach(place -> place.add(op));
            } else {
                pulse.places().getFirst().addFirst(new Op.BuildPropagator(op, pulse.slot()));
            }
        }
    }
}
