package org.spinloom.sequences;

import java.util.List;

/** An axis of the scanner. B0 lies along z. */
public enum Axis {
    X(0),
    Y(1),
    Z(2);

    private final int index;

    Axis(int index) {
        this.index = index;
    }

    /** Returns the axis with an {@link #index}. */
    public static Axis of(int index) {
        return List.of(X, Y, Z).get(index);
    }

    /** Returns 0, 1 or 2, for arrays that hold x, y and z. */
    public int index() {
        return index;
    }
}
