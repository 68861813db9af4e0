package org.spinloom.plots.internal.chart;

import java.util.ArrayList;
import java.util.List;
import org.jfree.data.Range;

/** The stretch of a scan that several views show together, in ms. It does not hold for a scan of another length. For the event thread. */
public final class TimeWindow {
    private final List<Runnable> listeners = new ArrayList<>();
    private Range whole = new Range(0, 0);
    private Range part = whole;

    public void onChange(Runnable listener) {
        listeners.add(listener);
    }

    /** Returns what to show of a scan. */
    public Range of(Range scan) {
        return scan.equals(whole) ? part : scan;
    }

    public void set(Range scan, Range wanted) {
        whole = scan;
        part = wanted.getLength() > 0 ? Zoom.within(scan, wanted) : scan;
        listeners.forEach(Runnable::run);
    }

    /** Returns the scan for which a stretch was last set. */
    public Range scan() {
        return whole;
    }
}
