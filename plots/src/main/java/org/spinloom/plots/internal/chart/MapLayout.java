package org.spinloom.plots.internal.chart;

import java.awt.BasicStroke;
import java.awt.Graphics2D;
import java.awt.Rectangle;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Gatherers;
import java.util.stream.IntStream;
import org.jfree.chart.axis.AxisSpace;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.PlotState;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.ui.RectangleEdge;
import org.jspecify.annotations.Nullable;

/** Places maps in rows, as large as they fit on one scale, so that each fills its frame. */
final class MapLayout extends Plot {
    private static final int LEFT = 52;
    private static final int BOTTOM = 38;
    private static final int CAPTION = 17;
    private static final int GAP = 10;
    private static final int STRIP = 11;
    private static final int BAR = 70;
    private static final int LOWEST_BAR = 70;
    /** The share of the height that the curves take. */
    private static final double CURVES_SHARE = 0.36;

    private record Cell(Picture map, Figure.Pane pane, XYPlot plot) {
        double width() {
            return pane.x.getRange().getLength();
        }

        double height() {
            return Objects.requireNonNull(pane.y).getRange().getLength();
        }
    }

    private final transient List<Cell> cells;
    private final transient List<Figure.Pane> panes = new ArrayList<>();
    private final @Nullable XYPlot curves;
    private final Theme theme;

    MapLayout(List<Picture> maps, @Nullable Curves beneath, Theme theme) {
        this.theme = theme;
        cells = maps.stream()
                .map(map -> {
                    Figure.Pane pane = map.pane(theme);
                    return new Cell(map, pane, map.plot(pane, theme));
                })
                .toList();
        cells.forEach(cell -> panes.add(cell.pane));
        if (beneath != null) {
            panes.add(beneath.pane(theme));
        }
        curves = beneath == null ? null : beneath.plot(panes.getLast(), theme);
    }

    /** Returns the maps' panes, and then that of any curves. */
    List<Figure.Pane> panes() {
        return panes;
    }

    @Override
    public String getPlotType() {
        return "maps";
    }

    @Override
    public void draw(
            Graphics2D graphics,
            Rectangle2D area,
            @Nullable Point2D anchor,
            @Nullable PlotState parent,
            @Nullable PlotRenderingInfo info) {
        double room = area.getHeight() * (curves == null ? 1 : 1 - CURVES_SHARE);
        List<List<Cell>> rows = IntStream.rangeClosed(1, cells.size())
                .mapToObj(columns ->
                        cells.stream().gather(Gatherers.windowFixed(columns)).toList())
                .max(Comparator.comparingDouble(tried -> scale(tried, area.getWidth(), room)))
                .orElseThrow();
        double scale = scale(rows, area.getWidth(), room);
        if (!(scale > 0)) {
            return;
        }
        double widest = rows.stream()
                .mapToDouble(row -> margins(row) + scale * width(row))
                .max()
                .orElseThrow();
        double top = area.getY();
        for (List<Cell> row : rows) {
            top += above();
            double left = area.getCenterX() - widest / 2;
            for (int i = 0; i < row.size(); i++) {
                left = draw(graphics, row, i, new Point2D.Double(left, top), scale);
            }
            top += scale * height(row) + BOTTOM;
        }
        if (curves != null) {
            PlotRenderingInfo drawn = new PlotRenderingInfo(null);
            curves.draw(
                    graphics,
                    new Rectangle2D.Double(area.getX(), top, area.getWidth(), area.getMaxY() - top),
                    null,
                    null,
                    drawn);
            panes.getLast().area = drawn.getDataArea();
        }
        if (info != null) {
            info.setDataArea(panes.getFirst().area);
        }
    }

    private int above() {
        return cells.getFirst().map.caption().isEmpty() ? 6 : CAPTION + 2;
    }

    private double scale(List<List<Cell>> rows, double width, double height) {
        return Math.min(
                rows.stream()
                        .mapToDouble(row -> (width - margins(row)) / width(row))
                        .min()
                        .orElseThrow(),
                (height - rows.size() * (above() + BOTTOM))
                        / rows.stream().mapToDouble(MapLayout::height).sum());
    }

    private static double width(List<Cell> row) {
        return row.stream().mapToDouble(Cell::width).sum();
    }

    private static double height(List<Cell> row) {
        return row.stream().mapToDouble(Cell::height).max().orElseThrow();
    }

    private static int margins(List<Cell> row) {
        return IntStream.range(0, row.size())
                .map(i -> left(row, i) + BAR * bars(row, i).size())
                .sum();
    }

    /** A map leaves out the upright axis that its neighbour already has. */
    private static int left(List<Cell> row, int i) {
        Picture map = row.get(i).map;
        return i > 0
                        && row.get(i - 1).map.yLabel().equals(map.yLabel())
                        && row.get(i - 1).map.bounds().equals(map.bounds())
                ? GAP
                : LEFT;
    }

    /** Neighbours share their colour bars. */
    private static List<Shades> bars(List<Cell> row, int i) {
        return i + 1 < row.size()
                        && row.get(i + 1).map.bars().equals(row.get(i).map.bars())
                ? List.of()
                : row.get(i).map.bars();
    }

    /** Draws a map with its axes and bars, and returns where they end on the right. */
    private double draw(Graphics2D graphics, List<Cell> row, int i, Point2D corner, double scale) {
        Cell cell = row.get(i);
        int left = left(row, i);
        Rectangle2D data = new Rectangle2D.Double(
                Math.rint(corner.getX() + left),
                Math.rint(corner.getY()),
                Math.max(1, Math.rint(scale * cell.width())),
                Math.max(1, Math.rint(scale * cell.height())));
        AxisSpace beside = new AxisSpace();
        beside.setLeft(left);
        AxisSpace below = new AxisSpace();
        below.setBottom(BOTTOM);
        cell.plot.setFixedRangeAxisSpace(beside, false);
        cell.plot.setFixedDomainAxisSpace(below, false);
        cell.plot.getRangeAxis().setVisible(left == LEFT);
        cell.plot.draw(
                graphics,
                new Rectangle2D.Double(
                        data.getX() - left, data.getY(), data.getWidth() + left, data.getHeight() + BOTTOM),
                null,
                null,
                null);
        cell.pane.area = data;
        caption(graphics, cell.map.caption(), data);
        double right = data.getMaxX();
        for (Shades bar : bars(row, i)) {
            bar(
                    graphics,
                    bar,
                    new Rectangle2D.Double(right + 8, data.getY(), STRIP, Math.max(LOWEST_BAR, data.getHeight())));
            right += BAR;
        }
        return right;
    }

    private void caption(Graphics2D graphics, String text, Rectangle2D data) {
        graphics.setFont(Theme.PLAIN);
        graphics.setPaint(theme.ink());
        String shown = text;
        while (shown.length() > 8 && graphics.getFontMetrics().stringWidth(shown) > data.getWidth() + GAP / 2.0) {
            shown = shown.substring(0, shown.length() - 2) + "…";
        }
        graphics.drawString(
                shown,
                (float) (data.getCenterX() - graphics.getFontMetrics().stringWidth(shown) / 2.0),
                (float) data.getY() - 5);
    }

    private void bar(Graphics2D graphics, Shades shades, Rectangle2D strip) {
        BufferedImage colours = new BufferedImage(1, 256, BufferedImage.TYPE_INT_RGB);
        for (int row = 0; row < 256; row++) {
            colours.setRGB(0, row, shades.argb(shades.high - (row + 0.5) / 256 * (shades.high - shades.low)));
        }
        Rectangle whole = strip.getBounds();
        graphics.drawImage(colours, whole.x, whole.y, whole.width, whole.height, null);
        graphics.setPaint(Theme.faint(theme.ink(), 0.3));
        graphics.setStroke(new BasicStroke(0.5f));
        graphics.draw(strip);
        theme.axis(shades.label, shades.low, shades.high)
                .draw(graphics, strip.getMaxX(), strip, strip, RectangleEdge.RIGHT, null);
    }
}
