package org.spinloom.plots.internal.viewer;

import java.awt.BorderLayout;
import java.awt.FlowLayout;
import java.util.concurrent.Callable;
import javax.swing.AbstractButton;
import javax.swing.Box;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import org.spinloom.plots.internal.chart.Drawing;
import org.spinloom.plots.internal.chart.PlotView;

/** A tab with a row of controls above a chart. It prepares its chart only while it is in view. */
abstract class ChartTab {
    final String title;
    final JPanel panel = new JPanel(new BorderLayout());
    final PlotView view;

    private final Box rows = Box.createVerticalBox();
    private final Tasks tasks;
    private boolean stale = true;
    private @Nullable PlotView leader;

    /** Rises whenever what is being prepared would be of other data. */
    private int epoch;

    /** What a tab wants to show: a text, or the work that prepares a chart. */
    sealed interface Content {}

    record Text(String text) implements Content {}

    record Work(Callable<Drawing> prepare) implements Content {}

    ChartTab(String title, Tasks tasks) {
        this.title = title;
        this.tasks = tasks;
        view = Widgets.named(title + " chart", new PlotView());
        panel.add(rows, BorderLayout.NORTH);
        panel.add(view);
        panel.addHierarchyListener(_ -> SwingUtilities.invokeLater(this::update));
    }

    final <T extends JComponent> T control(T control) {
        if (rows.getComponentCount() == 0) {
            nextRow();
        }
        JComponent placed = control instanceof AbstractButton ? control : Widgets.captioned(control);
        ((JPanel) rows.getComponent(rows.getComponentCount() - 1)).add(placed);
        return control;
    }

    /** Starts another row of controls. One whose controls are all hidden takes no room. */
    final void nextRow() {
        rows.add(new JPanel(new FlowLayout(FlowLayout.LEFT, 12, rows.getComponentCount() == 0 ? 6 : 0)));
    }

    /** Takes over another view's stretch of time: now, and again if a chart of time is shown here later. */
    final void follow(PlotView other) {
        if (other.showsTime()) {
            leader = other;
            view.follow(other);
        }
    }

    /** Reads the controls, and adapts them to the data. */
    abstract Content content();

    final void refresh() {
        stale = true;
        SwingUtilities.invokeLater(this::update);
    }

    private void update() {
        if (stale && panel.isShowing()) {
            Content content = content();
            stale = false;
            switch (content) {
                case Text(String text) -> {
                    epoch++;
                    view.showText(text);
                }
                case Work(Callable<Drawing> prepare) -> {
                    int started = epoch;
                    tasks.run(
                            this,
                            prepare,
                            drawing -> {
                                if (started == epoch) {
                                    view.show(drawing);
                                    if (leader != null) {
                                        view.follow(leader);
                                    }
                                }
                            },
                            view::showText);
                }
            }
        }
    }
}
