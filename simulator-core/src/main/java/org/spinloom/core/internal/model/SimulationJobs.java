package org.spinloom.core.internal.model;

import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Simulation;

/** Gives other modules the job of a {@link Simulation}, which its public methods do not. */
public final class SimulationJobs {
    private static volatile @Nullable Function<Simulation, Job> opener;

    private SimulationJobs() {}

    /** Is called once, when the class of simulations is loaded. */
    public static void openWith(Function<Simulation, Job> function) {
        opener = function;
    }

    public static Job of(Simulation simulation) {
        return Objects.requireNonNull(opener).apply(simulation);
    }
}
