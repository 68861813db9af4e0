package org.spinloom.core.internal.program;

/**
 * Where things stand in a table of the pools' propagators, which lies among a program's parameters. Its two axes are a spin's frequency
 * and the amplitude that the spin sees, both in Hz. It starts with the depth of a tree, whose nodes follow.
 *
 * <p>A node sends a spin on to one of two others, by whether its value on an axis is below a cut. A cell sends it to itself. Within a
 * cell, the propagator is a Chebyshev series in (value − centre) × scale on each axis, in which the frequency's order counts fastest.
 */
public final class PoolTable {
    public static final int AXIS = 0;
    public static final int CUT = 1;

    /** The places of the two next nodes, counted from the table's start. */
    public static final int BELOW = 2;

    public static final int ABOVE = 3;

    /** These three have one number for each axis. */
    public static final int CENTRES = 4;

    public static final int SCALES = 6;
    public static final int ORDERS = 8;

    /** The place of a cell's coefficients among the parameters, in units of {@link #ALIGNMENT}. */
    public static final int COEFFICIENTS = 10;

    public static final int NODE_FLOATS = 11;
    public static final int ALIGNMENT = 16;
    public static final int MOST_ORDERS = 16;

    /** Rounding may take a spin a little outside its cell. */
    public static final float REACH = 1.01f;

    private PoolTable() {}
}
