package org.spinloom.plots.internal.chart;

import java.awt.Color;
import java.awt.Paint;
import java.util.List;
import org.jfree.chart.renderer.PaintScale;

/** A colour map between two values. All but the cyclic one grow steadily in lightness. */
final class Shades implements PaintScale {
    static final List<Integer> GREY = List.of(0x000000, 0xffffff);

    /** Viridis, at nine points. */
    static final List<Integer> VIRIDIS =
            List.of(0x440154, 0x472d7b, 0x3b528b, 0x2c728e, 0x21918c, 0x28ae80, 0x5ec962, 0xaddc30, 0xfde725);

    static final List<Integer> CYCLIC = List.of(0xf2f2f2, 0x56a0d3, 0x1b1b2f, 0xe08a2e, 0xf2f2f2);

    private final double low;
    private final double high;
    private final int[] table = new int[256];

    Shades(List<Integer> anchors, double low, double high) {
        double width = high - low > 1e-6 * Math.abs(high) ? 0 : Math.max(Math.abs(high) / 2, high == 0 ? 1 : 0);
        this.low = low - width;
        this.high = high + width;
        for (int i = 0; i < table.length; i++) {
            double place = i / 255.0 * (anchors.size() - 1);
            int before = Math.min((int) place, anchors.size() - 2);
            table[i] = 0xff000000;
            for (int shift = 0; shift < 24; shift += 8) {
                int from = (anchors.get(before) >> shift) & 255;
                table[i] |=
                        (int) Math.round(from + (place - before) * (((anchors.get(before + 1) >> shift) & 255) - from))
                                << shift;
            }
        }
    }

    int argb(double value) {
        return table[Math.clamp((int) (256 * (value - low) / (high - low)), 0, 255)];
    }

    @Override
    public double getLowerBound() {
        return low;
    }

    @Override
    public double getUpperBound() {
        return high;
    }

    @Override
    public Paint getPaint(double value) {
        return new Color(argb(value));
    }
}
