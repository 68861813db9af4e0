package org.spinloom.core;

import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.backend.Parallel;
import org.spinloom.core.internal.cluster.Dispatchers;

/**
 * One simulation for each of some settings. Immutable. A setting is any value, such as a number or a record of several.
 *
 * {@snippet :
 * List<Result> results = Sweep.of(List.of(0.01, 0.02, 0.04), te -> Simulation.of(echo(te), brain)).run();
 * }
 *
 * @param <T> the type of a setting
 */
public final class Sweep<T> {

    /** On a cluster the driver prepares the next settings while executors work on this one. */
    private static final int AT_ONCE_ON_A_CLUSTER = 4;

    private final List<T> settings;
    private final Function<? super T, Simulation> simulations;
    private final @Nullable Cluster cluster;
    private final @Nullable Path checkpoint;

    private Sweep(
            List<T> settings,
            Function<? super T, Simulation> simulations,
            @Nullable Cluster cluster,
            @Nullable Path checkpoint) {
        this.settings = settings;
        this.simulations = simulations;
        this.cluster = cluster;
        this.checkpoint = checkpoint;
    }

    /** Returns a sweep. The thread that runs it calls the function, once for each setting and in their order. */
    public static <T> Sweep<T> of(List<T> settings, Function<? super T, Simulation> simulationOf) {
        return new Sweep<>(List.copyOf(settings), simulationOf, null, null);
    }

    /** Runs every simulation {@link Simulation#onCluster on a cluster}. */
    public Sweep<T> onCluster(Cluster machines) {
        return new Sweep<>(settings, simulations, Dispatchers.of(machines), checkpoint);
    }

    /** Gives every simulation a {@link Simulation#withCheckpoint checkpoint} in a folder of its own within this one, named by its place. */
    public Sweep<T> withCheckpoint(Path folder) {
        return new Sweep<>(settings, simulations, cluster, folder);
    }

    /** Returns the results in the order of the settings. It throws what {@link Simulation#run} does, at the first failure. */
    public List<Result> run() {
        List<Result> results = new ArrayList<>();
        forEach((_, result) -> results.add(result));
        return List.copyOf(results);
    }

    /** As {@link #run}, but hands each result over in turn, on the calling thread, and keeps none. */
    public void forEach(BiConsumer<? super T, Result> action) {
        try (ExecutorService runners = Executors.newCachedThreadPool(
                Thread.ofPlatform().name("spinloom-sweep-", 1).daemon().factory())) {
            try {
                Deque<Future<Result>> underWay = new ArrayDeque<>();
                int atOnce = cluster == null ? 1 : AT_ONCE_ON_A_CLUSTER;
                for (int index = 0; index < settings.size(); index++) {
                    while (underWay.size() < Math.min(atOnce, settings.size() - index)) {
                        underWay.add(start(index + underWay.size(), runners));
                    }
                    action.accept(settings.get(index), await(underWay.remove(), settings.get(index)));
                }
            } finally {
                runners.shutdownNow();
            }
        }
    }

    /** A setting that cannot be built fails in its turn, so that the results before it are not lost. */
    private Future<Result> start(int index, ExecutorService runners) {
        try {
            Simulation simulation = simulations.apply(settings.get(index));
            simulation = cluster == null ? simulation : simulation.onCluster(cluster);
            simulation = checkpoint == null
                    ? simulation
                    : simulation.withCheckpoint(checkpoint.resolve("setting-" + (index + 1)));
            return runners.submit(simulation::run);
        } catch (RuntimeException e) {
            return CompletableFuture.failedFuture(e);
        }
    }

    private Result await(Future<Result> run, T setting) {
        try {
            return run.get();
        } catch (InterruptedException _) {
            Thread.currentThread().interrupt();
            throw new CancellationException("the sweep was cancelled");
        } catch (ExecutionException e) {
            if (e.getCause() instanceof IllegalArgumentException bad) {
                throw new IllegalArgumentException("at the setting " + setting + ": " + bad.getMessage(), bad);
            }
            throw Parallel.rethrown(e.getCause());
        }
    }

    @Override
    public String toString() {
        return "Sweep[" + settings.size() + " settings]";
    }
}
