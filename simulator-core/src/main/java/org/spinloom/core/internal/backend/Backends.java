package org.spinloom.core.internal.backend;

import java.util.List;
import java.util.concurrent.atomic.AtomicBoolean;
import org.spinloom.core.internal.cpu.CpuBackend;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.reference.ReferenceBackend;

/** Finds a back end by its name. */
public final class Backends {
    private static final List<String> NAMES = List.of("auto", "reference", "cpu");
    private static final String NO_VECTORS = "Java's Vector API is not loaded, so the much slower back end"
            + " \"reference\" runs in place of \"cpu\"; start Java with --add-modules jdk.incubator.vector";
    private static final AtomicBoolean TOLD_OF_VECTORS = new AtomicBoolean();

    private Backends() {}

    public static void requireKnown(String name) {
        if (!NAMES.contains(name)) {
            throw new IllegalArgumentException(
                    "there is no back end \"" + name + "\"; choose from " + String.join(", ", NAMES));
        }
    }

    public static Backend select(String name, Monitor monitor) {
        if (name.equals("reference")) {
            return new ReferenceBackend();
        }
        if (ModuleLayer.boot().findModule("jdk.incubator.vector").isPresent()) {
            return new CpuBackend();
        }
        monitor.warn(NO_VECTORS);
        if (!TOLD_OF_VECTORS.getAndSet(true)) {
            System.getLogger("org.spinloom").log(System.Logger.Level.WARNING, NO_VECTORS);
        }
        return new ReferenceBackend();
    }
}
