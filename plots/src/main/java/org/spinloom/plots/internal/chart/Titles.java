package org.spinloom.plots.internal.chart;

/** Text from files in a chart. */
public final class Titles {
    private static final int LONGEST = 70;

    private Titles() {}

    /** Keeps a name short and on one line, and free of what XML cannot hold. */
    public static String safe(String name) {
        return (name.length() > LONGEST ? name.substring(0, LONGEST) + "…" : name)
                .replaceAll("[\\p{C}\\x{fffe}\\x{ffff}]", "?");
    }
}
