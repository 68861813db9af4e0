package org.spinloom.gpu.internal.kernel;

import java.util.Arrays;
import java.util.List;
import org.spinloom.core.internal.program.Cohort;
import org.spinloom.core.internal.program.Extras;
import org.spinloom.core.internal.program.Layout;
import org.spinloom.core.internal.program.Program;
import org.spinloom.motion.Action;

/** Lays a cohort's spins out in columns: those of {@link Cohort#load}, then those that the program has of the first state, √D, each path's nodes and flags, and the knots. A walk's keys follow the ints. */
final class SpinColumns {
    private static final int CHUNK = 1024;

    private final Cohort cohort;
    /** For each stage, its first column and its number of nodes. */
    private final int[] first;

    private final int[] nodes;
    private final int stateColumns;
    private final Program program;
    private final Extras extras;
    private final int knotsAt;
    private int count;

    SpinColumns(Cohort cohort, Program program) {
        List<Layout.Stage> stages = program.layout().stages();
        stateColumns = program.exchangesStates() ? 3 : 0;
        this.program = program;
        extras = program.layout().extras();
        count = Cohort.FLOAT_COLUMNS + stateColumns + (extras.walks() ? 1 : 0);
        this.cohort = cohort;
        first = new int[stages.size()];
        nodes = new int[stages.size()];
        for (int stage = 0; stage < stages.size(); stage++) {
            first[stage] = count;
            if (stages.get(stage) == Layout.Stage.PATH) {
                nodes[stage] = ((Action.Arbitrary) cohort.movers().get(stage).action())
                        .displacements()
                        .nodes();
                count += nodes[stage] * (flows(stage) ? 4 : 3);
            }
        }
        knotsAt = count;
        count = (int) Math.min(Integer.MAX_VALUE, count + (long) program.knots().size() * extras.fieldColumns());
    }

    int ints() {
        return Cohort.INT_COLUMNS + (extras.walks() ? 1 : 0);
    }

    int knotColumn(int knot) {
        return knotsAt + knot * extras.fieldColumns();
    }

    private boolean flows(int stage) {
        return cohort.movers().get(stage).action() instanceof Action.FlowPath;
    }

    int count() {
        return count;
    }

    int nodeColumn(int stage, int node) {
        return first[stage] + 3 * node;
    }

    int flagColumn(int stage, int node) {
        return first[stage] + 3 * nodes[stage] + node;
    }

    /** Fills the columns with {@code spins} members from {@code from} on, and pads them with spins of no density. */
    void fill(int from, int spins, int pitch, float[] floats, int[] ints) {
        float[][] floatChunk = new float[Math.max(Cohort.FLOAT_COLUMNS, extras.fieldColumns())][CHUNK];
        int[][] intChunk = new int[Cohort.INT_COLUMNS][CHUNK];
        for (int done = 0; done < spins; done += CHUNK) {
            int n = Math.min(CHUNK, spins - done);
            cohort.load(from + done, n, floatChunk, intChunk);
            for (int column = 0; column < Cohort.FLOAT_COLUMNS; column++) {
                System.arraycopy(floatChunk[column], 0, floats, column * pitch + done, n);
            }
            for (int column = 0; column < Cohort.INT_COLUMNS; column++) {
                System.arraycopy(intChunk[column], 0, ints, column * pitch + done, n);
            }
            if (stateColumns > 0) {
                cohort.loadState(from + done, n, floatChunk);
            }
            for (int axis = 0; axis < stateColumns; axis++) {
                System.arraycopy(floatChunk[axis], 0, floats, (Cohort.FLOAT_COLUMNS + axis) * pitch + done, n);
            }
            if (extras.walks()) {
                cohort.loadWalk(program.walk(), from + done, n, floatChunk[0], intChunk[0]);
                System.arraycopy(floatChunk[0], 0, floats, (Cohort.FLOAT_COLUMNS + stateColumns) * pitch + done, n);
                System.arraycopy(intChunk[0], 0, ints, Cohort.INT_COLUMNS * pitch + done, n);
            }
            for (int knot = 0; knot < program.knots().size(); knot++) {
                program.knots().load(knot, cohort, from + done, n, floatChunk);
                for (int column = 0; column < extras.fieldColumns(); column++) {
                    System.arraycopy(floatChunk[column], 0, floats, (knotColumn(knot) + column) * pitch + done, n);
                }
            }
            for (int stage = 0; stage < nodes.length; stage++) {
                for (int node = 0; node < nodes[stage]; node++) {
                    for (int axis = 0; axis < 3; axis++) {
                        cohort.loadNode(stage, node, axis, from + done, n, floatChunk[0]);
                        System.arraycopy(floatChunk[0], 0, floats, (nodeColumn(stage, node) + axis) * pitch + done, n);
                    }
                    for (int i = done; flows(stage) && i < done + n; i++) {
                        floats[flagColumn(stage, node) * pitch + i] = cohort.isReset(stage, node, from + i) ? 0 : 1;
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
