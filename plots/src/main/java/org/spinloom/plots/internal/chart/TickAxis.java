package org.spinloom.plots.internal.chart;

import java.awt.FontMetrics;
import java.awt.Graphics2D;
import java.awt.geom.Rectangle2D;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import org.jfree.chart.axis.AxisState;
import org.jfree.chart.axis.NumberAxis;
import org.jfree.chart.axis.NumberTick;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.TextAnchor;

/** An axis with few ticks, whose label fits its length. One of time counts in ms, and shows seconds where the numbers would be long. */
public final class TickAxis extends NumberAxis {
    /** The name of every axis of time. */
    public static final String TIME = "Time (ms)";

    private static final double SECONDS_FROM = 10_000;
    private static final int ROOM_ACROSS = 80;
    private static final int ROOM_UP = 50;
    private static final int LINE = 10;

    private boolean levelLabel;

    TickAxis(String name) {
        super(name);
    }

    /** Returns the label, whatever the range. */
    String name() {
        return super.getLabel();
    }

    boolean isOfTime() {
        return name().equals(TIME);
    }

    /** Writes the label of an upright axis in two level lines, for a low panel. */
    void levelLabel() {
        levelLabel = true;
    }

    private boolean showsSeconds() {
        return isOfTime() && Math.max(-getLowerBound(), getUpperBound()) >= SECONDS_FROM;
    }

    /** Returns a time with its unit, to a tenth of a microsecond. */
    public static String time(double millis) {
        BigDecimal exact = BigDecimal.valueOf(millis).setScale(4, RoundingMode.HALF_EVEN);
        return Math.abs(millis) >= SECONDS_FROM
                ? exact.movePointLeft(3).stripTrailingZeros().toPlainString() + " s"
                : exact.stripTrailingZeros().toPlainString() + " ms";
    }

    @Override
    public String getLabel() {
        return showsSeconds() ? "Time (s)" : name();
    }

    @Override
    public List<NumberTick> refreshTicks(Graphics2D graphics, AxisState state, Rectangle2D area, RectangleEdge edge) {
        double unit = showsSeconds() ? 1e3 : 1;
        boolean upright = RectangleEdge.isLeftOrRight(edge);
        List<Ticks.Tick> ticks;
        if (name().endsWith("(rad)")
                && Math.abs(getRange().getLength() / (2 * Math.PI) - 1.1) < 0.11
                && getRange().getCentralValue() == 0) {
            ticks = List.of(new Ticks.Tick(-Math.PI, "−π"), new Ticks.Tick(0, "0"), new Ticks.Tick(Math.PI, "π"));
        } else {
            int most =
                    Math.clamp((int) (upright ? area.getHeight() / ROOM_UP : area.getWidth() / ROOM_ACROSS) + 2, 3, 9);
            ticks = Ticks.within(getLowerBound() / unit, getUpperBound() / unit, most);
            int widest = ticks.stream()
                    .mapToInt(
                            tick -> graphics.getFontMetrics(getTickLabelFont()).stringWidth(tick.text()))
                    .max()
                    .orElse(0);
            if (!upright && (widest + 16) * ticks.size() > area.getWidth()) {
                ticks = Ticks.within(
                        getLowerBound() / unit, getUpperBound() / unit, (int) (area.getWidth() / (widest + 16)));
            }
        }
        TextAnchor anchor = !upright
                ? TextAnchor.TOP_CENTER
                : edge.equals(RectangleEdge.LEFT) ? TextAnchor.CENTER_RIGHT : TextAnchor.CENTER_LEFT;
        return (upright ? spaced(ticks, unit, area) : ticks)
                .stream()
                        .map(tick -> new NumberTick(unit * tick.value(), tick.text(), anchor, anchor, 0))
                        .toList();
    }

    /** On a low axis, ticks give way to those above them, and keep clear of the next panel's. */
    private List<Ticks.Tick> spaced(List<Ticks.Tick> ticks, double unit, Rectangle2D area) {
        double perValue = unit * area.getHeight() / getRange().getLength();
        List<Ticks.Tick> kept = new ArrayList<>();
        for (Ticks.Tick tick : ticks.reversed()) {
            boolean isClear =
                    area.getHeight() > 3 * LINE || perValue * (tick.value() - getLowerBound() / unit) > LINE / 2.0;
            if (isClear && (kept.isEmpty() || perValue * (kept.getLast().value() - tick.value()) >= LINE)) {
                kept.add(tick);
            }
        }
        return kept;
    }

    private List<String> labelLines() {
        return List.of(getLabel().split(" (?=\\()", 2));
    }

    @Override
    protected Rectangle2D getLabelEnclosure(Graphics2D graphics, RectangleEdge edge) {
        FontMetrics metrics = graphics.getFontMetrics(getLabelFont());
        return levelLabel
                ? new Rectangle2D.Double(
                        0,
                        0,
                        2
                                + labelLines().stream()
                                        .mapToInt(metrics::stringWidth)
                                        .max()
                                        .orElse(0),
                        0)
                : super.getLabelEnclosure(graphics, edge);
    }

    @Override
    protected AxisState drawLabel(
            String label,
            Graphics2D given,
            Rectangle2D plotArea,
            Rectangle2D dataArea,
            RectangleEdge edge,
            AxisState state) {
        if (!RectangleEdge.isLeftOrRight(edge)) {
            return super.drawLabel(label, given, plotArea, dataArea, edge, state);
        }
        Graphics2D graphics = (Graphics2D) given.create();
        graphics.setFont(getLabelFont());
        graphics.setPaint(getLabelPaint());
        float size = getLabelFont().getSize2D();
        if (levelLabel) {
            List<String> lines = labelLines();
            size *= (float) Math.clamp((dataArea.getHeight() + 2) / (size * lines.size()), 0.7, 1);
            graphics.setFont(getLabelFont().deriveFont(size));
            for (int i = 0; i < lines.size(); i++) {
                graphics.drawString(
                        lines.get(i),
                        (float) plotArea.getMinX(),
                        (float) dataArea.getCenterY() + size * (i + 0.85f - lines.size() / 2f));
            }
        } else {
            double fit = (dataArea.getHeight() + 8)
                    / Math.max(1, graphics.getFontMetrics().stringWidth(label));
            graphics.setFont(getLabelFont().deriveFont(size * (float) Math.clamp(fit, 0.7, 1)));
            graphics.translate(
                    edge.equals(RectangleEdge.LEFT) ? plotArea.getMinX() + size : state.getCursor() + size,
                    dataArea.getCenterY());
            graphics.rotate(-Math.PI / 2);
            graphics.drawString(label, -graphics.getFontMetrics().stringWidth(label) / 2f, 0);
        }
        graphics.dispose();
        return state;
    }
}
