package org.spinloom.sequences.internal;

import java.util.Arrays;

/** One axis of a gradient, as straight pieces that may jump where they meet. It is 0 before the first. */
final class Polyline {
    private double[] starts = new double[16];
    private double[] values = new double[16];
    private double[] slopes = new double[16];
    private int size;

    /** Starts a piece, no earlier than the last. */
    void add(double start, double value, double slope) {
        if (size == starts.length) {
            starts = Arrays.copyOf(starts, 2 * size);
            values = Arrays.copyOf(values, 2 * size);
            slopes = Arrays.copyOf(slopes, 2 * size);
        }
        starts[size] = start + 0.0;
        values[size] = value;
        slopes[size++] = slope;
    }

    int pieces() {
        return size;
    }

    double start(int piece) {
        return starts[piece];
    }

    /** Returns the last piece that starts at or before a time, or −1. */
    int pieceAt(double t) {
        // The search takes −0 to be less than 0, and adding 0 makes them one.
        int found = Arrays.binarySearch(starts, 0, size, t + 0.0);
        return found >= 0 ? found : -found - 2;
    }

    double value(int piece, double t) {
        return piece < 0 ? 0 : values[piece] + slopes[piece] * (t - starts[piece]);
    }

    double slope(int piece) {
        return piece < 0 ? 0 : slopes[piece];
    }
}
