package org.spinloom.core.internal.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.core.internal.spectrum.Experiment;
import org.spinloom.motion.Action;
import org.spinloom.sequences.Sequence;

/** Finds what is unlikely to be meant in a scan with pools, or with a saturation. */
public final class PoolGuard {
    private PoolGuard() {}

    public static List<String> warnings(Job job, double b0Tesla) {
        Sequence sequence = job.sequence();
        boolean hasPools = !job.spins().pools().systems().isEmpty();
        List<String> warnings = new ArrayList<>();
        Experiment.adviceForAScan(sequence).ifPresent(warnings::add);
        if (warnings.isEmpty() && !hasPools && Experiment.listsOffsets(sequence)) {
            warnings.add(
                    "the phantom has no pools, so the saturation acts on water alone and gives no CEST or MT; see --pools");
        }
        Experiment.otherField(sequence, b0Tesla).filter(_ -> hasPools).ifPresent(warnings::add);
        if (resetPools(job.spins())
                .anyMatch(pools ->
                        IntStream.range(0, pools.count()).anyMatch(pool -> pools.startMz(pool) != pools.size(pool)))) {
            warnings.add(
                    "a flow path lets pools in at their sizes, and not with the magnetisation that they started with");
        }
        return warnings;
    }

    /** Refuses pools that would not stay in the state in which a flow path lets them in. */
    public static void requireRestingInflow(Spins spins) {
        if (resetPools(spins).anyMatch(pools -> !pools.isBalanced())) {
            throw new IllegalArgumentException(
                    "a flow path returns spins to equilibrium, but pools with one-way rates have none; use a path without resets");
        }
    }

    private static Stream<PoolSystem> resetPools(Spins spins) {
        return spins.kinematics().movers().stream()
                .filter(mover -> !spins.pools().systems().isEmpty() && mover.action() instanceof Action.FlowPath)
                .flatMap(mover -> IntStream.range(0, mover.span().count())
                        .map(mover.span()::spin)
                        .boxed())
                .flatMap(spin -> Stream.ofNullable(spins.pools().of(spin)))
                .distinct();
    }
}
