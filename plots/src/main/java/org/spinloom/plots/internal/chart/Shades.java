package org.spinloom.plots.internal.chart;

import java.util.List;

/** A colour map between two values. Grey and viridis grow steadily in lightness. */
final class Shades {
    static final List<Integer> GREY = List.of(0x000000, 0xffffff);

    /** Viridis, at nine points. */
    static final List<Integer> VIRIDIS =
            List.of(0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725);

    static final List<Integer> CYCLIC = List.of(0xf2f2f2, 0x56a0d3, 0x1b1b2f, 0xe08a2e, 0xf2f2f2);

    /** For signed differences: blue below 0, and red above. */
    static final List<Integer> DIVERGING = List.of(0x14467c, 0x4393c3, 0xf7f7f7, 0xd6604d, 0x7f1020);

    final String label;
    final double low;
    final double high;
    private final List<Integer> given;
    private final int[] table = new int[256];

    Shades(String label, List<Integer> given, double low, double high) {
        this.label = label;
        // Equal colours at both ends are true only of a whole turn.
        List<Integer> anchors = given.equals(CYCLIC) && Math.abs(high - low - 2 * Math.PI) > 0.01 ? VIRIDIS : given;
        this.given = given;
        double width = high - low > 1e-6 * Math.abs(high) ? 0 : Math.max(Math.abs(high) / 2, high == 0 ? 1 : 0);
        this.low = low - width;
        this.high = high + width;
        for (int i = 0; i < table.length; i++) {
            double place = i / 255.0 * (anchors.size() - 1);
            int before = Math.min((int) place, anchors.size() - 2);
            table[i] = Canvas.blend(anchors.get(before), anchors.get(before + 1), place - before);
        }
    }

    int argb(double value) {
        return table[Math.clamp((int) (256 * (value - low) / (high - low)), 0, 255)];
    }

    Shades between(double lowest, double highest) {
        return new Shades(label, given, lowest, highest);
    }
}
