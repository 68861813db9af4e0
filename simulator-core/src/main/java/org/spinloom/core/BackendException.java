package org.spinloom.core;

/** A back end is missing or failed. The inputs may well be sound, and another back end may run them. */
public final class BackendException extends RuntimeException {
    public BackendException(String message) {
        super(message);
    }

    public BackendException(String message, Throwable cause) {
        super(message, cause);
    }
}
