package org.spinloom.gpu.internal.worker;

import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/** The faults that can be planted in a worker, to prove that the host survives and notices them. */
public enum Mischief {
    NONE,
    /** Sets the fault flag of about one launch in five. */
    FLAKY,
    HANG,
    CRASH,
    /** Crashes once the result is sent, as a driver's exit handler may. */
    CRASH_AFTERWARDS,
    /** Prints without end, as a kernel with a debug statement may. */
    FLOOD;

    void beforeLaunch(Launch launch) {
        switch (this) {
            case FLAKY ->
                launch.numbers[Launch.FAULT_FLAG] = ThreadLocalRandom.current().nextInt(5) == 0 ? 1 : 0;
            case CRASH -> Exits.crash();
            case HANG, FLOOD -> {
                while (true) {
                    System.out.print(this == FLOOD ? "planted flood ".repeat(5000) : "");
                    LockSupport.parkNanos(this == FLOOD ? 1000 : Long.MAX_VALUE);
                }
            }
            case NONE, CRASH_AFTERWARDS -> {}
        }
    }
}
