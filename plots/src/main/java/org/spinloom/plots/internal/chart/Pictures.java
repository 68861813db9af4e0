package org.spinloom.plots.internal.chart;

import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Optional;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.title.TextTitle;
import org.jfree.chart.ui.HorizontalAlignment;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.data.Range;
import org.jspecify.annotations.Nullable;

/** Maps side by side on one scale, perhaps with curves and lines of text beneath them. */
public final class Pictures implements Drawing {
    private final String title;
    private final List<Picture> maps;
    private final @Nullable Curves beneath;
    private final List<String> notes;

    Pictures(String title, List<Picture> maps, @Nullable Curves beneath, List<String> notes) {
        this.title = title;
        this.maps = maps;
        this.beneath = beneath;
        this.notes = notes;
    }

    /** Returns the values at the ends of the first colour bar. */
    public Range window() {
        Shades shades = maps.getFirst().bars().getFirst();
        return new Range(shades.low, shades.high);
    }

    public Pictures windowed(double low, double high) {
        return new Pictures(
                title, maps.stream().map(map -> map.between(low, high)).toList(), beneath, notes);
    }

    @Override
    public Figure figure(Theme theme) {
        MapLayout layout = new MapLayout(maps, beneath, theme);
        JFreeChart chart = theme.chart(title, layout);
        for (String note : notes.reversed()) {
            TextTitle line = new TextTitle(note, Theme.PLAIN);
            line.setPaint(theme.ink());
            line.setPosition(RectangleEdge.BOTTOM);
            line.setHorizontalAlignment(HorizontalAlignment.LEFT);
            line.setTextAlignment(HorizontalAlignment.LEFT);
            line.setPadding(0, 10, 1, 0);
            chart.addSubtitle(line);
        }
        Optional.ofNullable(beneath).flatMap(curves -> curves.legend(theme)).ifPresent(legend -> {
            legend.setPosition(RectangleEdge.BOTTOM);
            chart.addSubtitle(legend);
        });
        return new Figure(chart, layout.panes(), this::aspect);
    }

    /** A column has room for two maps in a row, and a page for three. */
    private double aspect(double widthMillimetres) {
        int columns = Math.min(maps.size(), widthMillimetres < 1.5 * Page.COLUMN_MILLIMETRES ? 2 : 3);
        Rectangle2D first = maps.getFirst().bounds();
        double row = 0.13 + 0.66 * Math.clamp(first.getHeight() / first.getWidth(), 0.3, 1.6) / columns;
        return (0.06 + row * Math.ceilDiv(maps.size(), columns)) * (beneath == null ? 1 : 1.6) + 0.04 * notes.size();
    }
}
