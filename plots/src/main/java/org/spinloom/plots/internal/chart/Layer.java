package org.spinloom.plots.internal.chart;

import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import org.jfree.chart.annotations.AbstractXYAnnotation;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.XYPlot;
import org.jspecify.annotations.Nullable;

/** What a plot shows. It is painted anew for each zoom, so it can thin its data to the pixels there are. */
final class Layer extends AbstractXYAnnotation {
    /** {@code density} is the number of the screen's pixels in one unit of the graphics. */
    interface Painter {
        void paint(Graphics2D graphics, Rectangle2D area, ValueAxis x, ValueAxis y, double density);
    }

    private final transient Painter painter;

    Layer(Painter painter) {
        this.painter = painter;
    }

    @Override
    public void draw(
            Graphics2D graphics,
            XYPlot plot,
            Rectangle2D area,
            ValueAxis x,
            ValueAxis y,
            int renderer,
            @Nullable PlotRenderingInfo info) {
        if (area.getWidth() >= 1 && area.getHeight() >= 1) {
            Graphics2D own = (Graphics2D) graphics.create();
            painter.paint(own, area, x, y, Math.max(1, graphics.getTransform().getScaleX()));
            own.dispose();
        }
    }
}
