package org.spinloom.sequences.pulseq;

import java.io.IOException;

/** A Pulseq file that cannot be read. The message has the form {@code file:line: cause}. */
public final class PulseqException extends IOException {
    private final int line;

    PulseqException(String file, int line, String cause) {
        super(file + ":" + line + ": " + cause);
        this.line = line;
    }

    /** Returns the number of the line at fault, from 1. */
    public int line() {
        return line;
    }
}
