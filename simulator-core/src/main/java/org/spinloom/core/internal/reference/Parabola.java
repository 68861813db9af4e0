package org.spinloom.core.internal.reference;

/** The parabola with these values at s = 0, ½ and 1. */
record Parabola(double start, double middle, double end) {
    double at(double s) {
        return start + s * (4 * middle - 3 * start - end + s * 2 * (start - 2 * middle + end));
    }

    double bound() {
        return Math.max(Math.abs(middle), Math.max(Math.abs(start), Math.abs(end)));
    }
}
