package org.spinloom.core.internal.compiler.pools;

import java.util.List;

/** A range of detunings, which is axis 0, and of amplitudes, which is axis 1. Both are in Hz, and either may be a single value. */
public record Box(double lowHz, double highHz, double weakestHz, double strongestHz) {
    double centre(int axis) {
        return axis == 0 ? (lowHz + highHz) / 2 : (weakestHz + strongestHz) / 2;
    }

    public double halfWidth(int axis) {
        return axis == 0 ? (highHz - lowHz) / 2 : (strongestHz - weakestHz) / 2;
    }

    Box between(double fromHz, double toHz) {
        return new Box(fromHz, toHz, weakestHz, strongestHz);
    }

    public Box withAmplitudes(double fromHz, double toHz) {
        return new Box(lowHz, highHz, fromHz, toHz);
    }

    List<Box> halves(int axis) {
        double middle = centre(axis);
        return axis == 0
                ? List.of(between(lowHz, middle), between(middle, highHz))
                : List.of(withAmplitudes(weakestHz, middle), withAmplitudes(middle, strongestHz));
    }
}
