package org.spinloom.core.internal.phantom;

import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Phantom;

/** Gives other modules the grid of a {@link Phantom}, which its public methods do not. */
public final class PhantomGrids {
    private static volatile @Nullable Function<Phantom, Optional<Lattice>> opener;

    private PhantomGrids() {}

    /** Is called once, when the class of phantoms is loaded. */
    public static void openWith(Function<Phantom, Optional<Lattice>> function) {
        opener = function;
    }

    public static Optional<Lattice> of(Phantom phantom) {
        return Objects.requireNonNull(opener).apply(phantom);
    }
}
