package org.spinloom.core;

import java.io.Serializable;
import org.spinloom.motion.Point;

/** A B0 map: how far the main field is off, as a function of position. Several threads may ask at once. */
@FunctionalInterface
public interface FieldMap extends Serializable {
    /** Returns the offset from the Larmor frequency at a point. It adds to a spin's own. */
    double hzAt(Point point);
}
