package org.spinloom.plots.internal.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Font;
import java.util.List;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.plot.Plot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.renderer.xy.XYLineAndShapeRenderer;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.Range;

/** The colours and fonts of a chart. Lines take Okabe and Ito's colours, which colour-blind readers can tell apart. */
public enum Theme {
    LIGHT(0xffffff, 0x22252a, 0xe4e6ea, List.of(0x0072b2, 0xd55e00, 0x009e73, 0xcc79a7, 0xe69f00, 0x56b4e9)),
    DARK(0x24262a, 0xdfe1e5, 0x3b3e44, List.of(0x56b4e9, 0xe69f00, 0x2fc49a, 0xcc79a7, 0xf0e442, 0xf07a3a));

    static final Font PLAIN = new Font(Font.SANS_SERIF, Font.PLAIN, 12);
    static final Font TITLE = PLAIN.deriveFont(Font.BOLD, 14f);

    private final int paper;
    private final int ink;
    private final int grid;

    @SuppressWarnings("ImmutableEnumChecker") // List.of gives an immutable list.
    private final List<Integer> lines;

    Theme(int paper, int ink, int grid, List<Integer> lines) {
        this.paper = paper;
        this.ink = ink;
        this.grid = grid;
        this.lines = lines;
    }

    public Color paper() {
        return new Color(paper);
    }

    public Color ink() {
        return new Color(ink);
    }

    /** Returns a colour that lets what lies beneath show through. */
    static Color faint(Color colour, double opacity) {
        return new Color(colour.getRed(), colour.getGreen(), colour.getBlue(), (int) (255 * opacity));
    }

    Color line(int index) {
        return new Color(lines.get(index % lines.size()));
    }

    /** Returns an axis with a range that resetting the zoom returns to. */
    TickAxis axis(String label, double from, double to) {
        TickAxis axis = new TickAxis(label);
        double width = to - from > 1e-9 * Math.abs(to) ? 0 : to == 0 ? 1 : Math.abs(to) / 2;
        axis.setDefaultAutoRange(new Range(from - width, to + width));
        axis.setRange(axis.getDefaultAutoRange());
        axis.setLabelFont(PLAIN);
        axis.setTickLabelFont(PLAIN.deriveFont(11f));
        axis.setLabelPaint(ink());
        axis.setTickLabelInsets(new RectangleInsets(3, 4, 3, 4));
        axis.setTickLabelPaint(ink());
        axis.setAxisLineVisible(false);
        axis.setTickMarkPaint(faint(ink(), 0.5));
        return axis;
    }

    void style(XYPlot plot) {
        // Without a renderer a plot draws no grid.
        plot.setRenderer(new XYLineAndShapeRenderer());
        plot.setBackgroundPaint(paper());
        plot.setOutlinePaint(new Color(grid));
        plot.setDomainGridlinePaint(new Color(grid));
        plot.setRangeGridlinePaint(new Color(grid));
        plot.setDomainGridlineStroke(new BasicStroke(1));
        plot.setRangeGridlineStroke(new BasicStroke(1));
    }

    JFreeChart chart(String title, Plot plot) {
        JFreeChart chart = new JFreeChart(title, TITLE, plot, false);
        chart.getTitle().setPaint(ink());
        chart.setBackgroundPaint(paper());
        chart.setPadding(new RectangleInsets(4, 2, 2, 12));
        return chart;
    }
}
