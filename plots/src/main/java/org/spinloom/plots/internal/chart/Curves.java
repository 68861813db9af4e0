package org.spinloom.plots.internal.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.geom.Rectangle2D;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.DoubleFunction;
import java.util.stream.Collectors;
import org.jfree.chart.JFreeChart;
import org.jfree.chart.LegendItem;
import org.jfree.chart.LegendItemCollection;
import org.jfree.chart.plot.CombinedDomainXYPlot;
import org.jfree.chart.plot.XYPlot;
import org.jfree.chart.title.LegendTitle;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.chart.ui.RectangleInsets;
import org.jfree.data.Range;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.numbers.Decimals;

/**
 * Panels of curves, one above the other, that share their x axis.
 *
 * @param extent what x spans, or null for as much as the curves do
 * @param backdrop is painted in every panel, beneath its curves
 * @param details says more about an x, or nothing
 */
record Curves(
        String title,
        String xLabel,
        List<Panel> panels,
        @Nullable Range extent,
        Decoration backdrop,
        DoubleFunction<String> details)
        implements Drawing {
    /** More panels than this are too low for upright labels. */
    private static final int MOST_TALL_PANELS = 3;

    /** Something that is painted besides the data. */
    interface Decoration {
        Decoration NONE = _ -> (_, _, _, _, _) -> {};

        Layer.Painter in(Theme theme);
    }

    /** A y axis, the curves on it, and its share of the height. The first curve has the colour {@code colour}. */
    record Panel(
            String label, int weight, int colour, List<Trace> traces, double low, double high, Decoration captions) {
        static Panel of(String label, int weight, int colour, List<Trace> traces) {
            double low = traces.stream().mapToDouble(Trace::lowest).min().orElse(0);
            double high = traces.stream().mapToDouble(Trace::highest).max().orElse(0);
            Panel empty = new Panel(label, weight, colour, traces, 0, 0, Decoration.NONE);
            return low <= high ? empty.between(Math.min(low, 0), Math.max(high, 0)) : empty;
        }

        static Panel of(String label, Trace... traces) {
            return of(label, 2, 0, List.of(traces));
        }

        Panel between(double lowest, double highest) {
            return new Panel(label, weight, colour, traces, lowest, highest, captions);
        }

        Panel captioned(Decoration text) {
            return new Panel(label, weight, colour, traces, low, high, text);
        }

        /** A thin panel only marks when something is on. */
        boolean isThin() {
            return weight == 1;
        }
    }

    Curves(String title, String xLabel, List<Panel> panels) {
        this(title, xLabel, panels, null, Decoration.NONE, _ -> "");
    }

    Curves over(@Nullable Range whole) {
        return new Curves(title, xLabel, panels, whole, backdrop, details);
    }

    @Override
    public Figure figure(Theme theme) {
        Figure.Pane pane = pane(theme);
        JFreeChart chart = theme.chart(title, plot(pane, theme));
        legend(theme).ifPresent(chart::addSubtitle);
        return new Figure(
                chart,
                List.of(pane),
                width -> Math.max(0.7, 0.3 + 0.12 * panels.size())
                        * Math.min(1, Math.cbrt(Page.COLUMN_MILLIMETRES / width)));
    }

    Figure.Pane pane(Theme theme) {
        List<Trace> all =
                panels.stream().flatMap(panel -> panel.traces.stream()).toList();
        TickAxis x = extent != null
                ? theme.axis(xLabel, extent.getLowerBound(), extent.getUpperBound())
                : theme.axis(
                        xLabel,
                        all.stream().mapToDouble(Trace::from).min().orElse(0),
                        all.stream().mapToDouble(Trace::to).max().orElse(1));
        return new Figure.Pane(x, null, (at, _) -> readout(at));
    }

    XYPlot plot(Figure.Pane pane, Theme theme) {
        CombinedDomainXYPlot stack =
                new PanelStack(pane.x, panels.stream().map(Panel::weight).toList());
        for (Panel panel : panels) {
            double margin = 0.08 * (panel.high - panel.low);
            TickAxis y = theme.axis(panel.label, panel.low - margin, panel.high + margin);
            y.setTickLabelsVisible(!panel.isThin());
            y.setTickMarksVisible(!panel.isThin());
            if (panels.size() > MOST_TALL_PANELS) {
                y.levelLabel();
            }
            XYPlot plot = new XYPlot(null, null, y, null);
            theme.style(plot);
            plot.setRangeGridlinesVisible(!panel.isThin());
            // The lines of a grid would be taken for those of a backdrop.
            plot.setDomainGridlinesVisible(backdrop.equals(Decoration.NONE));
            plot.addAnnotation(new Layer(backdrop.in(theme)));
            for (int i = 0; i < panel.traces.size(); i++) {
                Color colour = theme.line(panel.colour + i);
                // Later curves let the earlier ones show through.
                plot.addAnnotation(layer(panel.traces.get(i), i == 0 ? colour : Theme.faint(colour, 0.69)));
            }
            plot.addAnnotation(new Layer(panel.captions.in(theme)));
            stack.add(plot, panel.weight);
        }
        return stack;
    }

    private static Layer layer(Trace trace, Color colour) {
        return new Layer((graphics, area, x, y, density) -> {
            Pen pen = new Pen(x.getLowerBound(), x.getUpperBound(), (int) (area.getWidth() * density));
            trace.draw(x.getLowerBound(), x.getUpperBound(), pen);
            graphics.setPaint(colour);
            pen.paint(graphics, area, value -> y.valueToJava2D(value, area, RectangleEdge.LEFT));
        });
    }

    /** Names the curves of each panel that has several. */
    Optional<LegendTitle> legend(Theme theme) {
        LegendItemCollection items = new LegendItemCollection();
        Set<String> named = new HashSet<>();
        for (Panel panel : panels) {
            for (int i = 0; i < panel.traces.size() && panel.traces.size() > 1; i++) {
                Color colour = theme.line(panel.colour + i);
                String name = panel.traces.get(i).name;
                if (named.add(name)) {
                    items.add(new LegendItem(
                            name,
                            null,
                            null,
                            null,
                            new Rectangle2D.Double(-8, -1.5, 16, 3),
                            colour,
                            new BasicStroke(0),
                            colour));
                }
            }
        }
        LegendTitle legend = new LegendTitle(() -> items);
        legend.setItemFont(Theme.PLAIN);
        legend.setItemPaint(theme.ink());
        legend.setItemLabelPadding(new RectangleInsets(0, 4, 0, 14));
        legend.setPosition(RectangleEdge.TOP);
        return named.isEmpty() ? Optional.empty() : Optional.of(legend);
    }

    private String readout(double x) {
        StringJoiner text = new StringJoiner("    ")
                .add(
                        xLabel.equals(TickAxis.TIME)
                                ? "Time " + TickAxis.time(x)
                                : Titles.labelled(xLabel, Decimals.rounded(x, 8)));
        for (Panel panel : panels) {
            String values = panel.traces.stream()
                    .mapToDouble(trace -> trace.at(x))
                    .mapToObj(y -> Double.isNaN(y) ? "-" : Decimals.rounded(y, 4))
                    .collect(Collectors.joining(", "));
            if (!values.matches("[-, ]*") && !panel.isThin()) {
                text.add(Titles.labelled(panel.label, values));
            }
        }
        return (text + "\n" + details.apply(x)).strip();
    }
}
