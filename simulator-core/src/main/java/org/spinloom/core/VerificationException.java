package org.spinloom.core;

/** A run that was asked to verify itself did not repeat its bits, or disagreed with the back end {@code reference}. */
public final class VerificationException extends RuntimeException {
    VerificationException(String message) {
        super(message);
    }
}
