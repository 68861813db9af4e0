package org.spinloom.core.internal.program;

import java.io.Serializable;
import java.util.Arrays;
import org.spinloom.motion.Action;

/**
 * Lays spins out in flat columns, for devices and other machines: those of {@link Cohort#load}, then those that the program
 * has of the first state, √D, each path's nodes and flags, and the knots. A walk's keys follow the ints.
 */
public final class SpinColumns implements Serializable {

    private static final int CHUNK = 1024;

    private final Extras extras;
    private final int stateColumns;

    /** For each stage, its first column, its number of nodes, and whether they have flags. */
    private final int[] first;

    private final int[] nodes;
    private final boolean[] flows;
    private final int knots;
    private final int knotsAt;
    private final int count;

    SpinColumns(Layout layout, Cohort cohort, boolean exchangesStates, int knots) {
        this.knots = knots;
        extras = layout.extras();
        stateColumns = exchangesStates ? 3 : 0;
        first = new int[layout.stages().size()];
        nodes = new int[first.length];
        flows = new boolean[first.length];
        int columns = walkColumn() + (extras.walks() ? 1 : 0);
        for (int stage = 0; stage < first.length; stage++) {
            first[stage] = columns;
            if (layout.stages().get(stage) == Layout.Stage.PATH) {
                Action.Arbitrary path =
                        (Action.Arbitrary) cohort.movers().get(stage).action();
                nodes[stage] = path.displacements().nodes();
                flows[stage] = path instanceof Action.FlowPath;
                columns += nodes[stage] * (flows[stage] ? 4 : 3);
            }
        }
        knotsAt = columns;
        count = (int) Math.min(Integer.MAX_VALUE, columns + (long) knots * extras.fieldColumns());
    }

    /** Returns the number of float columns. */
    public int count() {
        return count;
    }

    public int ints() {
        return Cohort.INT_COLUMNS + (extras.walks() ? 1 : 0);
    }

    public int knots() {
        return knots;
    }

    boolean hasStates() {
        return stateColumns > 0;
    }

    int walkColumn() {
        return Cohort.FLOAT_COLUMNS + stateColumns;
    }

    public int knotColumn(int knot) {
        return knotsAt + knot * extras.fieldColumns();
    }

    public int nodeColumn(int stage, int node) {
        return first[stage] + 3 * node;
    }

    /** Returns the column that is 0 for spins that a node resets, and 1 for the others. */
    public int flagColumn(int stage, int node) {
        return first[stage] + 3 * nodes[stage] + node;
    }

    /** Fills the columns with {@code spins} members from {@code from} on, and pads them with spins of no density. */
    public void fill(Members members, int from, int spins, int pitch, float[] floats, int[] ints) {
        float[][] floatChunk = new float[Math.max(Cohort.FLOAT_COLUMNS, extras.fieldColumns())][CHUNK];
        int[][] intChunk = new int[Cohort.INT_COLUMNS][CHUNK];
        for (int done = 0; done < spins; done += CHUNK) {
            int n = Math.min(CHUNK, spins - done);
            members.load(from + done, n, floatChunk, intChunk);
            for (int column = 0; column < Cohort.FLOAT_COLUMNS; column++) {
                System.arraycopy(floatChunk[column], 0, floats, column * pitch + done, n);
            }
            for (int column = 0; column < Cohort.INT_COLUMNS; column++) {
                System.arraycopy(intChunk[column], 0, ints, column * pitch + done, n);
            }
            if (stateColumns > 0) {
                members.loadState(from + done, n, floatChunk);
            }
            for (int axis = 0; axis < stateColumns; axis++) {
                System.arraycopy(floatChunk[axis], 0, floats, (Cohort.FLOAT_COLUMNS + axis) * pitch + done, n);
            }
            if (extras.walks()) {
                members.loadWalk(from + done, n, floatChunk[0], intChunk[0]);
                System.arraycopy(floatChunk[0], 0, floats, walkColumn() * pitch + done, n);
                System.arraycopy(intChunk[0], 0, ints, Cohort.INT_COLUMNS * pitch + done, n);
            }
            for (int knot = 0; knot < knots; knot++) {
                members.loadKnot(knot, from + done, n, floatChunk);
                for (int column = 0; column < extras.fieldColumns(); column++) {
                    System.arraycopy(floatChunk[column], 0, floats, (knotColumn(knot) + column) * pitch + done, n);
                }
            }
            for (int stage = 0; stage < nodes.length; stage++) {
                for (int node = 0; node < nodes[stage]; node++) {
                    for (int axis = 0; axis < 3; axis++) {
                        members.loadNode(stage, node, axis, from + done, n, floatChunk[0]);
                        System.arraycopy(floatChunk[0], 0, floats, (nodeColumn(stage, node) + axis) * pitch + done, n);
                    }
                    for (int i = done; flows[stage] && i < done + n; i++) {
                        floats[flagColumn(stage, node) * pitch + i] = members.isReset(stage, node, from + i) ? 0 : 1;
                    }
                }
            }
        }
        // Copies of a real spin stay within the bounds that the pulse steps were chosen for.
        for (int column = 0; column < count; column++) {
            float padding = column == Cohort.DENSITY ? 0 : floats[column * pitch];
            Arrays.fill(floats, column * pitch + spins, (column + 1) * pitch, padding);
        }
        for (int column = 0; column < ints(); column++) {
            Arrays.fill(ints, column * pitch + spins, (column + 1) * pitch, ints[column * pitch]);
        }
    }
}
