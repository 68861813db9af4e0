package org.spinloom.core.internal.model;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.function.IntToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.ChangingProperty;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.core.internal.pools.SpinPools;
import org.spinloom.motion.Motion;
import org.spinloom.motion.Point;
import org.spinloom.motion.internal.Kinematics;
import org.spinloom.motion.internal.Pose;

/** A read-only view of a phantom's arrays, in SI units. */
public final class Spins implements Serializable {
    /** Hyperpolarised spins exceed their density, but not by more than this. */
    private static final int MOST_POLARISED = 1_000_000;

    private final double[][] rest;
    private final double[] density;
    private final double[] t1;
    private final double[] t2;
    private final double[] offResonance;
    private final Kinematics kinematics;
    private final double totalDensity;
    private final double @Nullable [][] initial;
    private final double startSeconds;
    private final SpinPools pools;
    private final Changes changes;

    /** For spins that fill boxes, the centres of the boxes and the one that each belongs to. */
    private @Nullable Spins centres;

    private int[] owners = {};

    private double weakestGainShare = Double.NaN;

    private transient @Nullable Memo memo;

    public Spins(
            double[][] rest, double[] density, double[] t1, double[] t2, double[] offResonance, List<Motion> motions) {
        this(rest, density, t1, t2, offResonance, new Kinematics(rest, motions), SpinPools.NONE, Changes.NONE, null, 0);
    }

    private Spins(
            double[][] rest,
            double[] density,
            double[] t1,
            double[] t2,
            double[] offResonance,
            Kinematics kinematics,
            SpinPools pools,
            Changes changes,
            double @Nullable [][] initial,
            double startSeconds) {
        this.pools = pools;
        this.changes = changes;
        this.initial = initial;
        this.startSeconds = startSeconds;
        this.rest = rest;
        this.density = density;
        this.t1 = t1;
        this.t2 = t2;
        this.offResonance = offResonance;
        this.kinematics = kinematics;
        double total = 0;
        for (double value : density) {
            total += value;
        }
        totalDensity = total;
    }

    /** Returns what has been worked out from these spins, and is kept for later runs. */
    public synchronized Memo memo() {
        memo = memo == null ? new Memo() : memo;
        return memo;
    }

    public Spins withPools(SpinPools other) {
        return other.equals(pools)
                ? this
                : new Spins(rest, density, t1, t2, offResonance, kinematics, other, changes, initial, startSeconds);
    }

    public SpinPools pools() {
        return pools;
    }

    public Spins withChanges(Changes other) {
        return other.equals(changes)
                ? this
                : new Spins(rest, density, t1, t2, offResonance, kinematics, pools, other, initial, startSeconds);
    }

    public Changes changes() {
        return changes;
    }

    public Spins withDensity(double[] other) {
        return new Spins(rest, other, t1, t2, offResonance, kinematics, pools, changes, initial, startSeconds);
    }

    /** Returns these spins with more off-resonance. */
    public Spins detuned(IntToDoubleFunction radiansPerSecond) {
        return detuned(radiansPerSecond, changes);
    }

    /** The same, for spins that have been given a place on T2*'s line. A change of T2* then changes their frequency. */
    public Spins drawn(IntToDoubleFunction radiansPerSecond, IntToDoubleFunction placeOnLine) {
        return detuned(radiansPerSecond, changes.drawn(placeOnLine));
    }

    private Spins detuned(IntToDoubleFunction radiansPerSecond, Changes other) {
        double[] sum = new double[count()];
        Arrays.setAll(sum, spin -> offResonance[spin] + radiansPerSecond.applyAsDouble(spin));
        Spins detuned = new Spins(rest, density, t1, t2, sum, kinematics, pools, other, initial, startSeconds);
        detuned.centres = centres;
        detuned.owners = owners;
        return detuned;
    }

    /** Returns spins at other places, each with a share of the density and the state of its owner among these, and with its other properties. */
    public Spins subdivided(Kinematics motions, int[] ownersOfSpins, double[][] places, double[] shares) {
        UnaryOperator<double[]> inherited = values ->
                IntStream.of(ownersOfSpins).mapToDouble(owner -> values[owner]).toArray();
        UnaryOperator<double[]> shared = values -> IntStream.range(0, shares.length)
                .mapToDouble(spin -> shares[spin] * values[ownersOfSpins[spin]])
                .toArray();
        Spins filling = new Spins(
                places,
                shared.apply(density),
                inherited.apply(t1),
                inherited.apply(t2),
                inherited.apply(offResonance),
                motions.subdivided(places, ownersOfSpins),
                pools.inheritedBy(ownersOfSpins),
                changes.inheritedBy(ownersOfSpins),
                initial == null ? null : Stream.of(initial).map(shared).toArray(double[][]::new),
                startSeconds);
        filling.centres = this;
        filling.owners = ownersOfSpins;
        return filling;
    }

    /** Returns these spins as the corners of a range, so that their program serves any spin between them, with a B1 down to a share of theirs. */
    public Spins asCorners(double weakestShare) {
        Spins corners = withDensity(density);
        corners.weakestGainShare = weakestShare;
        return corners;
    }

    /** Returns the share of {@link #asCorners}, if these spins are corners. */
    public OptionalDouble weakestGainOfCorners() {
        return Double.isNaN(weakestGainShare) ? OptionalDouble.empty() : OptionalDouble.of(weakestGainShare);
    }

    /** Returns whether these spins fill boxes, to all of which the same motions apply. */
    public boolean fillBoxes() {
        return centres != null;
    }

    /** Returns where a spin looks the maps up, after some poses or none: at its own place, or at the centre of its box. */
    public Point mapPosition(Pose[] poses, int spin) {
        return centres == null ? position(poses, spin) : centres.position(poses, owners[spin]);
    }

    /** Returns these spins with Mx, My and Mz at a time on their motions' clock, where a sequence is to start. */
    public Spins startingFrom(double[][] magnetisation, double seconds) {
        if (magnetisation[0].length != count()) {
            throw new IllegalArgumentException(
                    "the state has " + magnetisation[0].length + " spins, but the phantom has " + count());
        }
        if (magnetisation.length != 3 * pools.most()) {
            throw new IllegalArgumentException(
                    "the state has " + magnetisation.length / 3 + " pools, but the phantom has " + pools.most()
                            + "; Magnetisation.ofPools joins one state for each");
        }
        for (int spin = 0; spin < count(); spin++) {
            for (double[] component : magnetisation) {
                if (Math.abs(component[spin]) > MOST_POLARISED * density[spin]) {
                    throw new IllegalArgumentException(
                            "the state of spin " + spin + " is more than " + MOST_POLARISED + " times its density");
                }
            }
        }
        return new Spins(rest, density, t1, t2, offResonance, kinematics, pools, changes, magnetisation, seconds);
    }

    public boolean startAtEquilibrium() {
        return initial == null;
    }

    /** Returns a component of the magnetisation with which a spin starts. The rows are Mx, My and Mz, pool after pool. */
    public double initial(int row, int spin) {
        PoolSystem own = pools.of(spin);
        int pool = row / 3;
        if (own == null ? pool > 0 : pool >= own.count() || (row % 3 < 2 && own.transverseRow(pool) < 0)) {
            return 0;
        }
        if (initial != null && density[spin] > 0) {
            return initial[row][spin];
        }
        return row % 3 < 2 ? 0 : own == null ? density[spin] : density[spin] * own.startMz(pool);
    }

    /** Returns the most that the magnetisation of all pools of a spin adds up to within a time. */
    public double boundOfPools(PoolSystem own, int spin, double seconds) {
        double bound = 0;
        for (int pool = 0; pool < own.count(); pool++) {
            bound += density[spin] * own.size(pool) * (1 + seconds * own.r1(pool));
            for (int row = 3 * pool; row < 3 * pool + 3; row++) {
                bound += Math.abs(initial(row, spin));
            }
        }
        return bound;
    }

    public double startSeconds() {
        return startSeconds;
    }

    public int count() {
        return density.length;
    }

    public double rest(int axis, int spin) {
        return rest[axis][spin];
    }

    public Point rest(int spin) {
        return new Point(rest[0][spin], rest[1][spin], rest[2][spin]);
    }

    /** Returns where the motions at some instant have taken a spin. */
    public Point position(Pose[] poses, int spin) {
        double[] r = new double[3];
        kinematics.position(poses, spin, r);
        return new Point(r[0], r[1], r[2]);
    }

    public double density(int spin) {
        return density[spin];
    }

    /** Returns 1/T1. */
    public double r1(int spin) {
        return 1 / t1[spin];
    }

    /** Returns 1/T2. */
    public double r2(int spin) {
        return 1 / t2[spin];
    }

    /** Returns a number that 1/T1 never exceeds as it changes. */
    public double mostR1(int spin) {
        return r1(spin) + changes.mostGain(ChangingProperty.R1_PER_SECOND, spin);
    }

    public double mostR2(int spin) {
        return r2(spin) + changes.mostGain(ChangingProperty.R2_PER_SECOND, spin);
    }

    public double leastR1(int spin) {
        return Math.max(0, r1(spin) + changes.leastGain(ChangingProperty.R1_PER_SECOND, spin));
    }

    public double leastR2(int spin) {
        return Math.max(0, r2(spin) + changes.leastGain(ChangingProperty.R2_PER_SECOND, spin));
    }

    public double offResonanceHz(int spin) {
        return offResonance[spin] / (2 * Math.PI);
    }

    public Kinematics kinematics() {
        return kinematics;
    }

    public double totalDensity() {
        return totalDensity;
    }
}
