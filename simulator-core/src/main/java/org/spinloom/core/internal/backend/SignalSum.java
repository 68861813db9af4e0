package org.spinloom.core.internal.backend;

import java.io.Serializable;
import org.spinloom.core.BackendException;

/**
 * Adds partial signals exactly, as 64-bit integers. Each part is rounded once, to 2⁻⁶⁰ of the largest possible total,
 * and integer sums do not depend on their order. So the bits are the same however tiles are shared among threads,
 * batches, devices or machines. Thread-safe.
 */
public final class SignalSum implements Serializable {

    private static final double FINER = 0x1p40;

    /**
     * What sums must have in common to be added.
     *
     * @param bound the most that the magnitudes of all parts of one sample can add up to
     * @param fine whether a second integer keeps 40 more bits, for parts in float64
     */
    public record Form(int samples, double bound, boolean fine) implements Serializable {

        public SignalSum empty() {
            return new SignalSum(this);
        }

        public long bytes() {
            return (fine ? 32L : 16L) * samples;
        }
    }

    private final Form form;
    private final long[] sums;
    private final double scale;

    private SignalSum(Form form) {
        this.form = form;
        sums = new long[Math.toIntExact(form.bytes() / 8)];
        scale = Math.scalb(1.0, Math.min(Double.MAX_EXPONENT, 60 - Math.getExponent(form.bound)));
    }

    public Form form() {
        return form;
    }

    /** Returns the integers themselves, which no thread may be adding to. */
    public long[] integers() {
        return sums;
    }

    /** Adds {@code count} samples from {@code parts}, in which real and imaginary parts alternate. */
    public synchronized void add(int firstSample, int count, float[] parts, int offset) {
        double limit = 2 * form.bound;
        for (int i = 0; i < 2 * count; i++) {
            double part = parts[offset + i];
            if (!(Math.abs(part) <= limit)) {
                throw impossible(part, 2 * firstSample + i);
            }
            sums[2 * firstSample + i] += (long) (part * scale);
        }
    }

    /** As {@link #add(int, int, float[], int)}, with each sample times a complex weight, unless {@code weightsAt} is negative. */
    public synchronized void add(
            int firstSample, int count, float[] parts, int offset, float[] weights, int weightsAt) {
        if (weightsAt < 0) {
            add(firstSample, count, parts, offset);
            return;
        }
        for (int i = 0; i < 2 * count; i += 2) {
            double re = parts[offset + i];
            double im = parts[offset + i + 1];
            addPart(2 * firstSample + i, re * weights[weightsAt + i] - im * weights[weightsAt + i + 1]);
            addPart(2 * firstSample + i + 1, re * weights[weightsAt + i + 1] + im * weights[weightsAt + i]);
        }
    }

    /** Adds {@code count} samples from rows of their real and imaginary parts. */
    public synchronized void add(int firstSample, int count, float[] re, float[] im) {
        double limit = 2 * form.bound;
        for (int i = 0; i < count; i++) {
            if (!(Math.abs(re[i]) + Math.abs(im[i]) <= 2 * limit)) {
                throw impossible(Math.abs(re[i]) + Math.abs(im[i]), 2 * (firstSample + i));
            }
            sums[2 * (firstSample + i)] += (long) (re[i] * scale);
            sums[2 * (firstSample + i) + 1] += (long) (im[i] * scale);
        }
    }

    /** Adds a real (even index) or imaginary (odd) part that is known in float64. */
    public synchronized void add(int index, double part) {
        addPart(index, part);
    }

    private void addPart(int index, double part) {
        if (!(Math.abs(part) <= 2 * form.bound)) {
            throw impossible(part, index);
        }
        long whole = (long) (part * scale);
        sums[index] += whole;
        if (form.fine) {
            sums[2 * form.samples + index] += (long) ((part * scale - (double) whole) * FINER);
        }
    }

    /** Adds another sum of the same form, which no thread is still adding to. */
    public synchronized void add(SignalSum other) {
        for (int i = 0; i < sums.length; i++) {
            sums[i] += other.sums[i];
        }
    }

    private static BackendException impossible(double part, int index) {
        return new BackendException("the back end gave the impossible value " + part + " for sample " + index / 2);
    }

    /** Returns a real (even index) or imaginary (odd) part, once all threads have finished. */
    public double get(int index) {
        return (form.fine ? sums[index] + sums[2 * form.samples + index] / FINER : (double) sums[index]) / scale;
    }

    /** Returns the mean of the samples' squared magnitudes, once all threads have finished. */
    public double meanSquare() {
        double total = 0;
        for (int i = 0; i < 2 * form.samples; i++) {
            total += get(i) * get(i);
        }
        return total / Math.max(1, form.samples);
    }

    /** Returns the largest of the samples' magnitudes, once all threads have finished. */
    public double peak() {
        double largest = 0;
        for (int i = 0; i < 2 * form.samples; i += 2) {
            largest = Math.max(largest, get(i) * get(i) + get(i + 1) * get(i + 1));
        }
        return Math.sqrt(largest);
    }
}
