package org.spinloom.gpu.internal.kernel;

/**
 * The tables that a {@link Plan} adds to a program for the device.
 *
 * <p>The <b>operations</b> are the program's, with other operands and three more kinds. A readout's A is the work
 * column for its first sample, and each further coil has two more. A map's C is its first work column. A reset's A is the spin column that is 0 for the
 * spins to reset. A locate's B is its first clamp. For the fields, B and C count spin columns.
 *
 * <p>A <b>task</b> is a few samples of a readout: the column of the readout's first sample, the shared column, how many groups of samples or which row comes
 * before it, and where its sums go.
 *
 * <p>A <b>stage</b> is its kind, its place in a station, and for a path its first spin column and first clamp.
 *
 * <p>A <b>clamp</b> is the place of a path's numbers in the stations.
 */
final class Tables {
    /** Writes z and z¹⁶ of the phase record to the work columns from A on, for uniform readouts. */
    static final int SHARE_UNIFORM = 20;
    /** Writes the decay over sample row B's time, and the displacement, to the work columns from A on. */
    static final int SHARE_FREE = 21;
    /** Sets the map at C to the identity. Building goes on from what is there, so a long pulse can span launches. */
    static final int CLEAR_MAP = 22;

    static final int TASK_INTS = 4;
    static final int TASK_START = 0;
    static final int TASK_SHARED = 1;
    static final int TASK_SKIP = 2;
    static final int TASK_SUMS = 3;
    static final int UNIFORM_SAMPLES = 16;
    static final int FREE_SAMPLES = 8;

    static final int STAGE_INTS = 4;
    static final int STAGE_OFFSET = 1;
    static final int STAGE_NODES = 2;
    static final int STAGE_CLAMP = 3;

    static final int MAP_COLUMNS = 12;

    private Tables() {}
}
