package org.spinloom.plots;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import javax.swing.WindowConstants;
import org.spinloom.plots.internal.chart.Drawing;
import org.spinloom.plots.internal.chart.Figure;
import org.spinloom.plots.internal.chart.PlotView;
import org.spinloom.plots.internal.chart.Theme;
import org.spinloom.plots.internal.chart.Titles;

/** A chart to save or to show. Immutable. Saving needs no display. */
public final class Plot {
    private final Drawing drawing;
    private final Theme theme;

    Plot(Drawing drawing) {
        this(drawing, Theme.LIGHT);
    }

    private Plot(Drawing drawing, Theme theme) {
        this.drawing = drawing;
        this.theme = theme;
    }

    /** Returns this chart in light colours on a dark ground. */
    public Plot dark() {
        return new Plot(drawing, Theme.DARK);
    }

    /** Returns this chart with another title. */
    public Plot titled(String title) {
        return changed(figure -> figure.chart().setTitle(Titles.safe(title)));
    }

    /** Returns this chart of time, showing only a stretch of it. */
    public Plot between(double fromSeconds, double toSeconds) {
        if (!figure().isOfTime()) {
            throw new IllegalArgumentException("this chart has no axis of time");
        }
        if (!(fromSeconds < toSeconds && Double.isFinite(toSeconds - fromSeconds))) {
            throw new IllegalArgumentException("a stretch of time must end after it starts");
        }
        return changed(figure -> figure.x().setRange(1e3 * fromSeconds, 1e3 * toSeconds));
    }

    Figure figure() {
        return drawing.figure(theme);
    }

    private Plot changed(Consumer<Figure> change) {
        return new Plot(
                colours -> {
                    Figure figure = drawing.figure(colours);
                    change.accept(figure);
                    return figure;
                },
                theme);
    }

    /** Writes a {@code .png} or an {@code .svg}, whole or not at all: 1100 × 700 pixels, or 820 × 700 for a map. */
    public void save(Path file) throws IOException {
        save(file, figure().y() == null ? 1100 : 820, 700);
    }

    /** Writes a {@code .png} or an {@code .svg} of a given size, whole or not at all. */
    public void save(Path file, int width, int height) throws IOException {
        figure().save(file, width, height);
    }

    /**
     * Opens a window in which the chart can be zoomed, and returns.
     *
     * @throws IllegalStateException if there is no display
     */
    public void show() {
        Viewer.requireDisplay("save the plot instead");
        SwingUtilities.invokeLater(() -> {
            PlotView view = new PlotView();
            view.setTheme(theme);
            view.show(drawing);
            JFrame frame = new JFrame("Spinloom");
            frame.setDefaultCloseOperation(WindowConstants.DISPOSE_ON_CLOSE);
            frame.add(view);
            frame.pack();
            frame.setLocationByPlatform(true);
            frame.setVisible(true);
        });
    }

    @Override
    public String toString() {
        return "Plot[" + figure().chart().getTitle().getText() + "]";
    }
}
