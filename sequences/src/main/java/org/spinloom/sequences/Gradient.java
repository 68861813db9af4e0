package org.spinloom.sequences;

import java.io.Serializable;

/** A gradient event on one axis: straight lines through its corners, and 0 before and after them. Immutable. */
public sealed interface Gradient extends Serializable permits Trapezoid, ShapedGradient {

    /** Returns the time from the start of the block to the start of the event. */
    double delaySeconds();

    /** Returns the time from the start of the block to the end of the event. */
    double endSeconds();

    /** Returns the times of the corners, from the start of the block. They do not decrease. */
    double[] cornersSeconds();

    /** Returns the gradient at each corner. */
    double[] cornersHzPerMetre();

    /** Returns this gradient with its amplitude multiplied by a factor. */
    Gradient scaled(double factor);

    /** Returns this gradient with another delay. */
    Gradient withDelaySeconds(double seconds);

    /** Returns ∫G dt, in cycles per metre. */
    default double areaPerMetre() {
        double[] t = cornersSeconds();
        double[] g = cornersHzPerMetre();
        double area = 0;
        for (int i = 1; i < t.length; i++) {
            area += (t[i] - t[i - 1]) * (g[i] + g[i - 1]) / 2;
        }
        return area;
    }
}
