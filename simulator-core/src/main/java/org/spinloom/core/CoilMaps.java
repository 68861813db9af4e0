package org.spinloom.core;

import org.spinloom.motion.Point;

/** The sensitivity of each coil of a receive array, as a function of the position in the scanner. A sample is Σ map·Mxy. */
public interface CoilMaps {
    /** A complex weight. */
    record Value(double re, double im) {}

    /** Returns the number of coils. */
    int coils();

    /** Returns one coil's sensitivity at a point. Several threads may ask at once. */
    Value at(int coil, Point point);
}
