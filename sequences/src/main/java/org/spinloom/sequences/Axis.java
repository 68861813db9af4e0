package org.spinloom.sequences;

/** A gradient axis. */
public enum Axis {
    X,
    Y,
    Z
}
