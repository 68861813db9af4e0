package org.spinloom.plots.internal.chart;

import java.awt.Graphics2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.Collections;
import java.util.List;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CombinedDomainXYPlot;
import org.jfree.chart.plot.PlotRenderingInfo;
import org.jfree.chart.plot.PlotState;
import org.jspecify.annotations.Nullable;

/** Panels on one x axis. Where height is short, the thin ones keep the least that is drawn at all. */
final class PanelStack extends CombinedDomainXYPlot {
    /** JFreeChart leaves out a plot of 10 or less. */
    private static final int LOWEST = 12;
    /** What the x axis and the insets take. */
    private static final int MARGINS = 48;

    private final transient List<Integer> weights;

    /** The panels are to be added in the order of their weights. */
    PanelStack(ValueAxis x, List<Integer> weights) {
        super(x);
        this.weights = weights;
    }

    @Override
    public void draw(
            Graphics2D graphics,
            Rectangle2D area,
            @Nullable Point2D anchor,
            @Nullable PlotState parent,
            @Nullable PlotRenderingInfo info) {
        int count = weights.size();
        setGap(area.getHeight() < 45 * count ? 3 : 8);
        double room = area.getHeight() - MARGINS - getGap() * (count - 1);
        if (room < LOWEST * count) {
            graphics.setFont(Theme.PLAIN);
            graphics.setPaint(getDomainAxis().getLabelPaint());
            graphics.drawString("This chart needs more height.", (float) area.getX() + 10, (float) area.getCenterY());
            return;
        }
        int total = weights.stream().mapToInt(weight -> weight).sum();
        boolean isShort = room * Collections.min(weights) / total < LOWEST;
        int thin = Collections.frequency(weights, 1);
        for (int i = 0; i < count; i++) {
            getSubplots()
                    .get(i)
                    .setWeight(
                            !isShort
                                    ? weights.get(i)
                                    : weights.get(i) == 1 ? LOWEST : (int) ((room - LOWEST * thin) / (count - thin)));
        }
        super.draw(graphics, area, anchor, parent, info);
    }
}
