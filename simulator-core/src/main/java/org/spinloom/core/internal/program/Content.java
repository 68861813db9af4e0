package org.spinloom.core.internal.program;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Numbers that serve as the key of a map. The array must not change afterwards. */
final class Content {
    private final double[] values;

    Content(double[] values) {
        this.values = values;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Content that && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        return Arrays.hashCode(values);
    }
}
