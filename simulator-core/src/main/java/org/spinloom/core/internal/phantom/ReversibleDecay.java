package org.spinloom.core.internal.phantom;

import java.util.stream.IntStream;
import org.spinloom.core.ChangingProperty;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.internal.model.CounterRandom;

/** T2*: each spin gets an offset from a Lorentzian line of half-width 1/T2′ = 1/T2* − 1/T2, which an echo refocuses. */
public final class ReversibleDecay {
    /** The line is cut off at this many half-widths, which leaves out 0.25% of it. Pulses would otherwise need ever more steps. */
    private static final double CUT_OFF = 256;

    private static final double HALF_ANGLE = StrictMath.atan(CUT_OFF);

    private static final int PURPOSE = 3;

    private ReversibleDecay() {}

    /** Returns 1/T2′. */
    public static double rate(Phantom phantom, int spin) {
        return Math.max(
                0,
                1 / phantom.get(SpinProperty.T2_STAR_SECONDS, spin) - 1 / phantom.get(SpinProperty.T2_SECONDS, spin));
    }

    /** Returns whether a spin's T2* is below its T2 at any time. */
    public static boolean actsOn(Phantom phantom, int spin) {
        return rate(phantom, spin) > 0 || changes(phantom, spin);
    }

    public static boolean changes(Phantom phantom, int spin) {
        return !phantom.changes().isEmpty()
                && phantom.changes().stream()
                        .anyMatch(change ->
                                change.property() == ChangingProperty.R2_STAR_PER_SECOND && change.amount(spin) != 0);
    }

    public static boolean occursIn(Phantom phantom) {
        return IntStream.range(0, phantom.spins()).anyMatch(spin -> actsOn(phantom, spin));
    }

    /** Returns the offset of a spin with a given 1/T2′. Any run of 2ᵏ spins from a multiple of 2ᵏ has one in each of 2ᵏ equal shares of the line. */
    public static double radiansPerSecond(double rate, int spin, long seed) {
        int shuffled = scrambled(spin, CounterRandom.key(seed, PURPOSE, 0));
        int share = scrambled(Integer.reverse(shuffled), CounterRandom.key(seed, PURPOSE, 1));
        return rate * StrictMath.tan((share + 0.5) * 0x1p-31 * HALF_ANGLE);
    }

    /** Owen's scrambling: each bit flips or not, by a hash of the bits above it. */
    private static int scrambled(int value, int key) {
        int x = Integer.reverse(value) + key;
        x ^= x * 0x6c50b47c;
        x ^= x * 0xb82f1e52;
        x = x * (CounterRandom.mix(key) | 1);
        x ^= x * 0xc7afe638;
        x ^= x * 0x8d22f6e6;
        return Integer.reverse(x);
    }
}
