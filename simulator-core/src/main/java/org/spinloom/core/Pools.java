package org.spinloom.core;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The pools of a tissue, which exchange magnetisation by the Bloch–McConnell equations. The first is water, of size 1. Immutable.
 *
 * {@snippet :
 * Pools pools = Pools.water(1.3, 0.075)
 *         .with(Pool.of("amide", 0.00065, 1.3, 0.1).withShiftPpm(3.5).withExchangeRate(30))
 *         .with(Pool.of("mt", 0.05, 1.3, 1e-5).withExchangeRate(23).semiSolid(LineShape.SUPER_LORENTZIAN));
 * }
 */
public final class Pools implements Serializable {
    private static final int MOST = 16;

    private record Way(int from, int to) implements Serializable {}

    private final List<Pool> pools;
    private final Map<Way, Double> oneWayRates;
    private final int hash;

    private Pools(List<Pool> pools, Map<Way, Double> oneWayRates) {
        Pool first = pools.getFirst();
        if (first.size() != 1 || first.exchangeRate() != 0 || first.lineShape().isPresent()) {
            throw new IllegalArgumentException(first.name()
                    + " is the first pool, so it must have the size 1, no exchange rate of its own and no line shape");
        }
        if (pools.size() > MOST) {
            throw new IllegalArgumentException("a tissue can have at most " + MOST + " pools, water included");
        }
        if (pools.stream().filter(pool -> pool.lineShape().isPresent()).count() > 1) {
            throw new IllegalArgumentException("a tissue can have only one semi-solid pool");
        }
        this.pools = List.copyOf(pools);
        this.oneWayRates = Map.copyOf(oneWayRates);
        hash = Objects.hash(pools, oneWayRates);
    }

    /** Returns one pool, named "water". */
    public static Pools water(double t1Seconds, double t2Seconds) {
        return of(Pool.of("water", 1, t1Seconds, t2Seconds));
    }

    /** Returns one pool of size 1 that takes the place of water, such as pyruvate or the main peak of fat. */
    public static Pools of(Pool first) {
        return new Pools(List.of(first), Map.of());
    }

    /** Adds a pool with a new name. There can be 16, of which one may be semi-solid. */
    public Pools with(Pool pool) {
        if (names().contains(pool.name())) {
            throw new IllegalArgumentException(
                    "there is a pool \"" + pool.name() + "\" already; give this one another name, or use replacing");
        }
        return new Pools(Stream.concat(pools.stream(), Stream.of(pool)).toList(), oneWayRates);
    }

    /** Puts a pool in the place of the one with its name. */
    public Pools replacing(Pool pool) {
        List<Pool> all = new ArrayList<>(pools);
        all.set(indexOf(pool.name()), pool);
        return new Pools(all, oneWayRates);
    }

    /** Sets a rate from one pool to another, with no way back. It adds to the pools' {@link Pool#exchangeRate}. */
    public Pools withOneWayRate(String from, String to, double perSecond) {
        if (from.equals(to)) {
            throw new IllegalArgumentException(from + " cannot exchange with itself");
        }
        Map<Way, Double> all = new HashMap<>(oneWayRates);
        all.put(
                new Way(indexOf(from), indexOf(to)),
                Pool.requireWithin("the rate from " + from + " to " + to, perSecond, 0, Pool.MOST_RATE));
        return new Pools(pools, all);
    }

    /** Returns the pools, water first. */
    public List<Pool> list() {
        return pools;
    }

    /** Returns the pool of a name. */
    public Pool get(String name) {
        return pools.get(indexOf(name));
    }

    /** Returns the place of a pool in the {@link #list}, as {@link Magnetisation#pool} takes it. */
    public int indexOf(String name) {
        int index = names().indexOf(name);
        if (index < 0) {
            throw new IllegalArgumentException("there is no pool \"" + name + "\" among " + String.join(", ", names()));
        }
        return index;
    }

    private List<String> names() {
        return pools.stream().map(Pool::name).toList();
    }

    /** Returns the whole rate, per second, at which one pool's magnetisation passes to another. They count as in the {@link #list}. */
    public double rate(int from, int to) {
        Pool source = pools.get(from);
        Pool sink = pools.get(to);
        return oneWayRates.getOrDefault(new Way(from, to), 0.0)
                + (to == 0 ? source.exchangeRate() : from == 0 ? sink.exchangeRate() * sink.size() : 0);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Pools that
                && hash == that.hash
                && pools.equals(that.pools)
                && oneWayRates.equals(that.oneWayRates);
    }

    @Override
    public int hashCode() {
        return hash;
    }

    @Override
    public String toString() {
        return "Pools" + names();
    }
}
