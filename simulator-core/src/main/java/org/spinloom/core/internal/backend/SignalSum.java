package org.spinloom.core.internal.backend;

import org.spinloom.core.BackendException;

/**
 * Adds partial signals exactly, as 64-bit integers. Each part is rounded once, to 2⁻⁶⁰ of the largest possible total,
 * and integer sums do not depend on their order. So the bits are the same however tiles are shared among threads,
 * batches or devices. Thread-safe.
 */
public final class SignalSum {
    private final long[] sums;
    private final double limit;
    private final double scale;

    /** Starts at zero; {@code bound} is the most that the magnitudes of all parts of one sample can add up to. */
    public SignalSum(int samples, double bound) {
        sums = new long[2 * samples];
        limit = 2 * bound;
        scale = Math.scalb(1.0, 60 - Math.getExponent(bound));
    }

    /** Adds {@code count} samples from {@code parts}, in which real and imaginary parts alternate. */
    public synchronized void add(int firstSample, int count, float[] parts, int offset) {
        for (int i = 0; i < 2 * count; i++) {
            double part = parts[offset + i];
            if (!(Math.abs(part) <= limit)) {
                throw new BackendException(
                        "the back end gave the impossible value " + part + " for sample " + (firstSample + i / 2));
            }
            sums[2 * firstSample + i] += (long) (part * scale);
        }
    }

    /** Adds another sum with the same length and bound, which no thread is still adding to. */
    public synchronized void add(SignalSum other) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += other.sums[i];
        }
    }

    /** Returns a real (even index) or imaginary (odd) part, once all threads have finished. */
    public double get(int index) {
        return sums[index] / scale;
    }

    /** Returns the mean of the samples' squared magnitudes, once all threads have finished. */
    public double meanSquare() {
        double total = 0;
        for (int i = 0; i < sums.length; i++) {
            total += get(i) * get(i);
        }
        return total / Math.max(1, sums.length / 2);
    }
}
