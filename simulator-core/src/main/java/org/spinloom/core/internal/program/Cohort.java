package org.spinloom.core.internal.program;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.model.Walk;
import org.spinloom.motion.Action;
import org.spinloom.motion.SpinSpan;
import org.spinloom.motion.internal.Mover;

/** The spins to which the same motions apply, in the phantom's order. One program serves them all. */
public final class Cohort {
    /** The float columns of {@link #load}: x, y, z and Δf in Hz, their four {@link Fixed} remainders, then these. */
    public static final int R1 = 8;

    public static final int R2 = 9;
    public static final int DENSITY = 10;
    public static final int FLOAT_COLUMNS = 11;
    public static final int REMAINDERS = 4;
    /** The int columns: the {@link Fixed} parts of x, y, z and Δf. */
    public static final int INT_COLUMNS = 4;

    private final Spins spins;
    private final int[] members;
    private final int[] moverIndices;
    private final List<Mover> movers;
    private final Extent extent;

    private Cohort(Spins spins, int[] members) {
        this.spins = spins;
        this.members = members;
        List<Mover> all = spins.kinematics().movers();
        moverIndices = IntStream.range(0, all.size())
                .filter(m -> all.get(m).span().indexOf(members[0]) >= 0)
                .toArray();
        movers = Arrays.stream(moverIndices).mapToObj(all::get).toList();
        extent = new Extent(spins, members);
    }

    /** Sorts the spins into cohorts. Those without density give no signal and are left out. */
    public static List<Cohort> allOf(Spins spins) {
        int[] labels = new int[spins.count()];
        int labelCount = 1;
        for (Mover mover : spins.kinematics().movers()) {
            Map<Integer, Integer> renamed = new HashMap<>();
            SpinSpan.Range span = mover.span();
            for (int i = 0, old = -1, fresh = -1; i < span.count(); i++) {
                if (labels[span.spin(i)] != old) {
                    old = labels[span.spin(i)];
                    if (!renamed.containsKey(old)) {
                        renamed.put(old, labelCount++);
                    }
                    fresh = renamed.getOrDefault(old, 0);
                }
                labels[span.spin(i)] = fresh;
            }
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

    public int size() {
        return members.length;
    }

    /** Returns the cohort of one member, which the same program can run. */
    public Cohort only(int member) {
        return new Cohort(spins, new int[] {members[member]});
    }

    /** Returns Σρ², in units of {@link #densityUnit}. */
    public double squaredDensity() {
        return extent.squaredDensity / extent.maxDensity / extent.maxDensity;
    }

    /** Returns the phantom's index of a member. */
    public int spin(int member) {
        return members[member];
    }

    /** Returns the motions in the order in which they apply. Stage i of a layout with weights is motion i. */
    public List<Mover> movers() {
        return movers;
    }

    /** Returns the index of one of the motions among all of the phantom's. */
    int moverIndex(int motion) {
        return moverIndices[motion];
    }

    Extent extent() {
        return extent;
    }

    /** Returns the density that counts as 1 in {@link #load}, which keeps any unit of density in float32's range. */
    public double densityUnit() {
        return extent.maxDensity;
    }

    /** Returns the most that Σ|Mxy| can reach in a given time, in units of {@link #densityUnit}. */
    public double signalBound(double seconds) {
        // |M| stays below ρ, or its start, unless T2 exceeds T1, and even then d|M|²/dt is at most ρ²/(2·T1).
        return size() * Math.sqrt(extent.maxSquaredStart + (extent.anyT2AboveT1 ? seconds * extent.maxR1 / 2 : 0));
    }

    /** Fills the columns with the members from {@code from} on. Entries beyond {@code count} become spins of no density. */
    public void load(int from, int count, float[][] floats, int[][] ints) {
        for (int i = 0; i < count; i++) {
            int spin = members[from + i];
            for (int feature = 0; feature < 4; feature++) {
                double value = feature < 3 ? spins.rest(feature, spin) : spins.offResonanceHz(spin);
                floats[feature][i] = (float) value;
                floats[REMAINDERS + feature][i] = Fixed.remainder(value);
                ints[feature][i] = Fixed.part(value);
            }
            floats[R1][i] = (float) spins.r1(spin);
            floats[R2][i] = (float) spins.r2(spin);
            floats[DENSITY][i] = (float) (spins.density(spin) / extent.maxDensity);
        }
        // Copies of a real spin stay within the bounds that the steps were chosen for.
        for (int column = 0; column < FLOAT_COLUMNS; column++) {
            Arrays.fill(floats[column], count, floats[column].length, column == DENSITY ? 0 : floats[column][0]);
        }
        for (int[] column : ints) {
            Arrays.fill(column, count, column.length, column[0]);
        }
    }

    /** Writes the three columns of the state that {@code count} members start with, and zeros after them. */
    public void loadState(int from, int count, float[][] state) {
        for (int axis = 0; axis < 3; axis++) {
            Arrays.fill(state[axis], 0);
            for (int i = 0; i < count && !spins.startAtEquilibrium(); i++) {
                int spin = members[from + i];
                state[axis][i] = (float) (spins.initial(axis, spin) / spins.density(spin) - (axis == 2 ? 1 : 0));
            }
        }
    }

    /** Writes one axis of one node of a path, for {@code count} members and the padding after them. */
    public void loadNode(int motion, int node, int axis, int from, int count, float[] out) {
        Mover mover = movers.get(motion);
        Action.Arbitrary path = (Action.Arbitrary) mover.action();
        for (int i = 0; i < count; i++) {
            out[i] =
                    (float) path.displacements().metres(axis, node, mover.span().indexOf(members[from + i]));
        }
        Arrays.fill(out, count, out.length, out[0]);
    }

    /** Writes √D and the key of {@code count} members. The padding after them does not move. */
    public void loadWalk(Walk walk, int from, int count, float[] roots, int[] keys) {
        for (int i = 0; i < count; i++) {
            roots[i] = (float) walk.root(members[from + i]);
            keys[i] = walk.spinKey(members[from + i]);
        }
        Arrays.fill(roots, count, roots.length, 0);
    }

    /** Returns whether a node of a flow path flags a member. */
    public boolean isReset(int motion, int node, int member) {
        Mover mover = movers.get(motion);
        return ((Action.FlowPath) mover.action())
                .resets()
                .isSet(node, mover.span().indexOf(members[member]));
    }
}
