package org.spinloom.core.internal.compiler.pulse;

import java.util.OptionalInt;

/** Hands out the slots that short cuts keep through a whole program. */
final class PropagatorSlots {
    private final int limit;
    private int taken;
    private int scratch = -1;

    PropagatorSlots(int limit) {
        this.limit = limit;
    }

    /** Returns the first of some slots in a row, if so many are left. */
    OptionalInt take(int count) {
        if (taken + count > limit) {
            return OptionalInt.empty();
        }
        taken += count;
        return OptionalInt.of(taken - count);
    }

    /** Returns the slot for propagators that are used at once. */
    int scratch() {
        scratch = scratch < 0 ? taken++ : scratch;
        return scratch;
    }
}
