package org.spinloom.core;

import java.nio.file.Path;
import java.util.function.BooleanSupplier;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.cluster.Dispatcher;
import org.spinloom.core.internal.model.Lineage;
import org.spinloom.core.internal.model.Recording;

/** What a {@link Simulation}'s setters set. It is changed only while one makes its copy. */
final class SimulationSettings {
    MrScanner scanner = MrScanner.standard();
    String backend = "auto";
    int threads = Runtime.getRuntime().availableProcessors();
    double tolerance = 1e-4;
    TissueModel model = TissueModel.SPINS;
    double voxelTolerance = 1e-3;
    double voxelBudget = 1;
    boolean selfTest = true;

    @Nullable
    Fault fault;

    int repeats;
    boolean t2Star;
    boolean diffusion;

    @Nullable
    Noise noise;

    long seed;

    @Nullable
    Magnetisation start;

    @Nullable
    Dispatcher cluster;

    @Nullable
    Path checkpoint;

    Recording recording = Recording.NOTHING;
    DoubleConsumer progress = _ -> {};
    BooleanSupplier cancelled = () -> false;

    SimulationSettings copy() {
        SimulationSettings copy = new SimulationSettings();
        copy.scanner = scanner;
        copy.backend = backend;
        copy.threads = threads;
        copy.tolerance = tolerance;
        copy.model = model;
        copy.voxelTolerance = voxelTolerance;
        copy.voxelBudget = voxelBudget;
        copy.selfTest = selfTest;
        copy.fault = fault;
        copy.repeats = repeats;
        copy.t2Star = t2Star;
        copy.diffusion = diffusion;
        copy.noise = noise;
        copy.seed = seed;
        copy.start = start;
        copy.cluster = cluster;
        copy.checkpoint = checkpoint;
        copy.recording = recording;
        copy.progress = progress;
        copy.cancelled = cancelled;
        return copy;
    }

    @Nullable
    Lineage earlier() {
        return start == null ? null : start.lineage();
    }

    Lineage lineage() {
        return Lineage.after(earlier(), t2Star, diffusion, seed);
    }
}
