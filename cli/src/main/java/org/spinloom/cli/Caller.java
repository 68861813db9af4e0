package org.spinloom.cli;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import org.spinloom.core.Phantom;
import org.spinloom.motion.Motion;

/**
 * A program that runs a command within this process, as the Python package does. It may give inputs as objects under names of its choice, and
 * gets progress, warnings and results as objects. The command's options treat such a name as they do a file's.
 */
final class Caller {
    private static final ScopedValue<Caller> CURRENT = ScopedValue.newInstance();

    final Set<String> warnings = new LinkedHashSet<>();
    final List<Object> results = new ArrayList<>();
    volatile double share;
    private final Map<String, Object> inputs;

    /** A phantom in memory. {@code larmorHz} is the frequency that its chemical shifts were scaled for, or NaN if they are the caller's own. */
    record GivenPhantom(Phantom phantom, boolean mayBeVoxels, double larmorHz) {}

    record GivenMotions(List<Motion> motions) {}

    Caller(Map<String, Object> inputs) {
        this.inputs = Map.copyOf(inputs);
    }

    <T> T during(Callable<T> command) throws Exception {
        return ScopedValue.where(CURRENT, this).call(command::call);
    }

    static Optional<Caller> current() {
        return CURRENT.isBound() ? Optional.of(CURRENT.get()) : Optional.empty();
    }

    /** Returns the input that the current caller, if there is one, gave under a name. */
    static <T> Optional<T> given(String name, Class<T> type) {
        return current()
                .map(caller -> caller.inputs.get(name))
                .filter(type::isInstance)
                .map(type::cast);
    }
}
