package org.spinloom.formats;

import java.io.IOException;

/** A file that cannot be read. The message names the file, the place in it and the cause. */
public final class FormatException extends IOException {
    FormatException(String place, String cause) {
        super(place + ": " + cause);
    }

    FormatException(String place, String cause, Throwable origin) {
        super(place + ": " + cause, origin);
    }
}
