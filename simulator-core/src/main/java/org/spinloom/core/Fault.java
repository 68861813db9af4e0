package org.spinloom.core;

import java.util.Locale;

/** A fault to plant in a device back end, to see that it is caught. Results and reports say when one was planted. */
public enum Fault {
    /** In a kernel that uses both min and max, min computes max. */
    SWAPPED_MINMAX,
    /** The same, in about one launch in five. */
    FLAKY_MINMAX,
    /** Every third build of a kernel gives results that are 1% off. */
    FLAKY_BUILD,
    /** Work-items update one counter without synchronising, and the output depends on it. */
    RACE,
    /** A launch never returns. */
    HANG,
    /** A launch kills the worker process. */
    CRASH,
    /** The device's compiler refuses the kernel. */
    BUILD_FAILURE;

    /** Returns the name on the command line, such as {@code swapped-minmax}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
