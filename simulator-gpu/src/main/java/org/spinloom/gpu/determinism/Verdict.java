package org.spinloom.gpu.determinism;

import java.util.Locale;

/** The outcome of a check. The verdict on several checks is the first of these that occurs among them. */
public enum Verdict {
    /** Runs of one configuration gave different bits. */
    NONDETERMINISTIC,
    /** Every run of a configuration gave the same wrong answer. */
    WRONG,
    CRASHED,
    HUNG,
    BUILD_FAILED,
    /** A back end that was asked for by name is missing, or there was no device to check. */
    UNAVAILABLE,
    /** The time budget ran out first. */
    NOT_RUN,
    OK;

    /** Returns the name in reports, such as {@code build-failed}. */
    @Override
    public String toString() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
