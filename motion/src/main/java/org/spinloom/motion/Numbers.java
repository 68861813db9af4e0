package org.spinloom.motion;

/** Argument checks of this package. */
final class Numbers {
    private Numbers() {}

    static void requireFinite(String what, double... values) {
        for (double value : values) {
            if (!Double.isFinite(value)) {
                throw new IllegalArgumentException(what + " must be finite, but is " + value);
            }
        }
    }
}
