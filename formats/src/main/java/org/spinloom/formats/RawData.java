package org.spinloom.formats;

import java.util.List;
import org.spinloom.core.Result;
import org.spinloom.core.Signal;
import org.spinloom.formats.internal.raw.RawScan;

/** A scan's readouts with their places in k-space, as a scanner would store them. Immutable, and not for implementing. */
public interface RawData {
    /** Works out how a result's sequence encodes its image: from its labels, and where those are silent from k-space and the excitations. */
    static RawData of(Result result) {
        return RawScan.of(result);
    }

    /** Returns the samples of all readouts in the order in which they were taken, navigators and noise scans included. */
    Signal signal();

    /** Returns the number of readouts. */
    int readouts();

    /** Returns what a user should know about how the data was read or labelled. */
    List<String> warnings();
}
