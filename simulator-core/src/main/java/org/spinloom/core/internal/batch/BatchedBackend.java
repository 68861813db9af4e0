package org.spinloom.core.internal.batch;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.BitSet;
import java.util.Comparator;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.backend.Backend;
import org.spinloom.core.internal.backend.BackendProvider.Request;
import org.spinloom.core.internal.backend.Backends;
import org.spinloom.core.internal.backend.Cohorts;
import org.spinloom.core.internal.backend.Engine;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.program.Compiled;
import org.spinloom.core.internal.reference.ReferenceBackend;

/** Runs a job in batches, to the bits that its back end gives in one go. */
public final class BatchedBackend implements Backend {

    private final Request request;

    /** Exactly one of these two is there. */
    private final @Nullable Backend local;

    private final @Nullable Dispatcher cluster;
    private final @Nullable Path folder;

    private BatchedBackend(
            Request request, @Nullable Backend local, @Nullable Dispatcher cluster, @Nullable Path folder) {
        this.request = request;
        this.local = local;
        this.cluster = cluster;
        this.folder = folder;
    }

    public BatchedBackend(Request request, Dispatcher cluster) {
        this(request, null, cluster, null);
        Backends.requirePlantable(request);
    }

    /** Returns a back end, of this machine or of a cluster, with a checkpoint. */
    public static BatchedBackend keeping(Backend backend, Request request, Path checkpoint) {
        return backend instanceof BatchedBackend away
                ? new BatchedBackend(request, null, away.cluster, checkpoint)
                : new BatchedBackend(request, backend, null, checkpoint);
    }

    @Override
    public Outcome run(Job job, Monitor monitor) {
        if (job.spins().totalDensity() == 0) {
            return Objects.requireNonNullElseGet(local, ReferenceBackend::new).run(job, monitor);
        }
        boolean reference = local == null ? request.name().equals("reference") : !(local instanceof Engine);
        try (Checkpoint checkpoint = folder == null
                ? null
                : Checkpoint.open(
                        folder, InputDigest.of(job, reference, request.fault(), monitor), job.history(), monitor)) {
            Run run = new Run(job, monitor, checkpoint);
            double[][] magnetisation = reference
                    ? ReferenceBackend.magnetisation(
                            job, run.count(new ReferencePortion(job, ReferenceBackend.sumForm(job)), 1))
                    : Cohorts.run(
                            job,
                            monitor,
                            (compiled, share) -> run.count(portion(job, compiled), share),
                            (spin, _) -> run.probe(portion(job, spin)));
            return new Outcome(magnetisation, run.report());
        } catch (IOException e) {
            throw new UncheckedIOException(e.getMessage(), e);
        }
    }

    private static Portion portion(Job job, Compiled compiled) {
        return new CohortPortion(compiled, Cohorts.sumForm(job, compiled.cohort()));
    }

    private final class Run {
        private final Job job;
        private final Monitor monitor;
        private final @Nullable Checkpoint checkpoint;
        private final Set<List<Provenance>> sources = new LinkedHashSet<>();
        private int portions;
        private long resumed;
        private long spins;

        Run(Job job, Monitor monitor, @Nullable Checkpoint checkpoint) {
            this.job = job;
            this.monitor = monitor;
            this.checkpoint = checkpoint;
        }

        private Venue venue(Portion portion) {
            return cluster != null
                    ? new Away(portion, job.history().size(), cluster, request, monitor)
                    : new Here(portion, Objects.requireNonNull(local), job.threads(), monitor);
        }

        SignalSum probe(Portion spin) {
            try (Venue venue = venue(spin)) {
                venue.start(0, 1, 0);
                return venue.next().sum();
            }
        }

        /** Returns the sum of the next portion, which is {@code share} of the run's progress. */
        SignalSum count(Portion portion, double share) {
            Checkpoint.Slots slots = checkpoint == null ? null : checkpoint.new Slots(portions++, portion);
            try (Venue venue = venue(portion)) {
                Recipe.Gauge gauge = venue.gauge();
                Tally tally = (slots == null
                                ? Optional.<Tally>empty()
                                : slots.load(gauge.provenance().backend()))
                        .orElseGet(() -> new Tally(
                                gauge.grain(), new BitSet(), portion.form().empty()));
                int done = tally.spinsDone(portion.size());
                resumed += done;
                spins += portion.size();
                monitor.advance(share * done / portion.size());
                try {
                    complete(tally, portion.size(), venue, share, slots);
                } finally {
                    if (slots != null) {
                        slots.save(tally);
                    }
                }
                sources.addAll(tally.sources);
                return tally.sum;
            } catch (IOException e) {
                throw new UncheckedIOException(e.getMessage(), e);
            }
        }

        private void complete(Tally tally, int size, Venue venue, double share, Checkpoint.@Nullable Slots slots) {
            int grains = Math.ceilDiv(size, tally.grain);
            int underWay = 0;
            for (int next = tally.done.nextClearBit(0); next < grains || underWay > 0; ) {
                int length = Math.min(grains, venue.batchGrains(tally.grain));
                if (next < grains && underWay < venue.window((int) Math.min(size, (long) length * tally.grain))) {
                    int nextDone = tally.done.nextSetBit(next);
                    int end = next + Math.min(length, (nextDone < 0 ? grains : nextDone) - next);
                    int from = next * tally.grain;
                    int to = (int) Math.min(size, (long) end * tally.grain);
                    venue.start(from, to, share * (to - from) / size);
                    underWay++;
                    next = tally.done.nextClearBit(end);
                } else {
                    tally.add(venue.next());
                    underWay--;
                    if (slots != null) {
                        slots.offer(tally);
                    }
                }
            }
        }

        List<Provenance> report() {
            List<Provenance> all = sources.stream()
                    .flatMap(List::stream)
                    .distinct()
                    .sorted(Comparator.comparing(Provenance::toString))
                    .toList();
            Optional<List<Provenance>> common =
                    sources.stream().filter(source -> source.containsAll(all)).max(Comparator.comparingInt(List::size));
            if (common.isEmpty()) {
                monitor.warn("the batches ran on " + all.size()
                        + " kinds of device or runtime, so another run may differ in the last bits");
            }
            if (resumed > 0) {
                monitor.note(String.format(Locale.ROOT, "%,d of %,d spins came from the checkpoint", resumed, spins));
            }
            if (cluster != null) {
                monitor.note("ran on " + cluster);
            }
            return common.orElse(all);
        }
    }
}
