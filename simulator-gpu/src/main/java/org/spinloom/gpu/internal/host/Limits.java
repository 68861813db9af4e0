package org.spinloom.gpu.internal.host;

import java.time.Duration;
import java.util.Map;

/**
 * What a worker is allowed, and what it is started with.
 *
 * @param build the deadline for starting, listing devices, or compiling a kernel
 * @param launch the deadline for one launch
 * @param memoryBytes the most that the process may hold; beyond Java's heap this is enforced on Linux only
 * @param environment variables added to the host's own
 */
public record Limits(Duration build, Duration launch, long memoryBytes, Map<String, String> environment) {

    public static Limits standard() {
        return new Limits(
                Duration.ofSeconds(Long.getLong("spinloom.worker.buildSeconds", 300)),
                Duration.ofSeconds(Long.getLong("spinloom.worker.launchSeconds", 60)),
                Long.getLong("spinloom.worker.megabytes", 8192) << 20,
                Map.of());
    }

    public Limits withLaunch(Duration deadline) {
        return new Limits(build, deadline, memoryBytes, environment);
    }

    public Limits withEnvironment(Map<String, String> variables) {
        return new Limits(build, launch, memoryBytes, variables);
    }

    /** Returns how much all buffers of one batch may take. The worker holds up to three copies. */
    public long batchBytes() {
        return memoryBytes / 8;
    }
}
