package org.spinloom.core.internal.program;

import java.util.Arrays;
import java.util.stream.DoubleStream;

/** Bounds how far a cohort's spins are from their {@link Extent} under a pulse. */
final class Leeway {
    /** The displacement by motion, for each axis. */
    final double[] reach;

    /** The largest gain of each transmit map. */
    final double[] gains;

    final double walkMetres;
    final double shiftHz;

    /** {@code moved} bounds the displacement at the stations, on the axes that have a gradient. */
    Leeway(double[] moved, double[] gains, double walkMetres, double shiftHz) {
        reach = new double[3];
        // The margin covers the parabola's ends, and a power of two lets many pulses share steps.
        Arrays.setAll(
                reach,
                axis -> moved[axis] == 0 ? 0 : Math.scalb(2.0, Math.getExponent(Math.max(1e-4, 1.3 * moved[axis]))));
        this.gains = gains;
        this.walkMetres = walkMetres;
        this.shiftHz = shiftHz;
    }

    void describe(DoubleStream.Builder numbers) {
        numbers.add(reach[0]).add(reach[1]).add(reach[2]).add(shiftHz);
        for (double gain : gains) {
            numbers.add(gain);
        }
    }
}
