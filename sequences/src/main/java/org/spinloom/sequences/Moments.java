package org.spinloom.sequences;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.spinloom.sequences.internal.MomentWalk;

/**
 * The gradient moments Mₙ = ∫G·τⁿ dτ and the b-value at one instant, with τ counted from the centre of the last
 * excitation. A refocusing pulse negates the moments. A spin at x + v·τ + a·τ²/2 has the phase −2π·(M0·x + M1·v +
 * M2·a/2). Immutable.
 */
public final class Moments {
    private final double[][] byOrder;
    private final double bValue;
    private final double sinceExcitation;

    private Moments(MomentWalk walk) {
        byOrder = walk.moments();
        bValue = walk.bValue();
        sinceExcitation = walk.secondsSinceExcitation();
    }

    /**
     * Works out the moments at times since the start of a sequence, which must not decrease. The Larmor frequency
     * serves as in {@link KSpace#of}.
     */
    public static List<Moments> at(Sequence sequence, double larmorHz, double... seconds) {
        MomentWalk walk = new MomentWalk(sequence, larmorHz);
        List<Moments> all = new ArrayList<>();
        for (int i = 0; i < seconds.length; i++) {
            if (!(seconds[i] >= (i == 0 ? 0 : seconds[i - 1]) && seconds[i] <= sequence.durationSeconds() + 1e-9)) {
                throw new IllegalArgumentException(
                        "times must lie within the sequence and must not decrease, but one is " + seconds[i] + " s");
            }
            walk.advanceTo(seconds[i]);
            all.add(new Moments(walk));
        }
        return List.copyOf(all);
    }

    /** Returns M0, which is k, in cycles per metre. */
    public double m0PerMetre(Axis axis) {
        return byOrder[0][axis.index()];
    }

    /** Returns M1, in cycles per m/s. */
    public double m1SecondsPerMetre(Axis axis) {
        return byOrder[1][axis.index()];
    }

    /** Returns M2, in cycles per m/s². */
    public double m2SquareSecondsPerMetre(Axis axis) {
        return byOrder[2][axis.index()];
    }

    /** Returns b = ∫|2π·k|² dτ. Divide it by 10⁶ for s/mm². */
    public double bSecondsPerSquareMetre() {
        return bValue;
    }

    /** Returns τ; before any excitation, the time since the start. */
    public double secondsSinceExcitation() {
        return sinceExcitation;
    }

    @Override
    public String toString() {
        return "Moments[M0, M1, M2 = " + Arrays.deepToString(byOrder) + ", b = " + bValue + "]";
    }
}
