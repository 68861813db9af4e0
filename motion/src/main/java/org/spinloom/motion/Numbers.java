package org.spinloom.motion;

/** Argument checks of this package. */
final class Numbers {
    private static final double LIMIT = 1e4;

    private Numbers() {}

    static void requireFinite(String what, double... values) {
        for (double value : values) {
            if (!Double.isFinite(value)) {
                throw new IllegalArgumentException(what + " must be finite, but is " + value);
            }
        }
    }

    /** Refuses values so far beyond any real motion that float64 would lose their phase, or a run would never end. */
    static void requireModest(String what, double... values) {
        for (double value : values) {
            if (!(Math.abs(value) <= LIMIT)) {
                throw new IllegalArgumentException(what + " must be a number within 10000 of 0, but is " + value);
            }
        }
    }
}
