package org.spinloom.core.internal.spins;

import java.util.Arrays;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.pools.PoolSystem;

/** The ranges of a cohort's properties at rest, from which step sizes follow. It does not change once it is made. */
public final class CohortBounds {
    public static final int OFF_RESONANCE = 3;
    /** The distance from the z axis. */
    public static final int RADIUS = 4;

    private static final int QUANTITIES = 5;

    /** For x, y, z, Δf in Hz and the radius. */
    public final double[] min = new double[QUANTITIES];

    public final double[] max = new double[QUANTITIES];
    /** The spins at which the minima and maxima occur. */
    final int[] extremes = new int[2 * QUANTITIES];

    public double minR1 = Double.POSITIVE_INFINITY;
    public double maxR1;
    public double maxR2;
    public double minR2 = Double.POSITIVE_INFINITY;
    double maxDensity;

    /** The largest |M|²/ρ² at the start, or 1 if that is more. */
    double maxSquaredStart = 1;

    double totalDensity;
    double squaredDensity;
    boolean anyT2AboveT1;

    CohortBounds(Spins spins, int[] members) {
        Arrays.fill(min, Double.POSITIVE_INFINITY);
        Arrays.fill(max, Double.NEGATIVE_INFINITY);
        for (int spin : members) {
            double x = spins.rest(0, spin);
            double y = spins.rest(1, spin);
            include(0, x, spin);
            include(1, y, spin);
            include(2, spins.rest(2, spin), spin);
            include(OFF_RESONANCE, spins.offResonanceHz(spin), spin);
            include(RADIUS, Math.sqrt(x * x + y * y), spin);
            minR1 = Math.min(minR1, spins.leastR1(spin));
            maxR1 = Math.max(maxR1, spins.mostR1(spin));
            maxR2 = Math.max(maxR2, spins.mostR2(spin));
            minR2 = Math.min(minR2, spins.leastR2(spin));
            maxDensity = Math.max(maxDensity, spins.density(spin));
            totalDensity += spins.density(spin);
            squaredDensity += spins.density(spin) * spins.density(spin);
            anyT2AboveT1 |= spins.leastR2(spin) < spins.mostR1(spin);
            if (!spins.startAtEquilibrium()) {
                double length =
                        Math.hypot(Math.hypot(spins.initial(0, spin), spins.initial(1, spin)), spins.initial(2, spin))
                                / spins.density(spin);
                maxSquaredStart = Math.max(maxSquaredStart, length * length);
            }
        }
        PoolSystem pools = spins.pools().of(members[0]);
        minR2 = pools == null ? minR2 : pools.slowestR2();
    }

    private void include(int quantity, double value, int spin) {
        if (value < min[quantity]) {
            min[quantity] = value;
            extremes[2 * quantity] = spin;
        }
        if (value > max[quantity]) {
            max[quantity] = value;
            extremes[2 * quantity + 1] = spin;
        }
    }

    public double centre(int quantity) {
        return (min[quantity] + max[quantity]) / 2;
    }

    public double halfWidth(int quantity) {
        return (max[quantity] - min[quantity]) / 2;
    }

    public double largest(int quantity) {
        return Math.max(-min[quantity], max[quantity]);
    }
}
