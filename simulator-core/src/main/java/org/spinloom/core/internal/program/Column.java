package org.spinloom.core.internal.program;

import java.io.Serializable;

/**
 * A named quantity of which each spin has {@code width} numbers. Some columns come from the host, and a {@link
 * ColumnTable} lists those. Others are variables, which operations change, and a {@link Layout} lists those.
 *
 * @param name a plain identifier, which a device kernel uses for its variables
 */
public record Column(String name, int width, boolean holdsInts) implements Serializable {

    /** The rest position x, y and z in metres, and the off-resonance Δf in Hz. */
    public static final Column REST = floats("rest", 4);

    /** The {@link FixedPoint} parts of {@link #REST}. */
    public static final Column FIXED_PARTS = new Column("fixedParts", 4, true);

    /** What the fixed-point parts leave of {@link #REST}. */
    public static final Column REMAINDERS = floats("remainders", 4);

    /** 1/T1. */
    public static final Column R1 = floats("r1", 1);

    /** 1/T2. */
    public static final Column R2 = floats("r2", 1);

    /** ρ, in units of the cohort's largest. */
    public static final Column DENSITY = floats("density", 1);

    /** The samples from which {@link #DENSITY} is set, if it changes in time. */
    public static final Column DENSITY_SAMPLES = floats("densitySamples", 1);

    /** M/ρ − (0, 0, 1), so that equilibrium is zero and float32 is finest near it. The host gives its first value. */
    public static final Column MAGNETISATION = floats("m", 3);

    /** The displacement by motion is D0 + D1·s + D2·s² while s runs from −1 to 1. These are D0, D1 and D2, three axes each. */
    public static final Column DISPLACEMENT = floats("displacement", 9);

    /** The displacement by diffusion. */
    public static final Column WALKED = floats("diffusion", 3);

    /** √D, for {@link Op.Walk}. */
    public static final Column WALK_SCALE = floats("walkScale", 1);

    /** The lower triangle, row by row, that gives the steps of {@link Op.Walk} a tensor's shape. Only programs with tensors have it. */
    public static final Column WALK_SHAPE = floats("walkShape", 6);

    /** The key of a spin's random numbers, for {@link Op.Walk}. */
    public static final Column WALK_KEY = new Column("walkKey", 1, true);

    /** The centre of the spin's patch in x, y, z and Δf, as whole numbers of {@link SamplePattern#grains}. */
    public static final Column PATCH_CENTRE = floats("patchCentre", 4);

    public static Column floats(String name, int width) {
        return new Column(name, width, false);
    }

    /** Returns the sensitivity of each receive coil, real and imaginary parts in turn. */
    public static Column sensitivities(int coils) {
        return floats("receive", 2 * coils);
    }

    /** Returns the gain of each transmit channel, real and imaginary parts in turn. */
    public static Column gains(int channels) {
        return floats("transmit", 2 * channels);
    }

    /** Returns the displacement by one of a cohort's motions that is a path. It has one part for each node. */
    public static Column pathNodes(int motion) {
        return floats("path" + motion, 3);
    }

    /** Returns the flags of a flow path, with one part for each node: 0 for a spin that it resets, and 1 for the others. */
    public static Column flowFlags(int motion) {
        return floats("flags" + motion, 1);
    }
}
