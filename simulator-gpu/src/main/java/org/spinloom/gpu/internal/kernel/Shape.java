package org.spinloom.gpu.internal.kernel;

import org.spinloom.gpu.internal.worker.DeviceInfo;

/**
 * How the work is laid over a device. The order of every sum follows from it, so equal shapes give equal sums.
 *
 * @param lanes how many spins a work-item holds in one vector
 * @param groupSize the largest work-group size, a power of two; tuning or a kernel's own limit may lower it, which changes no bit
 * @param trips the most vectors of spins that one work-item of a readout adds up
 * @param batchSpins the most spins on the device at once
 * @param passBytes how much a batch may hand from its pulses to its readouts at once
 * @param launchCost the most instructions in one launch, which keeps it short for a display's watchdog
 */
public record Shape(int lanes, int groupSize, int trips, int batchSpins, long passBytes, double launchCost) {

    public static final Shape GPU = new Shape(1, 256, 128, 1 << 18, 256L << 20, 2e10);

    /** In larger batches, a processor loses more in its caches than the host gains. */
    private static final int MOST_CHEAP_SPINS = 1 << 17;

    /** Returns the shape for a device; {@code vectors} says whether the kernel's language has vector types. */
    public static Shape of(DeviceInfo device, boolean vectors) {
        if (device.gpu()) {
            return GPU;
        }
        // A CPU wants its batch in the cache. Without vector types, its compiler joins neighbouring work-items.
        if (!vectors) {
            return new Shape(1, 64, 64, 1 << 14, 12L << 20, 2e9);
        }
        return device.floatLanes() >= 16
                ? new Shape(16, 1, 32, 1 << 13, 6L << 20, 2e9)
                : new Shape(8, 1, 128, 1 << 13, 6L << 20, 2e9);
    }

    /** Returns this shape with larger batches if there are many spins and each costs little, as the host's work for a batch would then show. */
    public Shape forJob(int spins, long costEach) {
        int wanted =
                (int) Math.min(Math.min(spins / 4, MOST_CHEAP_SPINS), 2 * launchCost / Math.max(1, (double) costEach));
        return new Shape(
                lanes, groupSize, trips, Math.max(batchSpins, Integer.highestOneBit(wanted)), passBytes, launchCost);
    }

    public Shape withGroupSize(int size) {
        return new Shape(lanes, size, trips, batchSpins, passBytes, launchCost);
    }

    public Shape withLaunchCost(double cost) {
        return new Shape(lanes, groupSize, trips, batchSpins, passBytes, cost);
    }
}
