package org.spinloom.core.internal.compiler.writer;

import org.spinloom.core.internal.program.Op;

/** The receive maps that moving spins see during a run of samples, over which they change along a straight line. */
public interface ChangingCoils {
    /** Returns the operation that sets the maps to their mean between two places in the run, which lasts from −1 to 1. */
    Op meanOver(double from, double to);

    /** Returns the share of the run over which the maps may be taken to be constant. */
    double heldShare();
}
