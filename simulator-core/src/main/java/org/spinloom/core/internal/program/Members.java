package org.spinloom.core.internal.program;

/** All that a back end knows of a cohort: its program, and its spins by their index in it. */
public interface Members {

    Program program();

    /** Returns the size of the whole cohort, from which tiles and batches follow. */
    int size();

    /** See {@link Cohort#load}. */
    void load(int from, int count, float[][] floats, int[][] ints);

    /** See {@link Cohort#loadState}. */
    void loadState(int from, int count, float[][] state);

    /** See {@link Cohort#loadNode}. */
    void loadNode(int motion, int node, int axis, int from, int count, float[] out);

    /** See {@link Cohort#loadWalk}. */
    void loadWalk(int from, int count, float[] roots, int[] keys);

    /** See {@link Knots#load}. */
    void loadKnot(int knot, int from, int count, float[][] columns);

    /** See {@link Cohort#isReset}. */
    boolean isReset(int motion, int node, int member);

    /** Takes the states that {@link Op#RECORD} yields for {@code count} members from {@code from} on. */
    void record(int instant, int from, int count, float[][] state);
}
