package org.spinloom.core.internal.compiler.pulse;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.stream.IntStream;
import org.spinloom.core.internal.compiler.writer.ErrorBudget;
import org.spinloom.core.internal.compiler.writer.ProgramTables;
import org.spinloom.core.internal.model.Chebyshev;
import org.spinloom.core.internal.program.Costs;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;

/**
 * Replaces a train of pulses that differ only in amplitude by blends of a few propagators. A propagator's nth derivative by the
 * amplitude is at most the nth power of the largest flip, so Chebyshev's points interpolate it. A negative amplitude is a half turn
 * about z, so only the positive points are needed.
 */
final class AmplitudeBlends {
    private record Train(StepRows.Key steps, List<Object> dependencies) {}

    private final ProgramTables tables;
    private final ErrorBudget budget;
    private final PropagatorSlots slots;

    AmplitudeBlends(ProgramTables tables, ErrorBudget budget, PropagatorSlots slots) {
        this.tables = tables;
        this.budget = budget;
        this.slots = slots;
    }

    /** Writes the blends, and returns the other pulses together with those whose propagators the blends need. */
    List<DistinctPulse> replace(List<DistinctPulse> pulses) {
        List<DistinctPulse> left = new ArrayList<>();
        Map<Train, List<DistinctPulse>> trains = new LinkedHashMap<>();
        for (DistinctPulse pulse : pulses) {
            if (pulse.bounds().mayRepeat) {
                trains.computeIfAbsent(
                                new Train(
                                        StepRows.Key.of(pulse.window(), 0, pulse.bounds()),
                                        pulse.bounds().dependencies),
                                _ -> new ArrayList<>())
                        .add(pulse);
            } else {
                left.add(pulse);
            }
        }
        trains.values().forEach(train -> left.addAll(train.size() > 1 ? blend(train) : train));
        return left;
    }

    private List<DistinctPulse> blend(List<DistinctPulse> train) {
        Layout layout = tables.layout;
        DistinctPulse strongest =
                Collections.max(train, Comparator.comparingDouble(pulse -> Math.abs(pulse.amplitudeHz())));
        double largestHz = Math.abs(strongest.amplitudeHz());
        double radians = strongest.window().mostRadians(largestHz, strongest.bounds());
        int count = Math.ceilDiv(Chebyshev.pointsForRate(radians, budget.propagatorError() * Math.min(1, radians)), 2);
        double blending = (double) count * Costs.building(layout, strongest.roughSteps())
                + train.stream()
                        .mapToDouble(pulse -> (double) pulse.places().size() * Costs.blend(count))
                        .sum();
        OptionalInt firstSlot = budget.settings()
                        .prefers(
                                blending,
                                train.stream()
                                        .mapToDouble(pulse -> (double) pulse.steppingCost(layout))
                                        .sum())
                ? slots.take(count)
                : OptionalInt.empty();
        if (firstSlot.isEmpty()) {
            return train;
        }
        Chebyshev points = new Chebyshev(2 * count);
        for (DistinctPulse pulse : train) {
            double[] all = points.weightsAt(pulse.amplitudeHz() / largestHz);
            double[] weights = new double[2 * count];
            for (int k = 0; k < count; k++) {
                weights[2 * k] = all[count + k] + all[count - 1 - k];
                weights[2 * k + 1] = all[count + k] - all[count - 1 - k];
            }
            Op blend = new Op.Blend(firstSlot.getAsInt(), count, tables.parameters(weights));
            pulse.places().forEach(place -> place.add(blend));
        }
        List<Op> firstPlace = train.getFirst().places().getFirst();
        return IntStream.range(0, count)
                .mapToObj(k ->
                        strongest.weaker(largestHz * points.point(count + k), firstPlace, firstSlot.getAsInt() + k))
                .toList();
    }
}
