package org.spinloom.plots.internal.chart;

import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Optional;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.Stream;
import org.jfree.chart.ChartRenderingInfo;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.ui.RectangleEdge;
import org.jspecify.annotations.Nullable;

/**
 * A chart with the axes that zoom. For one thread.
 *
 * @param aspect gives the height that suits it on paper, as a share of a width in mm
 */
public record Figure(JFreeChart chart, List<Pane> panes, DoubleUnaryOperator aspect) {
    /** Describes the values at a point, given in the units of the axes. A second line gives details. */
    public interface Readout {
        String at(double x, double y);
    }

    /** A map, or a stack of curves in which only x zooms. */
    public static final class Pane {
        final TickAxis x;
        final @Nullable TickAxis y;
        final Readout readout;
        /** Where its data was last drawn. */
        Rectangle2D area = new Rectangle2D.Double();

        Pane(TickAxis x, @Nullable TickAxis y, Readout readout) {
            this.x = x;
            this.y = y;
            this.readout = readout;
        }

        Stream<TickAxis> axes() {
            return y == null ? Stream.of(x) : Stream.of(x, y);
        }

        /** Turns a place in the graphics into the units of the axes. */
        Point2D valueAt(Point2D place) {
            return new Point2D.Double(
                    x.java2DToValue(place.getX(), area, RectangleEdge.BOTTOM),
                    y == null ? 0 : y.java2DToValue(place.getY(), area, RectangleEdge.LEFT));
        }

        /** Returns where a point was last drawn. Curves give the middle of their height. */
        public Point2D placeOf(double across, double up) {
            return new Point2D.Double(
                    x.valueToJava2D(across, area, RectangleEdge.BOTTOM),
                    y == null ? area.getCenterY() : y.valueToJava2D(up, area, RectangleEdge.LEFT));
        }
    }

    public double heightMillimetres(double width) {
        return Math.rint(width * aspect.applyAsDouble(width));
    }

    public ValueAxis x() {
        return panes.getFirst().x;
    }

    /** Returns the second axis of a map. */
    public @Nullable ValueAxis y() {
        return panes.getFirst().y;
    }

    public Readout readout() {
        return panes.getFirst().readout;
    }

    public boolean isOfTime() {
        return panes.getFirst().x.isOfTime();
    }

    Stream<TickAxis> axes() {
        return panes.stream().flatMap(Pane::axes);
    }

    Optional<Pane> paneAt(Point2D place) {
        return panes.stream().filter(pane -> pane.area.contains(place)).findFirst();
    }

    public void draw(Graphics2D graphics, double width, double height) {
        ChartRenderingInfo info = new ChartRenderingInfo(null);
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        // Text then keeps its width at any scale.
        graphics.setRenderingHint(RenderingHints.KEY_FRACTIONALMETRICS, RenderingHints.VALUE_FRACTIONALMETRICS_ON);
        chart.draw(graphics, new Rectangle2D.Double(0, 0, width, height), info);
        panes.getFirst().area = info.getPlotInfo().getDataArea();
    }
}
