package org.spinloom.core.internal.model;

/** Adds up the time that devices take during a piece of work, for the benchmark. Thread-safe. */
public final class DeviceClock {
    private static final ScopedValue<DeviceClock> CURRENT = ScopedValue.newInstance();

    /**
     * The time of one device.
     *
     * @param transferSeconds in the driver's calls that make, write and read buffers
     * @param kernelSeconds from the start of each launch to its end
     * @param hiddenHostSeconds what the host spent on the next batch's spins, while the device worked
     */
    public record Times(double transferSeconds, double kernelSeconds, double hiddenHostSeconds) {
        public static final Times NONE = new Times(0, 0, 0);

        public Times plus(Times other) {
            return new Times(
                    transferSeconds + other.transferSeconds,
                    kernelSeconds + other.kernelSeconds,
                    hiddenHostSeconds + other.hiddenHostSeconds);
        }

        public double deviceSeconds() {
            return transferSeconds + kernelSeconds;
        }

        /** Returns the host's part of a run, as it would be beside a device that takes no time. */
        public double hostSeconds(double elapsedSeconds) {
            return elapsedSeconds - deviceSeconds() + hiddenHostSeconds;
        }
    }

    private Times total = Times.NONE;

    public <T, X extends Exception> T during(RunProfile.Work<T, X> work) throws X {
        return ScopedValue.where(CURRENT, this).call(work::run);
    }

    /** Adds to the clock of the calling thread, if it has one. */
    public static void record(Times times) {
        if (CURRENT.isBound()) {
            CURRENT.get().add(times);
        }
    }

    private synchronized void add(Times times) {
        total = total.plus(times);
    }

    public synchronized Times total() {
        return total;
    }
}
