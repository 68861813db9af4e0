package org.spinloom.core.internal.spins;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.model.Changes;
import org.spinloom.core.internal.model.CounterRandom;
import org.spinloom.core.internal.model.Memo;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.motion.internal.Mover;

/** The spins to which the same motions and changes apply, and which have the same pools or none. One program serves them all. */
public final class Cohort {

    private static final AtomicLong IDENTITIES = new AtomicLong();

    private record AllCohorts() {}

    private final Memo memo = new Memo();
    private final Spins spins;
    private final int[] members;
    private final int[] moverIndices;
    private final List<Mover> movers;
    private final CohortBounds bounds;

    private Cohort(Spins spins, int[] members) {
        this(spins, members, new CohortBounds(spins, members));
    }

    private Cohort(Spins spins, int[] members, CohortBounds bounds) {
        this.spins = spins;
        this.members = members;
        List<Mover> all = spins.kinematics().movers();
        moverIndices = IntStream.range(0, all.size())
                .filter(m -> all.get(m).indexOf(members[0]) >= 0)
                .toArray();
        movers = Arrays.stream(moverIndices).mapToObj(all::get).toList();
        this.bounds = bounds;
    }

    /** Sorts the spins into cohorts, each in the phantom's order. Those without density give no signal and are left out. */
    public static List<Cohort> allOf(Spins spins) {
        return spins.memo().get(new AllCohorts(), () -> List.copyOf(sort(spins)));
    }

    private static List<Cohort> sort(Spins spins) {
        if (spins.fillBoxes()) {
            return List.of(new Cohort(spins, IntStream.range(0, spins.count()).toArray()));
        }
        int[] labels =
                IntStream.range(0, spins.count()).map(spins.pools()::kind).toArray();
        int labelCount = 1 + spins.pools().systems().size();
        for (Mover mover : spins.kinematics().movers()) {
            labelCount = setApart(
                    labels, labelCount, IntStream.range(0, mover.span().count()).map(mover.span()::spin));
        }
        for (Changes.Term term : spins.changes().terms()) {
            labelCount = setApart(
                    labels, labelCount, IntStream.range(0, spins.count()).filter(term::actsOn));
        }
        int[] sizes = new int[labelCount];
        for (int spin = 0; spin < labels.length; spin++) {
            sizes[labels[spin]] += spins.density(spin) > 0 ? 1 : 0;
        }
        int[][] members = new int[labelCount][];
        Arrays.setAll(members, label -> new int[sizes[label]]);
        for (int spin = labels.length - 1; spin >= 0; spin--) {
            if (spins.density(spin) > 0) {
                members[labels[spin]][--sizes[labels[spin]]] = spin;
            }
        }
        List<Cohort> cohorts = new ArrayList<>();
        for (int[] group : members) {
            if (group.length > 0) {
                cohorts.add(new Cohort(spins, group));
            }
        }
        return cohorts;
    }

    /** Gives some spins new labels, one for each of their old ones, and returns how many labels there then are. */
    private static int setApart(int[] labels, int labelCount, IntStream some) {
        int[] renamed = new int[labelCount];
        int[] count = {labelCount};
        some.forEach(spin -> {
            int old = labels[spin];
            renamed[old] = renamed[old] == 0 ? count[0]++ : renamed[old];
            labels[spin] = renamed[old];
        });
        return count[0];
    }

    /** Returns the cohort of some spins, to all of which the same motions apply. */
    public static Cohort of(Spins spins, int[] members) {
        return new Cohort(spins, members);
    }

    /** Returns a positive number that no other cohort has, nor this one for other inputs. It stays while the inputs do. */
    public long identity(Object inputs) {
        return memo.get(inputs, IDENTITIES::incrementAndGet);
    }

    /** Returns what has been worked out for this cohort, and is kept for later runs. */
    public Memo memo() {
        return memo;
    }

    public int size() {
        return members.length;
    }

    /** Returns the cohort of some members, which the same program can run. */
    public Cohort only(int... some) {
        return new Cohort(spins, IntStream.of(some).map(this::spin).toArray());
    }

    /** Returns the same spins in another order, given as the phantom's indices. */
    Cohort reordered(int[] order) {
        return new Cohort(spins, order, bounds);
    }

    /** Returns x, y, z or Δf in Hz of one of the phantom's spins at rest. */
    public double coordinate(int index, int spin) {
        return index < 3 ? spins.rest(index, spin) : spins.offResonanceHz(spin);
    }

    /** Returns Σρ, in units of {@link #densityUnit}. */
    public double totalDensity() {
        return bounds.totalDensity / bounds.maxDensity;
    }

    /** Returns Σρ², in units of {@link #densityUnit}. */
    public double squaredDensity() {
        return bounds.squaredDensity / bounds.maxDensity / bounds.maxDensity;
    }

    /** Returns the phantom's index of a member. */
    public int spin(int member) {
        return members[member];
    }

    /** Returns the motions in the order in which they apply. Unless all are rigid, motion i is a layout's transform i. */
    public List<Mover> movers() {
        return movers;
    }

    /** Returns the pools that all members have, if any. */
    public @Nullable PoolSystem pools() {
        return spins.pools().of(members[0]);
    }

    /** Returns the index of one of the motions among all of the phantom's. */
    public int moverIndex(int motion) {
        return moverIndices[motion];
    }

    public CohortBounds bounds() {
        return bounds;
    }

    /** Returns the density that counts as 1 in a program, which keeps any unit of density in float32's range. */
    public double densityUnit() {
        return bounds.maxDensity;
    }

    /** Returns the most that Σ|Mxy| can reach in a given time, in units of {@link #densityUnit}. */
    public double signalBound(double seconds) {
        PoolSystem pools = pools();
        if (pools != null) {
            return IntStream.of(members)
                            .mapToDouble(spin -> spins.boundOfPools(pools, spin, seconds))
                            .sum()
                    / densityUnit();
        }
        // |M| stays below ρ, or its start, unless T2 exceeds T1, and even then d|M|²/dt is at most ρ²/(2·T1).
        return size() * Math.sqrt(bounds.maxSquaredStart + (bounds.anyT2AboveT1 ? seconds * bounds.maxR1 / 2 : 0));
    }

    /** Returns the phantom's indices of the outermost spins, and of up to {@code scattered} others. Another {@code round} gives others. */
    public int[] probes(int scattered, int round) {
        return IntStream.concat(
                        IntStream.of(bounds.extremes),
                        IntStream.of(CounterRandom.scattered(size(), scattered, round))
                                .map(this::spin))
                .distinct()
                .toArray();
    }
}
