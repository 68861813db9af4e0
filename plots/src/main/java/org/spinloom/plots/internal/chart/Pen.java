package org.spinloom.plots.internal.chart;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Path2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.DoubleUnaryOperator;

/** Thins a curve to its lowest and highest value in each column of pixels. A curve with few points stays a smooth line. */
final class Pen implements Trace.Sink {
    private static final double WIDTH = 1.4;

    /** Columns narrower than this are those of print, where a bar of one column would be too faint. */
    private static final double FINEST_BAR = 0.45;
    /** Java2D loses lines whose ends lie too far outside. */
    private static final double FAR = 1e6;

    private final double from;
    private final double perUnit;
    private final double[] lows;
    private final double[] highs;
    private final List<double[]> points = new ArrayList<>();
    private boolean dense;
    private double lastColumn;
    private double lastY = Double.NaN;

    Pen(double from, double to, int columns) {
        this.from = from;
        perUnit = columns / (to - from);
        lows = new double[columns];
        highs = new double[columns];
        Arrays.fill(lows, Double.POSITIVE_INFINITY);
        Arrays.fill(highs, Double.NEGATIVE_INFINITY);
    }

    boolean isNarrow(double start, double end) {
        return (end - start) * perUnit < 1;
    }

    void span(double start, double end, double low, double high) {
        dense = true;
        lastY = Double.NaN;
        include((start - from) * perUnit, low, high);
        include((end - from) * perUnit, low, high);
    }

    @Override
    public void point(double x, double y) {
        double column = (x - from) * perUnit;
        if (Double.isFinite(y) && Double.isFinite(lastY)) {
            for (int edge = (int) Math.max(0, Math.floor(lastColumn) + 1);
                    edge <= Math.min(column, lows.length);
                    edge++) {
                double crossing = lastY + (y - lastY) * (edge - lastColumn) / (column - lastColumn);
                include(edge - 1, crossing, crossing);
                include(edge, crossing, crossing);
            }
        }
        if (Double.isFinite(y)) {
            include(column, y, y);
        }
        if (!dense) {
            if (column < 0) {
                points.clear();
            }
            if (lastColumn <= lows.length || points.isEmpty()) {
                points.add(new double[] {column, y});
            }
            dense = points.size() > lows.length;
        }
        lastColumn = column;
        lastY = y;
    }

    private void include(double column, double low, double high) {
        if (column >= 0 && column <= lows.length) {
            int at = Math.min((int) column, lows.length - 1);
            lows[at] = low < lows[at] ? low : lows[at];
            highs[at] = high > highs[at] ? high : highs[at];
        }
    }

    /** {@code row} turns a value into a height in the graphics. */
    void paint(Graphics2D graphics, Rectangle2D area, DoubleUnaryOperator row) {
        double step = area.getWidth() / lows.length;
        graphics.setStroke(new BasicStroke((float) WIDTH, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        if (dense && step < FINEST_BAR) {
            graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
            graphics.draw(strokes(area.getX() + step / 2, step, row));
            return;
        }
        graphics.setRenderingHint(
                RenderingHints.KEY_ANTIALIASING,
                dense ? RenderingHints.VALUE_ANTIALIAS_OFF : RenderingHints.VALUE_ANTIALIAS_ON);
        if (dense) {
            for (int column = 0; column < lows.length; column++) {
                if (lows[column] <= highs[column]) {
                    double top = row.applyAsDouble(highs[column]);
                    graphics.fill(new Rectangle2D.Double(
                            area.getX() + column * step,
                            top - WIDTH / 2,
                            step,
                            row.applyAsDouble(lows[column]) - top + WIDTH));
                }
            }
            return;
        }
        Path2D path = new Path2D.Double();
        for (int i = 0; i < points.size(); i++) {
            double x = area.getX() + step * Math.clamp(points.get(i)[0], -FAR, FAR);
            double y = row.applyAsDouble(points.get(i)[1]);
            if (Double.isFinite(y) && (i == 0 || !Double.isFinite(points.get(i - 1)[1]))) {
                path.moveTo(x - 0.5, y);
            }
            if (Double.isFinite(y)) {
                path.lineTo(x, y);
            }
        }
        graphics.draw(path);
    }

    /** Returns a stroke for each column. */
    private Path2D strokes(double left, double step, DoubleUnaryOperator row) {
        Path2D path = new Path2D.Double();
        for (int column = 0; column < lows.length; column++) {
            if (lows[column] <= highs[column]) {
                path.moveTo(left + column * step, row.applyAsDouble(lows[column]));
                path.lineTo(left + column * step + 1e-3, row.applyAsDouble(highs[column]));
            }
        }
        return path;
    }
}
