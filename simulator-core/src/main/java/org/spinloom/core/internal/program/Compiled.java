package org.spinloom.core.internal.program;

import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.model.Walk;

/** A cohort with its program, on the machine that has the phantom. */
public record Compiled(
        Program program,
        Cohort cohort,
        Knots knots,
        Recorder recorder,
        @Nullable Walk walk) implements Members {

    /** Returns one member alone. */
    public Compiled only(int member) {
        return new Compiled(program, cohort.only(member), knots, recorder, walk);
    }

    @Override
    public int size() {
        return cohort.size();
    }

    @Override
    public void load(int from, int count, float[][] floats, int[][] ints) {
        cohort.load(from, count, floats, ints);
    }

    @Override
    public void loadState(int from, int count, float[][] state) {
        cohort.loadState(from, count, state);
    }

    @Override
    public void loadNode(int motion, int node, int axis, int from, int count, float[] out) {
        cohort.loadNode(motion, node, axis, from, count, out);
    }

    @Override
    public void loadWalk(int from, int count, float[] roots, int[] keys) {
        cohort.loadWalk(Objects.requireNonNull(walk), from, count, roots, keys);
    }

    @Override
    public void loadKnot(int knot, int from, int count, float[][] columns) {
        knots.load(knot, cohort, from, count, columns);
    }

    @Override
    public boolean isReset(int motion, int node, int member) {
        return cohort.isReset(motion, node, member);
    }

    @Override
    public void record(int instant, int from, int count, float[][] state) {
        recorder.record(instant, cohort, from, count, state);
    }
}
