package org.spinloom.core;

/** What a map stays with when spins move. */
public enum FixedTo {
    /** A spin sees the value at its current position, as it does of a built-in coil or a shim. */
    SCANNER,
    /** A spin keeps the value at its rest position, as it does of a coil that is strapped on, or of susceptibility. */
    TISSUE
}
