package org.spinloom.formats;

import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.spinloom.core.LineShape;
import org.spinloom.core.Phantom;
import org.spinloom.core.Pool;
import org.spinloom.core.Pools;
import org.spinloom.core.SpinProperty;

/** The species of a JEMRIS sample or an MRiLab object, joined into one spin with pools for each voxel. */
final class ExchangingSpecies {
    /** Rates that balance this well are meant to, and were rounded to float32. */
    private static final double ROUNDING = 1e-5;

    /** One species: its properties by voxel, and its line shape if it is semi-solid. */
    record Species(Map<SpinProperty, IntToDoubleFunction> properties, Optional<LineShape> lineShape) {
        double get(SpinProperty property, int voxel) {
            return Objects.requireNonNull(properties.get(property)).applyAsDouble(voxel);
        }

        double density(int voxel) {
            return get(SpinProperty.DENSITY, voxel);
        }
    }

    /** The rate from one species to another in a voxel, per second. */
    interface Rates {
        double at(int voxel, int from, int to);
    }

    private final List<Species> species;
    private final Rates rates;
    private final Map<Pools, Pools> shared = new HashMap<>();

    private ExchangingSpecies(List<Species> species, Rates rates) {
        this.species = species;
        this.rates = rates;
    }

    /** In each voxel the first mobile species that is present stands for water, and gives the spin its density, T2* and frequency. */
    static Phantom join(Grid grid, List<Species> species, Rates rates) {
        ExchangingSpecies all = new ExchangingSpecies(species, rates);
        int[] water = IntStream.range(0, grid.voxels()).map(all::water).toArray();
        Map<SpinProperty, IntToDoubleFunction> properties = new EnumMap<>(SpinProperty.class);
        species.getFirst()
                .properties
                .keySet()
                .forEach(property -> properties.put(
                        property,
                        voxel ->
                                water[voxel] < 0 ? 0 : species.get(water[voxel]).get(property, voxel)));
        return Grid.joined(List.of(grid.spins(properties, voxel -> all.pools(voxel, water[voxel]))));
    }

    private int water(int voxel) {
        return IntStream.range(0, species.size())
                .filter(kind -> species.get(kind).lineShape.isEmpty()
                        && species.get(kind).density(voxel) != 0)
                .findFirst()
                .orElse(-1);
    }

    private Optional<Pools> pools(int voxel, int water) {
        int[] others = IntStream.range(0, species.size())
                .filter(kind -> kind != water && species.get(kind).density(voxel) != 0)
                .toArray();
        if (others.length == 0) {
            return Optional.empty();
        }
        Pools pools = Pools.of(pool(voxel, water, water));
        for (int kind : others) {
            Pool pool = pool(voxel, kind, water);
            pools = balances(voxel, kind, water)
                    ? pools.with(pool.withExchangeRate(rates.at(voxel, kind, water)))
                    : withBothWays(pools.with(pool), voxel, kind, water);
            for (int earlier = 0; others[earlier] != kind; earlier++) {
                pools = withBothWays(pools, voxel, kind, others[earlier]);
            }
        }
        return Optional.of(shared.computeIfAbsent(pools, Function.identity()));
    }

    private Pool pool(int voxel, int kind, int water) {
        Species own = species.get(kind);
        SpinProperty frequency = SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND;
        // To a millihertz, so that a field map which shifts all species alike does not give each voxel pools of its
        // own.
        double shiftHz =
                Math.rint(1e3 * (own.get(frequency, voxel) - species.get(water).get(frequency, voxel)) / (2 * Math.PI))
                        / 1e3;
        Pool pool = Pool.of(
                        name(kind),
                        own.density(voxel) / species.get(water).density(voxel),
                        own.get(SpinProperty.T1_SECONDS, voxel),
                        own.get(SpinProperty.T2_SECONDS, voxel))
                .withShiftHz(shiftHz + 0.0);
        return own.lineShape.map(pool::semiSolid).orElse(pool);
    }

    private static String name(int kind) {
        return "species " + (kind + 1);
    }

    private boolean balances(int voxel, int a, int b) {
        double there = rates.at(voxel, a, b) * species.get(a).density(voxel);
        return Math.abs(there - rates.at(voxel, b, a) * species.get(b).density(voxel)) <= ROUNDING * there;
    }

    private Pools withBothWays(Pools pools, int voxel, int a, int b) {
        double there = rates.at(voxel, a, b);
        double back = balances(voxel, a, b)
                ? there * species.get(a).density(voxel) / species.get(b).density(voxel)
                : rates.at(voxel, b, a);
        return there == 0 && back == 0
                ? pools
                : pools.withOneWayRate(name(a), name(b), there).withOneWayRate(name(b), name(a), back);
    }
}
