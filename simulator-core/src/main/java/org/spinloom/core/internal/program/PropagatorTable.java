package org.spinloom.core.internal.program;

import java.io.Serializable;

/**
 * A pulse's propagator under a constant gradient, for any spin of a cohort. A spin's frequency picks a cell, in which the propagator
 * is a polynomial in six variables that run from −1 to 1: the place in the cell, R1, R2, the two coefficients by which motion changes
 * the frequency during the pulse (G·D1 and G·D2), and the pulse's amplitude.
 *
 * @param cellsPerTurn turns a spin's phase, by the row that {@link Op.LookUp} names, into a place. The nearest whole number is its cell
 * @param centres by variable. For R1, R2, G·D1 and G·D2, with G from that row, it is (value − centre) × scale
 * @param parents the first term is 1. Each other is an earlier term, its parent, times one of the {@code variables}
 * @param coefficients cell after cell and term after term, {@link #STRIDE} floats that start with those of a propagator
 */
@SuppressWarnings("ArrayRecordComponent") // Tables are never compared, and copies would be large.
public record PropagatorTable(
        int firstCell,
        int cells,
        float cellsPerTurn,
        float[] centres,
        float[] scales,
        int[] parents,
        int[] variables,
        float[] coefficients)
        implements Serializable {
    public static final int PLACE = 0;
    public static final int R1 = 1;
    public static final int R2 = 2;
    public static final int SPEED = 3;
    public static final int BEND = 4;
    public static final int AMPLITUDE = 5;
    public static final int VARIABLES = 6;

    /** Fills whole vectors of any width. */
    public static final int STRIDE = 16;

    public int terms() {
        return parents.length;
    }
}
