package org.spinloom.plots.internal.chart;

/** Words for charts. */
public final class Titles {
    private static final int LONGEST = 160;

    private Titles() {}

    /** Keeps a name short and on one line, and free of what XML cannot hold. */
    public static String safe(String name) {
        return (name.length() > LONGEST ? name.substring(0, LONGEST) + "…" : name)
                .replaceAll("[\\p{C}\\x{fffe}\\x{ffff}]", "?");
    }

    /** Turns "Time (ms)" and "3" into "Time 3 ms". */
    public static String labelled(String label, String value) {
        int bracket = label.lastIndexOf(" (");
        return bracket < 0 || !label.endsWith(")")
                ? label + " " + value
                : label.substring(0, bracket) + " " + value + " " + label.substring(bracket + 2, label.length() - 1);
    }
}
