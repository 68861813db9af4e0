package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Path;

/** A file that cannot be read. The message names the file, the place in it and the cause. */
public final class FormatException extends IOException {
    FormatException(String place, String cause) {
        super(place + ": " + cause);
    }

    FormatException(String place, String cause, Throwable origin) {
        super(place + ": " + cause, origin);
    }

    /** The libraries report damage with exceptions of many kinds, and jHDF follows a looping tree for ever. */
    static FormatException of(Path file, Throwable e) {
        boolean ours = e instanceof IllegalArgumentException
                && e.getStackTrace().length > 0
                && e.getStackTrace()[0].getClassName().startsWith("org.spinloom.");
        return new FormatException(
                file.toString(),
                ours
                        ? String.valueOf(e.getMessage())
                        : "the file is cut off or damaged, or uses a filter or number type that cannot be read",
                e);
    }
}
