package org.spinloom.plots.internal.chart;

import java.awt.geom.Point2D;
import org.jfree.data.Range;

/** Changes what a figure's axes show. Axes of the same name move together, and maps keep one scale. */
final class Zoom {
    private Zoom() {}

    /** Scales the ranges of a pane and those like it, around a point in that pane's units. */
    static void by(double factor, Figure figure, Figure.Pane pane, Point2D anchor) {
        double share = factor
                * pane.x.getRange().getLength()
                / pane.x.getDefaultAutoRange().getLength();
        if (factor < 1 ? share < 1e-9 : share > 20) {
            return;
        }
        figure.panes().stream()
                .filter(other -> (other.y == null) == (pane.y == null))
                .flatMap(Figure.Pane::axes)
                .forEach(axis -> {
                    double fixed = along(axis, pane, anchor, axis.getRange().getCentralValue());
                    set(
                            axis,
                            pane,
                            new Range(
                                    fixed + (axis.getLowerBound() - fixed) * factor,
                                    fixed + (axis.getUpperBound() - fixed) * factor));
                });
    }

    /** Moves the view by a vector in a pane's units. */
    static void shift(Figure figure, Figure.Pane pane, Point2D by) {
        figure.axes().forEach(axis -> set(axis, pane, Range.shift(axis.getRange(), along(axis, pane, by, 0), true)));
    }

    private static double along(TickAxis axis, Figure.Pane pane, Point2D point, double otherwise) {
        return axis.name().equals(pane.x.name())
                ? point.getX()
                : pane.y != null && axis.name().equals(pane.y.name()) ? point.getY() : otherwise;
    }

    /** There is nothing to see beyond the ends of curves, but a phantom may move out of its map. */
    private static void set(TickAxis axis, Figure.Pane pane, Range range) {
        axis.setRange(pane.y == null && axis.equals(pane.x) ? within(axis.getDefaultAutoRange(), range) : range);
    }

    /** Moves a range into another, and cuts it if it is longer. */
    static Range within(Range whole, Range part) {
        if (part.getLength() >= whole.getLength()) {
            return whole;
        }
        return Range.shift(
                part,
                Math.max(0, whole.getLowerBound() - part.getLowerBound())
                        + Math.min(0, whole.getUpperBound() - part.getUpperBound()),
                true);
    }

    static void reset(Figure figure) {
        figure.axes().forEach(axis -> axis.setRange(axis.getDefaultAutoRange()));
    }

    /** Takes over the ranges of axes that have the same name and the same whole. Other data is shown in full. */
    static void copy(Figure from, Figure to) {
        to.axes()
                .forEach(axis -> from.axes()
                        .filter(old -> old.name().equals(axis.name())
                                && old.getDefaultAutoRange().equals(axis.getDefaultAutoRange()))
                        .findFirst()
                        .ifPresent(old -> axis.setRange(old.getRange())));
    }
}
