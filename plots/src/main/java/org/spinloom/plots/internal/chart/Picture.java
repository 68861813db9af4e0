package org.spinloom.plots.internal.chart;

import java.awt.Rectangle;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.ui.RectangleInsets;
import org.spinloom.common.internal.numbers.Decimals;

/**
 * A map with equal scales on its axes. Its content is rastered for the pixels in view.
 *
 * @param caption tells it from others in its figure, or is ""
 * @param bounds the part of the plane to show at first
 * @param bars its colour bars. The first is that of its content
 * @param marks is painted over the content
 */
record Picture(
        String caption,
        String xLabel,
        String yLabel,
        Rectangle2D bounds,
        List<Shades> bars,
        Content content,
        Curves.Decoration marks,
        Figure.Readout value) {
    interface Content {
        void paint(Canvas canvas, Shades shades);
    }

    /** Returns a figure of this map alone. */
    Pictures titled(String title) {
        return new Pictures(title, List.of(this), null, List.of());
    }

    Picture between(double low, double high) {
        List<Shades> changed = new ArrayList<>(bars);
        changed.set(0, bars.getFirst().between(low, high));
        return new Picture(caption, xLabel, yLabel, bounds, changed, content, marks, value);
    }

    Figure.Pane pane(Theme theme) {
        return new Figure.Pane(
                theme.axis(xLabel, bounds.getMinX(), bounds.getMaxX()),
                theme.axis(yLabel, bounds.getMinY(), bounds.getMaxY()),
                (a, b) -> Titles.labelled(xLabel, Decimals.rounded(a, 4)) + "    "
                        + Titles.labelled(yLabel, Decimals.rounded(b, 4)) + "    " + value.at(a, b));
    }

    /** Returns a plot whose data fills all that its fixed axes leave. */
    XYPlot plot(Figure.Pane pane, Theme theme) {
        XYPlot plot = new XYPlot(null, pane.x, pane.y, null);
        theme.style(plot);
        plot.setInsets(RectangleInsets.ZERO_INSETS);
        plot.setAxisOffset(RectangleInsets.ZERO_INSETS);
        plot.addAnnotation(new Layer((graphics, area, x, y, density) -> {
            Canvas canvas = new Canvas(area, x, y, density);
            content.paint(canvas, bars.getFirst());
            Rectangle whole = area.getBounds();
            graphics.drawImage(canvas.image, whole.x, whole.y, whole.width, whole.height, null);
        }));
        plot.addAnnotation(new Layer(marks.in(theme)));
        return plot;
    }
}
