package org.spinloom.core.internal.pools;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Phantom;
import org.spinloom.core.Pools;
import org.spinloom.core.SpinProperty;
import org.spinloom.sequences.Sequence;

/** The {@link PoolSystem} of each spin of a run. Spins with equal pools and equal relaxation of their water share one. Immutable. */
public final class SpinPools implements Serializable {
    public static final SpinPools NONE = new SpinPools(List.of(), new int[0]);

    /** A pulse is long if spins within some hundred hertz of water turn so often against it. */
    private static final double LONG_TURNS = 200;

    private static final double USUAL_SPREAD_HZ = 500;
    private static final int FEW_TISSUES = 16;

    private record Key(Pools pools, double r1, double r2) {}

    private final List<PoolSystem> systems;
    private final int[] kinds;

    private SpinPools(List<PoolSystem> systems, int[] kinds) {
        this.systems = systems;
        this.kinds = kinds;
    }

    /** Returns the pools that the phantom has. */
    public static SpinPools of(Phantom phantom, double larmorHz) {
        return of(phantom, larmorHz, Optional.empty());
    }

    /**
     * Returns the pools for a run. A pulse on pools costs the same however long it is, and on other spins it does not. So under long pulses the few
     * plain tissues of a phantom with pools become one pool each.
     */
    public static SpinPools of(Phantom phantom, Sequence sequence, double larmorHz) {
        boolean takesAll = phantom.hasPools()
                && sequence.blocks().stream()
                        .flatMap(block -> block.rf().stream())
                        .anyMatch(rf -> rf.shape().durationSeconds()
                                        * (Math.abs(rf.offsets().totalFrequencyHz(larmorHz)) + USUAL_SPREAD_HZ)
                                > LONG_TURNS)
                && IntStream.range(0, phantom.spins())
                                .filter(spin -> phantom.pools(spin).isEmpty())
                                .mapToObj(spin -> List.of(
                                        phantom.get(SpinProperty.T1_SECONDS, spin),
                                        phantom.get(SpinProperty.T2_SECONDS, spin)))
                                .distinct()
                                .limit(FEW_TISSUES + 1)
                                .count()
                        <= FEW_TISSUES;
        return of(phantom, larmorHz, Optional.of(Pools.water(1, 1)).filter(_ -> takesAll));
    }

    private static SpinPools of(Phantom phantom, double larmorHz, Optional<Pools> ofPlainSpins) {
        if (!phantom.hasPools()) {
            return NONE;
        }
        Map<Key, Integer> known = new HashMap<>();
        List<PoolSystem> systems = new ArrayList<>();
        int[] kinds = new int[phantom.spins()];
        Arrays.setAll(
                kinds,
                spin -> phantom.pools(spin)
                        .or(() -> ofPlainSpins)
                        .map(pools -> new Key(
                                pools,
                                1 / phantom.get(SpinProperty.T1_SECONDS, spin),
                                1 / phantom.get(SpinProperty.T2_SECONDS, spin)))
                        .map(key -> known.computeIfAbsent(key, _ -> {
                            systems.add(new PoolSystem(key.pools, key.r1, key.r2, larmorHz));
                            return systems.size();
                        }))
                        .orElse(0));
        return new SpinPools(List.copyOf(systems), kinds);
    }

    /** Returns the pools of spins that all have the same. */
    public static SpinPools same(PoolSystem system, int spins) {
        return new SpinPools(
                List.of(system), IntStream.generate(() -> 1).limit(spins).toArray());
    }

    public List<PoolSystem> systems() {
        return systems;
    }

    /** Returns 0 for a spin without pools, and otherwise one more than the place of its system. */
    public int kind(int spin) {
        return systems.isEmpty() ? 0 : kinds[spin];
    }

    public @Nullable PoolSystem of(int spin) {
        return kind(spin) == 0 ? null : systems.get(kinds[spin] - 1);
    }

    /** Returns the most pools that a spin has, which is at least 1. */
    public int most() {
        return systems.stream().mapToInt(PoolSystem::count).max().orElse(1);
    }

    /** Returns the pools of other spins, each of which has those of its owner. */
    public SpinPools inheritedBy(int[] owners) {
        return systems.isEmpty()
                ? this
                : new SpinPools(systems, IntStream.of(owners).map(this::kind).toArray());
    }
}
