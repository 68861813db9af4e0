package org.spinloom.motion;

import java.io.Serializable;

/** A position in the scanner's frame, in metres. */
public record Point(double x, double y, double z) implements Serializable {
    /** The isocentre. */
    public static final Point ORIGIN = new Point(0, 0, 0);

    public Point {
        Numbers.requireFinite("a coordinate", x, y, z);
    }
}
