package org.spinloom.gpu.internal.kernel;

/**
 * The tables in which a {@link Schedule} gives a program to the device. A work row holds one number for each spin.
 *
 * <p>An <b>instruction</b> is an operation, or a part of one, as five ints: its kind, a row of the phase table, and the operands
 * A, B and C.
 *
 * <p>A <b>task</b> is a few samples of a readout: the work row of the readout's first sample, the work row of what readouts
 * share, how many groups of samples or which row of the sample table comes before it, and where its sums go.
 *
 * <p>A <b>transform</b> is its kind, its place among the numbers of an instant, and for a path the row of its first node and its
 * first clamp.
 *
 * <p>A task that interpolates is the row of the sums at the nodes, the pattern's header, its first sample, and where its sums go.
 *
 * <p><b>Headers</b> follow the transforms, and their floats follow the parameters.
 *
 * <p>A <b>clamp</b> is the place of a path's numbers in the parameters.
 */
final class Tables {

    static final int INSTRUCTION_INTS = 5;

    static final int PRECESS = 0;

    /** Writes Mxy at a readout's first sample to the work rows from A on, two for each coil. */
    static final int START_READOUT = 1;

    /** Writes z and z¹⁶ of the phase to the work rows from A on, for even readouts. */
    static final int SHARE_EVEN = 2;

    /** Writes the decay over the time of sample row B, and the phase terms' variables, to the work rows from A on. */
    static final int SHARE_FREE = 3;

    /** Plays B steps from step A on. */
    static final int PULSE = 4;

    /** Sets the propagator in the work rows from C on to the identity. */
    static final int CLEAR_PROPAGATOR = 5;

    /** As {@link #PULSE}, on the propagator at C. It goes on from what is there, so a long pulse can span launches. */
    static final int BUILD_PROPAGATOR = 6;

    static final int APPLY_PROPAGATOR = 7;

    /** A is the place of the poses in the parameters, and B their first clamp. */
    static final int LOCATE = 8;

    /** A is the row of flags. */
    static final int RESET = 9;

    /** A is the instant. */
    static final int SNAPSHOT = 10;

    /** A is the place of the spread in the parameters, and B the key. */
    static final int WALK = 11;

    /** Fills the propagator at C from the table whose header is at A. B is the place of the amplitude in the parameters. */
    static final int LOOK_UP = 12;

    /** Blends B propagators, from the work row C on. A is the place of the weights in the parameters. */
    static final int BLEND = 13;

    /** Writes the factors at C nodes, from sample row B on, to the work rows from A on. The place of the phase has the pattern's header. */
    static final int FACTORS = 14;

    static final int TURN_POOLS = 15;

    /** Mixes B rows of the pools' state, from row A on. C is the place of the matrix in the parameters. */
    static final int MIX_POOLS = 16;

    /** C is the place of the matrix. */
    static final int SHOW_POOLS = 17;

    /** Fills the propagator at C from the table at A in the parameters, with the weights at B. */
    static final int LOOK_UP_POOLS = 18;

    static final int APPLY_POOLS = 19;

    /** The kind for the first of the layout's sampled columns; the others follow. A is the place of the weights, B the first row and C the stride in rows. */
    static final int INTERPOLATE = 20;

    static final int TASK_INTS = 4;
    static final int TASK_START = 0;
    static final int TASK_SHARED = 1;
    static final int TASK_SKIP = 2;
    static final int TASK_SUMS = 3;

    static final int EVEN_SAMPLES = 16;
    static final int FREE_SAMPLES = 8;

    /** A kept task is the work row of its factors, and for each start its work row and where its sums go. With four starts it fills three. */
    static final int KEPT_TASK_SLOTS = 3;

    static final int KEPT_STARTS = 4;

    /** The header of a propagator table. Its floats are its cells in a turn, its first and last cell, its centres and its scales. */
    static final int TABLE_FLOATS_AT = 0;

    static final int TABLE_COEFFICIENTS_AT = 1;
    static final int TABLE_TERM_COUNT = 2;
    static final int TABLE_SCRATCH_ROW = 3;

    /** Each term's parent and variable follow. */
    static final int TABLE_TERMS = 4;

    /** The header of a pattern. */
    static final int PATTERN_CENTRE_ROW = 0;

    static final int PATTERN_GRAINS_AT = 1;
    static final int PATTERN_WEIGHTS_AT = 2;
    static final int PATTERN_NODES = 3;
    static final int PATTERN_PADDED = 4;
    static final int PATTERN_TURNS = 5;

    static final int TRANSFORM_INTS = 4;
    static final int TRANSFORM_OFFSET = 1;
    static final int TRANSFORM_NODES = 2;
    static final int TRANSFORM_CLAMP = 3;

    private Tables() {}
}
