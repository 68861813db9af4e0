package org.spinloom.plots.internal.viewer;

import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The last thing that slow work has made, with what it was made from. Thread-safe. */
final class Kept<T> {
    private @Nullable Object key;
    private @Nullable T value;

    synchronized T of(Object wanted, Supplier<T> make) {
        if (value == null || !wanted.equals(key)) {
            value = make.get();
            key = wanted;
        }
        return value;
    }
}
