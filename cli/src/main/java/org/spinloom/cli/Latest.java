package org.spinloom.cli;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** Keeps the value that was last made, for as long as its key stays the same. */
final class Latest<T> {
    interface Maker<T> {
        T make() throws IOException;
    }

    private @Nullable Object key;
    private @Nullable T value;

    T get(Object wanted, Maker<T> maker) throws IOException {
        if (value == null || !wanted.equals(key)) {
            value = maker.make();
            key = wanted;
        }
        return value;
    }
}
