package org.spinloom.core.internal.model;

import java.util.List;
import org.spinloom.motion.Motion;
import org.spinloom.motion.internal.Kinematics;

/** A read-only view of a phantom's arrays, in SI units. */
public final class Spins {
    private final double[][] rest;
    private final double[] density;
    private final double[] t1;
    private final double[] t2;
    private final double[] offResonance;
    private final Kinematics kinematics;
    private final double totalDensity;

    public Spins(
            double[][] rest, double[] density, double[] t1, double[] t2, double[] offResonance, List<Motion> motions) {
        this.rest = rest;
        this.density = density;
        this.t1 = t1;
        this.t2 = t2;
        this.offResonance = offResonance;
        this.kinematics = new Kinematics(rest, motions);
        double total = 0;
        for (double value : density) {
            total += value;
        }
        totalDensity = total;
    }

    public int count() {
        return density.length;
    }

    public double rest(int axis, int spin) {
        return rest[axis][spin];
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
