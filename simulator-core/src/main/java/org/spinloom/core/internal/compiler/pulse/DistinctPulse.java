package org.spinloom.core.internal.compiler.pulse;

import java.util.List;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.program.Costs;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Op;

/**
 * A pulse whose method is still to be chosen, with the places in the program at which it does the same to each spin.
 *
 * @param plannedHz the amplitude that its steps are to suit
 * @param frequencies the spins' offsets from its resonance, if its gradient is constant and they are known
 * @param slot unless this is {@link #NO_SLOT}, the pulse is not played. Its propagator goes into the slot, at the start of its one place
 */
record DistinctPulse(
        PulseWindow window,
        PulseBounds bounds,
        double amplitudeHz,
        double plannedHz,
        Travel.@Nullable Along frequencies,
        double farthestHz,
        int roughSteps,
        List<List<Op>> places,
        int slot) {
    static final int NO_SLOT = -1;

    /** Returns this pulse at a smaller amplitude, for its propagator alone. */
    DistinctPulse weaker(double otherHz, List<Op> place, int into) {
        return new DistinctPulse(
                window, bounds, otherHz, plannedHz, frequencies, farthestHz, roughSteps, List.of(place), into);
    }

    /** Returns what a spin pays if the pulse is stepped through: each time, or once for its propagator. */
    long steppingCost(Layout layout) {
        long building = Costs.building(layout, roughSteps);
        return slot == NO_SLOT ? Math.min(building, places.size() * Costs.stepping(layout, roughSteps)) : building;
    }
}
