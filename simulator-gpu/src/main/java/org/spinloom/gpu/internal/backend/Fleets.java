package org.spinloom.gpu.internal.backend;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Fault;
import org.spinloom.gpu.internal.host.Fleet;
import org.spinloom.gpu.internal.host.Library;
import org.spinloom.gpu.internal.host.Limits;
import org.spinloom.gpu.internal.host.Sabotage;

/** The workers that all simulations of this process share. Those with a planted fault are kept apart. */
public final class Fleets {
    private record Key(Library library, @Nullable Fault fault) {}

    private static final Map<Key, Fleet> SHARED = new ConcurrentHashMap<>();

    private Fleets() {}

    public static Fleet of(Library library, @Nullable Fault fault) {
        return SHARED.computeIfAbsent(
                new Key(library, fault), _ -> new Fleet(library, Limits.standard(), Sabotage.of(fault)));
    }
}
