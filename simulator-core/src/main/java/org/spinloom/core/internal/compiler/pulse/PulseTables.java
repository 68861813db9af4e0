package org.spinloom.core.internal.compiler.pulse;

import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import org.spinloom.core.internal.compiler.writer.ErrorBudget;
import org.spinloom.core.internal.compiler.writer.ProgramTables;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Costs;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.PropagatorTable;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.sequences.internal.RfWaveform;

/**
 * Chooses the pulses whose propagators are looked up. All that play the same waveform under constant gradients can share a
 * {@link PropagatorTable}, whatever their gradients and frequencies are, and wherever the spins have moved to.
 */
final class PulseTables {
    /** A waveform that is played at no more amplitudes than this gets a table for each. Otherwise the amplitude is a variable. */
    private static final int FEW_AMPLITUDES = 8;

    private record Waveform(List<RfWaveform> channels, double from, double to) {}

    private final ProgramTables tables;
    private final StepRows rows;
    private final Cohort cohort;
    private final ErrorBudget budget;
    private final PropagatorSlots slots;
    private final int threads;
    private final Monitor monitor;

    PulseTables(
            ProgramTables tables,
            StepRows rows,
            Cohort cohort,
            ErrorBudget budget,
            PropagatorSlots slots,
            int threads,
            Monitor monitor) {
        this.tables = tables;
        this.rows = rows;
        this.cohort = cohort;
        this.budget = budget;
        this.slots = slots;
        this.threads = threads;
        this.monitor = monitor;
    }

    /** Writes the pulses that gain from a table, and returns the others. */
    List<DistinctPulse> write(List<DistinctPulse> pulses) {
        List<DistinctPulse> left = new ArrayList<>();
        Map<Waveform, List<DistinctPulse>> alike = new LinkedHashMap<>();
        for (DistinctPulse pulse : pulses) {
            PulseWindow window = pulse.window();
            double delay = window.pulse().delaySeconds();
            if (pulse.frequencies() == null || tables.layout.channels() > 0) {
                left.add(pulse);
            } else {
                alike.computeIfAbsent(
                                new Waveform(window.channels(), window.from() - delay, window.to() - delay),
                                _ -> new ArrayList<>())
                        .add(pulse);
            }
        }
        for (List<DistinctPulse> all : alike.values()) {
            Collection<List<DistinctPulse>> byAmplitude = all.stream()
                    .collect(Collectors.groupingBy(DistinctPulse::amplitudeHz, LinkedHashMap::new, Collectors.toList()))
                    .values();
            for (List<DistinctPulse> sharing : byAmplitude.size() <= FEW_AMPLITUDES ? byAmplitude : List.of(all)) {
                if (!writeTable(sharing)) {
                    left.addAll(sharing);
                }
            }
        }
        return left;
    }

    private boolean writeTable(List<DistinctPulse> pulses) {
        TableDomain domain = TableDomain.of(pulses, cohort.bounds());
        TableBuilder builder = TableBuilder.of(domain, budget.propagatorError()).orElse(null);
        if (builder == null) {
            return false;
        }
        PulseBounds bounds = new PulseBounds();
        bounds.detuning =
                PulseBounds.Detuning.of(builder.frequencies(), domain.window().length());
        PulsePlanner planner = rows.planner(domain.window(), domain.largestAmplitudeHz(), bounds);
        double stepping = pulses.stream()
                .mapToDouble(pulse -> (double) pulse.steppingCost(tables.layout))
                .sum();
        double lookingUp = (double) pulses.size() * Costs.lookUp(builder.terms());
        if (!budget.settings()
                .prefers(builder.cost(planner.roughSteps()) + lookingUp * cohort.size(), stepping * cohort.size())) {
            return false;
        }
        double probeSeconds =
                rows.probeSeconds(domain.window(), builder.frequencies().farthest());
        int table = tables.propagatorTables.size();
        tables.propagatorTables.add(builder.build(planner, probeSeconds, threads, monitor));
        for (DistinctPulse pulse : pulses) {
            int phase = rows.frequencyRow(pulse.window(), probeSeconds);
            int amplitudeAt = tables.parameters(domain.variable(PropagatorTable.AMPLITUDE, pulse.amplitudeHz()));
            IntFunction<Op> into = slot -> new Op.LookUp(phase, table, amplitudeAt, slot);
            if (pulse.slot() == DistinctPulse.NO_SLOT) {
                play(pulse.places(), into);
            } else {
                pulse.places().getFirst().addFirst(into.apply(pulse.slot()));
            }
        }
        return true;
    }

    /** A pulse that recurs is looked up once, while slots are left. */
    private void play(List<List<Op>> places, IntFunction<Op> lookUp) {
        OptionalInt own = places.size() > 1 ? slots.take(1) : OptionalInt.empty();
        int slot = own.orElseGet(slots::scratch);
        for (int use = 0; use < places.size(); use++) {
            if (use == 0 || own.isEmpty()) {
                places.get(use).add(lookUp.apply(slot));
            }
            places.get(use).add(new Op.ApplyPropagator(slot));
        }
    }
}
