package org.spinloom.gpu.internal.worker;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;

/** Ways to end the worker that run no exit handler of a driver, which could crash or hang. */
final class Exits {
    private Exits() {}

    static void quit() {
        callAndHalt("_exit", 0);
    }

    /** Raises SIGABRT, as a driver's failed assertion does. */
    static void crash() {
        callAndHalt("raise", 6);
    }

    @SuppressWarnings("restricted") // The worker is started with native access.
    private static void callAndHalt(String function, int argument) {
        try {
            Linker linker = Linker.nativeLinker();
            linker.downcallHandle(
                            linker.defaultLookup().findOrThrow(function),
                            FunctionDescriptor.ofVoid(ValueLayout.JAVA_INT))
                    .invokeExact(argument);
        } catch (Throwable e) {
            System.err.println("cannot call " + function + ": " + e);
        } finally {
            Runtime.getRuntime().halt(1);
        }
    }
}
