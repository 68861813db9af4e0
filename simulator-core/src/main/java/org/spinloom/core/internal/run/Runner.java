package org.spinloom.core.internal.run;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Fault;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.BackendProvider;
import org.spinloom.core.internal.backend.Engine;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.checkpoint.Checkpoint;
import org.spinloom.core.internal.checkpoint.PartialSum;
import org.spinloom.core.internal.cluster.Dispatcher;
import org.spinloom.core.internal.compiler.Compiler;
import org.spinloom.core.internal.compiler.writer.CompilerSettings;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.RunProfile;
import org.spinloom.core.internal.reference.ReferenceBackend;
import org.spinloom.core.internal.spins.Cohort;

/**
 * Takes a job to its signal: it compiles each cohort, runs its spins in batches, and adds up their sums. A run gives the same
 * bits on this machine or on a cluster, and with or without a checkpoint. Immutable.
 */
public final class Runner {

    /** Where batches run. */
    private sealed interface Place {}

    /** Choosing the back end may have left {@code early} compilations, which serve that job's first run. */
    private record Local(Backend backend, AtomicReference<@Nullable Compilations> early) implements Place {}

    private record OnCluster(Dispatcher cluster, BackendProvider.Request request) implements Place {}

    private record Keeping(Path folder, @Nullable Fault fault) {}

    /** A signal before the receiver's phase is applied, and what computed it. */
    public static final class Outcome {
        private final double[][] magnetisation;
        private final List<Provenance> provenance;

        Outcome(double[][] magnetisation, List<Provenance> provenance) {
            this.magnetisation = magnetisation;
            this.provenance = provenance;
        }

        /** Returns one array for each coil, in which real and imaginary parts alternate. */
        public double[][] magnetisation() {
            return magnetisation;
        }

        public List<Provenance> provenance() {
            return provenance;
        }
    }

    private final Place place;
    private final @Nullable Keeping keeping;
    private final CompilerSettings settings;

    private Runner(Place place, @Nullable Keeping keeping, CompilerSettings settings) {
        this.place = place;
        this.keeping = keeping;
        this.settings = settings;
    }

    public static Runner on(Backend backend) {
        return new Runner(new Local(backend, new AtomicReference<>()), null, CompilerSettings.CURRENT);
    }

    /** Returns a runner for one job on this machine, on the back end that is asked for. */
    public static Runner on(BackendProvider.Request request, Job job, Monitor monitor) {
        Compilations early = new Compilations(job, monitor);
        Backend backend = Backends.select(
                request,
                () -> RunProfile.in(RunProfile.Stage.COMPILING, () -> Backends.isWorthAGpu(early, job.threads())),
                monitor);
        return new Runner(new Local(backend, new AtomicReference<>(early)), null, CompilerSettings.CURRENT);
    }

    /** Returns a runner whose executors each open the back end that is asked for. */
    public static Runner on(Dispatcher cluster, BackendProvider.Request request) {
        Backends.requirePlantable(request);
        return new Runner(new OnCluster(cluster, request), null, CompilerSettings.CURRENT);
    }

    /** Returns this runner with a checkpoint. A fault that was planted in the back end counts among its inputs. */
    public Runner keeping(Path folder, @Nullable Fault fault) {
        return new Runner(place, new Keeping(folder, fault), settings);
    }

    public Runner compilingWith(CompilerSettings other) {
        return new Runner(place, keeping, other);
    }

    /** Returns the signal of a job's first programs, with no audit and no estimate of its error. It is for trials. */
    public Outcome runRoughly(Job job, Monitor monitor) {
        return run(job, List.of(), monitor, run -> {
            for (Cohort cohort : Compiler.cohorts(job, settings)) {
                run.add(
                        new CohortGroup(Compiler.compile(job, cohort, settings, monitor)),
                        (double) cohort.size() / job.spins().count());
            }
        });
    }

    /** Runs a job's point spins. */
    public Outcome run(Job job, Monitor monitor) {
        return run(job, List.of(), monitor, run -> {
            if (isReference()) {
                run.add(new ReferenceGroup(job, ReferenceBackend.sumForm(job)), 1);
                monitor.estimateError(ReferenceBackend.aim(job));
            } else {
                boolean version1 = run.checkpoint != null && run.checkpoint.isVersion1();
                new CohortRuns(job, version1 ? CompilerSettings.VERSION_1 : settings, run, monitor)
                        .addTo(run.magnetisation, compilations(job, monitor));
            }
        });
    }

    /** Runs groups of voxels, whose centres are the job's spins. Their other {@code inputs} identify them in a checkpoint. */
    public Outcome run(Job job, List<SpinGroup> groups, List<double[]> inputs, Monitor monitor) {
        double work = groups.stream()
                .mapToDouble(group -> group.cost() * group.size())
                .sum();
        return run(job, inputs, monitor, run -> {
            for (SpinGroup group : groups) {
                run.add(group, group.cost() * group.size() / work);
            }
        });
    }

    private Compilations compilations(Job job, Monitor monitor) {
        Compilations early = place instanceof Local local ? local.early.getAndSet(null) : null;
        return early == null ? new Compilations(job, monitor) : early;
    }

    private boolean isReference() {
        return switch (place) {
            case Local(Backend backend, var _) -> !(backend instanceof Engine);
            case OnCluster away -> away.request.name().equals("reference");
        };
    }

    private interface Work {
        void addTo(Run run) throws IOException;
    }

    private Outcome run(Job job, List<double[]> voxelInputs, Monitor monitor, Work work) {
        try (Checkpoint checkpoint = keeping == null
                ? null
                : Checkpoint.open(keeping.folder, job, isReference(), keeping.fault, voxelInputs, monitor)) {
            Run run = new Run(job, checkpoint, monitor);
            work.addTo(run);
            return run.outcome(voxelInputs.isEmpty() ? "spins" : "voxels");
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private final class Run implements CohortRuns.Batches {
        private final Job job;
        private final @Nullable Checkpoint checkpoint;
        private final Monitor monitor;
        private final double[][] magnetisation;
        private final Set<List<Provenance>> sources = new LinkedHashSet<>();
        private int groups;
        private long resumed;
        private long spins;

        Run(Job job, @Nullable Checkpoint checkpoint, Monitor monitor) {
            this.job = job;
            this.checkpoint = checkpoint;
            this.monitor = monitor;
            magnetisation = new double[job.coils()][2 * job.sequence().adcSamples()];
        }

        private BatchRunner batchRunner(SpinGroup group, boolean resumable) {
            return switch (place) {
                case Local(Backend backend, var _) ->
                    new LocalRunner(group, backend, job.threads(), resumable, monitor);
                case OnCluster away ->
                    new ClusterRunner(group, job.history().size(), away.cluster, away.request, monitor);
            };
        }

        @Override
        public SignalSum aside(SpinGroup group) {
            PartialSum partial = new PartialSum(new BitSet(), group.frame().form.empty());
            try (BatchRunner batches = batchRunner(group, false)) {
                batches.start(0, group.size(), 0);
                batches.finishOne(partial);
            }
            return partial.sum;
        }

        /** Adds a group, which is {@code share} of the run's progress, to the signal. */
        void add(SpinGroup group, double share) throws IOException {
            group.frame().addTo(magnetisation, sum(group, groups++, share));
        }

        @Override
        public SignalSum sum(SpinGroup group, int number, double share) throws IOException {
            Checkpoint.Slots slots = checkpoint == null ? null : checkpoint.new Slots(number, group);
            try (BatchRunner batches = batchRunner(group, slots != null)) {
                Optional<PartialSum> saved = slots == null ? Optional.empty() : slots.load(batches.backend());
                PartialSum partial = saved.orElseGet(
                        () -> new PartialSum(new BitSet(), group.frame().form.empty()));
                // A second run of the same spins has no share.
                if (share > 0) {
                    resumed += (long) group.entries() * partial.done.cardinality() / group.size();
                    spins += group.entries();
                }
                monitor.advance(share * partial.done.cardinality() / group.size());
                try {
                    complete(partial, group.size(), batches, share, slots);
                } finally {
                    if (slots != null) {
                        slots.save(partial);
                    }
                }
                sources.addAll(partial.sources);

                return partial.sum;
            }
        }

        private void complete(
                PartialSum partial, int size, BatchRunner batches, double share, Checkpoint.@Nullable Slots slots) {
            int underWay = 0;
            for (int next = partial.done.nextClearBit(0); next < size || underWay > 0; ) {
                int length = batches.batchSpins();
                if (next < size && underWay < batches.window(length)) {
                    int nextDone = partial.done.nextSetBit(next);
                    int end = next + Math.min(length, (nextDone < 0 ? size : nextDone) - next);
                    batches.start(next, end, share * (end - next) / size);
                    underWay++;
                    next = partial.done.nextClearBit(end);
                } else {
                    batches.finishOne(partial);
                    underWay--;
                    if (slots != null) {
                        slots.offer(partial);
                    }
                }
            }
        }

        Outcome outcome(String entries) {
            if (sources.isEmpty()) {
                sources.add(List.of((place instanceof Local(Backend backend, var _) ? backend : new ReferenceBackend())
                        .provenance()));
            }
            List<Provenance> all = sources.stream()
                    .flatMap(List::stream)
                    .distinct()
                    .sorted(Comparator.comparing(Provenance::toString))
                    .toList();
            // A cohort with fewer spins than there are devices uses only the first ones.
            Optional<List<Provenance>> common =
                    sources.stream().filter(source -> source.containsAll(all)).max(Comparator.comparingInt(List::size));
            if (common.isEmpty()) {
                monitor.warn("the batches ran on " + all.size()
                        + " kinds of device or runtime, so another run may differ in the last bits");
            }
            if (resumed > 0) {
                monitor.note(
                        String.format(Locale.ROOT, "%,d of %,d %s came from the checkpoint", resumed, spins, entries));
            }
            if (place instanceof OnCluster away) {
                monitor.note("ran on " + away.cluster);
            }
            return new Outcome(magnetisation, common.orElse(all));
        }
    }
}
