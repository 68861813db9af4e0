package org.spinloom.core.internal.backend;

/**
 * The spins from {@code from} up to {@code to}, to be run at once.
 *
 * @param share their part of the whole run's progress
 */
public record Batch(int from, int to, int threads, double share) {

    public double sharePerSpin() {
        return share / (to - from);
    }
}
