package org.spinloom.plots.internal.viewer;

import java.awt.BorderLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import javax.swing.AbstractButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.SwingUtilities;
import org.spinloom.plots.internal.chart.Drawing;
import org.spinloom.plots.internal.chart.PlotView;
import org.spinloom.plots.internal.chart.Theme;

/** A tab with rows of controls above a chart. It prepares its chart only while it is in view. */
abstract class ChartTab {
    final String title;
    final JPanel panel = new JPanel(new BorderLayout());
    final PlotView view;
    final Workspace workspace;
    private final JPanel controls = new JPanel(new WrapLayout());
    private final List<Consumer<Theme>> themed = new ArrayList<>();
    private final List<Consumer<Drawing>> watchers = new ArrayList<>();
    private boolean stale = true;
    /** Rises whenever what is being prepared would be of other data. */
    private int epoch;

    /** What a tab wants to show: a text, or the work that prepares a chart. */
    sealed interface Content {}

    record Text(String text) implements Content {}

    record Work(Callable<Drawing> prepare) implements Content {}

    ChartTab(String title, Workspace workspace) {
        this.title = title;
        this.workspace = workspace;
        view = Widgets.named(title + " chart", new PlotView());
        view.share(workspace.time);
        themed.add(view::setTheme);
        panel.add(controls, BorderLayout.NORTH);
        panel.add(view);
        panel.addHierarchyListener(_ -> SwingUtilities.invokeLater(this::update));
    }

    /** Adds a control. Any but a button or a panel gets its name as a caption. */
    final <T extends JComponent> T control(T control) {
        controls.add(
                control instanceof AbstractButton || control instanceof JPanel ? control : Widgets.captioned(control));
        return control;
    }

    final void onTheme(Consumer<Theme> listener) {
        themed.add(listener);
    }

    final void setTheme(Theme theme) {
        themed.forEach(listener -> listener.accept(theme));
    }

    final void onShown(Consumer<Drawing> listener) {
        watchers.add(listener);
    }

    /** Reads the controls, and adapts them to the data. It throws if a field holds no number. */
    abstract Content content();

    final void refresh() {
        stale = true;
        SwingUtilities.invokeLater(this::update);
    }

    private Content contentOrComplaint() {
        try {
            return content();
        } catch (IllegalArgumentException e) {
            return new Text(Tasks.explain(e));
        }
    }

    private void update() {
        if (stale && panel.isShowing()) {
            Content content = contentOrComplaint();
            stale = false;
            switch (content) {
                case Text(String text) -> {
                    epoch++;
                    view.showText(text);
                }
                case Work(Callable<Drawing> prepare) -> {
                    int started = epoch;
                    workspace.tasks.run(
                            this,
                            prepare,
                            drawing -> {
                                if (started == epoch) {
                                    view.show(drawing);
                                    watchers.forEach(watcher -> watcher.accept(drawing));
                                }
                            },
                            view::showText);
                }
            }
        }
    }
}
