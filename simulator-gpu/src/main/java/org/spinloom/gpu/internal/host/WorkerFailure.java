package org.spinloom.gpu.internal.host;

/** A request that a worker did not answer. The worker has been ended. */
public final class WorkerFailure extends Exception {
    public enum Kind {
        /** The worker could not start or list devices. */
        UNAVAILABLE,
        BUILD_FAILED,
        CRASHED,
        HUNG,
        /** The worker was dead before it saw the request. */
        GONE
    }

    private final Kind kind;

    WorkerFailure(Kind kind, String message) {
        super(message);
        this.kind = kind;
    }

    public Kind kind() {
        return kind;
    }

    public String explanation() {
        return String.valueOf(getMessage());
    }
}
