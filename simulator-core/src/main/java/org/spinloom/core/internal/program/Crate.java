package org.spinloom.core.internal.program;

import java.io.Serializable;
import java.util.Arrays;
import java.util.Objects;

/** A run of a cohort's spins in {@link SpinColumns}, which needs nothing of the phantom and so can go to another machine. */
public final class Crate implements Serializable {

    private static final long MOST_BYTES = 1L << 30;

    private final int from;
    private final int spins;
    private final float[] floats;
    private final int[] ints;

    private Crate(int from, int to, int floatColumns, int intColumns) {
        this.from = from;
        spins = to - from;
        floats = new float[floatColumns * spins];
        ints = new int[intColumns * spins];
    }

    /** Returns a crate that only names its spins. */
    public static Crate empty(int from, int to) {
        return new Crate(from, to, 0, 0);
    }

    public static Crate of(Members members, int from, int to) {
        SpinColumns columns = members.program().columns();
        long bytes = bytesEach(members.program()) * (to - from);
        if (bytes > MOST_BYTES) {
            throw new IllegalArgumentException("the smallest batch, of " + (to - from) + " spins, needs "
                    + (bytes >> 20) + " MB for its paths and maps, and at most " + (MOST_BYTES >> 20)
                    + " MB can be sent at once");
        }
        Crate crate = new Crate(from, to, columns.count(), columns.ints());
        columns.fill(members, from, crate.spins, crate.spins, crate.floats, crate.ints);
        return crate;
    }

    public static long bytesEach(Program program) {
        return 4 * ((long) program.columns().count() + program.columns().ints());
    }

    public int from() {
        return from;
    }

    public int to() {
        return from + spins;
    }

    public float[] floats() {
        return floats;
    }

    public int[] ints() {
        return ints;
    }

    /** Returns a view of these spins in a cohort of {@code size}. It leaves their states in three rows for each instant. */
    public Members open(Program program, int size, double[][] states) {
        return new Opened(program, size, states);
    }

    private final class Opened implements Members {
        private final Program program;
        private final SpinColumns columns;
        private final int size;
        private final double[][] states;

        Opened(Program program, int size, double[][] states) {
            this.program = program;
            this.columns = program.columns();
            this.size = size;
            this.states = states;
        }

        @Override
        public Program program() {
            return program;
        }

        @Override
        public int size() {
            return size;
        }

        private int place(int column, int first, int count) {
            return column * spins + Objects.checkFromIndexSize(first - from, count, spins);
        }

        private void copy(int column, int first, int count, float[] out, boolean padsWithZeros) {
            System.arraycopy(floats, place(column, first, count), out, 0, count);
            Arrays.fill(out, count, out.length, padsWithZeros ? 0 : out[0]);
        }

        private void copy(int column, int first, int count, int[] out) {
            System.arraycopy(ints, place(column, first, count), out, 0, count);
            Arrays.fill(out, count, out.length, out[0]);
        }

        @Override
        public void load(int first, int count, float[][] floatsOut, int[][] intsOut) {
            for (int column = 0; column < Cohort.FLOAT_COLUMNS; column++) {
                copy(column, first, count, floatsOut[column], column == Cohort.DENSITY);
            }
            for (int column = 0; column < Cohort.INT_COLUMNS; column++) {
                copy(column, first, count, intsOut[column]);
            }
        }

        @Override
        public void loadState(int first, int count, float[][] state) {
            for (int axis = 0; axis < 3; axis++) {
                if (columns.hasStates()) {
                    copy(Cohort.FLOAT_COLUMNS + axis, first, count, state[axis], true);
                } else {
                    Arrays.fill(state[axis], 0);
                }
            }
        }

        @Override
        public void loadNode(int motion, int node, int axis, int first, int count, float[] out) {
            copy(columns.nodeColumn(motion, node) + axis, first, count, out, false);
        }

        @Override
        public void loadWalk(int first, int count, float[] roots, int[] keys) {
            copy(columns.walkColumn(), first, count, roots, true);
            copy(Cohort.INT_COLUMNS, first, count, keys);
        }

        @Override
        public void loadKnot(int knot, int first, int count, float[][] out) {
            for (int column = 0; column < program.layout().extras().fieldColumns(); column++) {
                copy(columns.knotColumn(knot) + column, first, count, out[column], false);
            }
        }

        @Override
        public boolean isReset(int motion, int node, int member) {
            return floats[place(columns.flagColumn(motion, node), member, 1)] == 0;
        }

        @Override
        public void record(int instant, int first, int count, float[][] state) {
            for (int axis = 0; axis < 3; axis++) {
                for (int i = 0; i < count; i++) {
                    states[3 * instant + axis][first - from + i] = state[axis][i];
                }
            }
        }
    }
}
