package org.spinloom.core.internal.pools;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Phantom;
import org.spinloom.core.Pools;
import org.spinloom.core.SpinProperty;

/** The {@link PoolSystem} of each spin of a run. Spins with equal pools and equal relaxation of their water share one. Immutable. */
public final class SpinPools implements Serializable {
    public static final SpinPools NONE = new SpinPools(List.of(), new int[0]);

    private record Key(Pools pools, double r1, double r2) {}

    private final List<PoolSystem> systems;
    private final int[] kinds;

    private SpinPools(List<PoolSystem> systems, int[] kinds) {
        this.systems = systems;
        this.kinds = kinds;
    }

    public static SpinPools of(Phantom phantom, double larmorHz) {
        if (!phantom.hasPools()) {
            return NONE;
        }
        Map<Key, Integer> known = new HashMap<>();
        List<PoolSystem> systems = new ArrayList<>();
        int[] kinds = new int[phantom.spins()];
        Arrays.setAll(
                kinds,
                spin -> phantom.pools(spin)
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
