package org.spinloom.core.internal.compiler.pulse;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.compiler.pools.Envelope;
import org.spinloom.core.internal.compiler.pools.PoolTables;
import org.spinloom.core.internal.compiler.pools.PulseCells;
import org.spinloom.core.internal.compiler.writer.ErrorBudget;
import org.spinloom.core.internal.compiler.writer.ProgramWriter;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.sequences.internal.RfWaveform;

/** Writes the pulses of spins with pools. They are look-ups in tables, which are made when all pulses are known. */
public final class PoolPulses implements PulseWriter {
    /** Errors are sized for a signal of at most this share of ρ, since strong pulses often only saturate. */
    private static final double ASSUMED_SIGNAL = 0.1;

    /** A waveform that comes with more amplitudes than this gets one table for them all. */
    private static final int MOST_AMPLITUDES = 8;

    private static final int KEPT_SLOTS = 6;

    /** All that a pulse's look-ups depend on. */
    private record Form(StepRows.Key steps, Optional<Travel.Along> detunings) {}

    /** All that decides what a pulse does to each spin. */
    private record Identity(Form form, List<Object> dependencies) {}

    private record Use(
            List<Op> place,
            List<PoolLookUp> lookUps,
            @Nullable Identity identity) {}

    private final ProgramWriter writer;
    private final ErrorBudget budget;
    private final int threads;
    private final WholePoolPulse whole;
    private final SteppedPoolPulse.Setting setting;
    private final Map<List<RfWaveform>, Envelope> envelopes = new HashMap<>();
    private final Map<Form, PoolLookUp> inOneGo = new HashMap<>();
    private final Map<StepRows.Key, List<PoolLookUp>> inSteps = new HashMap<>();
    private final List<Use> uses = new ArrayList<>();

    public PoolPulses(
            ProgramWriter writer, Job job, Cohort cohort, PoolSystem pools, ErrorBudget budget, Monitor monitor) {
        this.writer = writer;
        this.budget = budget;
        threads = job.threads();
        StepRows rows = new StepRows(writer.tables(), cohort.bounds(), budget, monitor);
        whole = new WholePoolPulse(writer.tables(), rows, job, cohort, pools);
        setting = new SteppedPoolPulse.Setting(writer.tables(), rows, cohort.bounds(), pools, monitor);
    }

    @Override
    public void write(PulseWindow window, PulseBounds bounds) {
        double amplitudeHz = window.pulse().amplitudeHz();
        Optional<Travel.Along> detunings = whole.detunings(window, bounds);
        if (bounds.travel != null) {
            bounds.detuning = detunings
                    .map(hz -> PulseBounds.Detuning.of(hz, window.length()))
                    .orElse(null);
        }
        Form form = new Form(StepRows.Key.of(window, amplitudeHz, bounds), detunings);
        Envelope envelope = envelopes.computeIfAbsent(
                window.channels(),
                channels -> Envelope.of(channels, window.pulse().shape()));
        double share = Math.max(1e-2, window.length() / window.pulse().shape().durationSeconds());
        double allowed = Math.max(
                1e-9, share * budget.pulseRadians(Math.min(ASSUMED_SIGNAL, window.mostRadians(amplitudeHz, bounds))));
        PoolLookUp single = inOneGo.computeIfAbsent(
                form, _ -> whole.of(window, envelope, bounds, allowed).orElse(null));
        List<PoolLookUp> lookUps = single != null
                ? List.of(single)
                : inSteps.computeIfAbsent(
                        form.steps, _ -> new SteppedPoolPulse(setting, window, envelope, bounds).lookUps(allowed));
        uses.add(new Use(
                writer.placeOfPulse(),
                lookUps,
                single != null && bounds.mayRepeat ? new Identity(form, bounds.dependencies) : null));
        writer.roundPulse(
                4 * lookUps.size(),
                window.length(),
                bounds.floatTurns,
                lookUps.getFirst().table().range().halfWidth(0) * window.length());
    }

    @Override
    public void finish() {
        Map<PoolTables.Request, PoolTables.Request> serving = servingTables();
        Map<PoolTables.Request, Integer> places =
                PoolTables.write(List.copyOf(serving.values()), writer.tables(), threads, setting.monitor());
        Map<Identity, Integer> usesLeft = new HashMap<>();
        uses.stream()
                .map(Use::identity)
                .filter(Objects::nonNull)
                .forEach(identity -> usesLeft.merge(identity, 1, Integer::sum));
        Map<Identity, Integer> kept = new HashMap<>();
        Deque<Integer> free =
                IntStream.rangeClosed(1, KEPT_SLOTS).boxed().collect(Collectors.toCollection(ArrayDeque::new));
        IdentityHashMap<List<PoolLookUp>, List<Op>> played = new IdentityHashMap<>();
        for (Use use : uses) {
            int later = use.identity == null ? 0 : usesLeft.merge(use.identity, -1, Integer::sum);
            Integer slot = kept.get(use.identity);
            if (slot != null) {
                use.place.add(new Op.ApplyPools(slot));
                if (later == 0) {
                    free.push(slot);
                }
            } else if (later > 0 && !free.isEmpty()) {
                int taken = free.pop();
                kept.put(Objects.requireNonNull(use.identity), taken);
                use.place.addAll(ops(use.lookUps, taken, table -> places.get(serving.get(table))));
            } else {
                use.place.addAll(played.computeIfAbsent(
                        use.lookUps, all -> ops(all, 0, table -> places.get(serving.get(table)))));
            }
        }
    }

    private static List<Op> ops(
            List<PoolLookUp> lookUps, int slot, Function<PoolTables.Request, @Nullable Integer> placeOf) {
        return lookUps.stream()
                .<Op>flatMap(each -> Stream.of(
                        new Op.LookUpPools(
                                each.phase(),
                                Objects.requireNonNull(placeOf.apply(each.table())),
                                each.weightsAt(),
                                slot),
                        new Op.ApplyPools(slot)))
                .toList();
    }

    /** Returns the table that serves each request, in the order of the pulses. */
    private Map<PoolTables.Request, PoolTables.Request> servingTables() {
        Set<List<PoolLookUp>> seen = Collections.newSetFromMap(new IdentityHashMap<>());
        Map<PulseCells, List<PoolTables.Request>> byWaveform = uses.stream()
                .map(Use::lookUps)
                .filter(seen::add)
                .flatMap(List::stream)
                .map(PoolLookUp::table)
                .distinct()
                .collect(Collectors.groupingBy(PoolTables.Request::cells, LinkedHashMap::new, Collectors.toList()));
        Map<PoolTables.Request, PoolTables.Request> serving = new LinkedHashMap<>();
        for (List<PoolTables.Request> requests : byWaveform.values()) {
            double[] strongest = requests.stream()
                    .mapToDouble(request -> request.range().strongestHz())
                    .distinct()
                    .sorted()
                    .toArray();
            double weakest = requests.stream()
                    .mapToDouble(request -> request.range().weakestHz())
                    .min()
                    .orElseThrow();
            requests.forEach(request -> serving.put(
                    request,
                    strongest.length <= MOST_AMPLITUDES
                            ? request
                            : request.with(request.range().withAmplitudes(weakest, strongest[strongest.length - 1]))));
        }
        return serving;
    }
}
