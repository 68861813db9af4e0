package org.spinloom.core.internal.compiler.writer;

import java.util.Arrays;
import org.spinloom.core.internal.program.Layout;

/** The phase that spins have gathered since their state last changed, as far as they have it in common. */
public final class PendingPhase {

    /** kx, ky, kz and the time, and then the weight of each phase term since its variable last changed. */
    final double[] row;

    private double commonTurns;

    PendingPhase(Layout layout) {
        row = new double[layout.sampleFloats()];
    }

    public double seconds() {
        return row[Layout.SAMPLE_TIME];
    }

    public void addSeconds(double seconds) {
        row[Layout.SAMPLE_TIME] += seconds;
    }

    /** Adds to k on an axis, in cycles per metre. */
    public void addArea(int axis, double area) {
        row[axis] += area;
    }

    /** Adds the time integral of a phase term's coefficient. */
    public void addWeight(int term, double weight) {
        row[Layout.SAMPLE_WEIGHTS + term] += weight;
    }

    /** Returns the phase that does not depend on the spin: that of translations, and of the last pulse's frame. */
    public double commonTurns() {
        return commonTurns;
    }

    public void setCommonTurns(double turns) {
        commonTurns = turns;
    }

    /** Returns the row, and after it the common turns. */
    double[] numbers() {
        double[] numbers = Arrays.copyOf(row, row.length + 1);
        numbers[row.length] = commonTurns;
        return numbers;
    }

    void clearWeights() {
        Arrays.fill(row, Layout.SAMPLE_WEIGHTS, row.length, 0);
    }

    void clear() {
        Arrays.fill(row, 0);
    }
}
