package org.spinloom.plots;

import java.io.IOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import javax.swing.JFrame;
import javax.swing.SwingUtilities;
import javax.swing.WindowConstants;
import org.spinloom.plots.internal.chart.Drawing;
import org.spinloom.plots.internal.chart.Figure;
import org.spinloom.plots.internal.chart.FigureFiles;
import org.spinloom.plots.internal.chart.Logo;
import org.spinloom.plots.internal.chart.Page;
import org.spinloom.plots.internal.chart.Pictures;
import org.spinloom.plots.internal.chart.PlotView;
import org.spinloom.plots.internal.chart.Theme;
import org.spinloom.plots.internal.chart.TimeWindow;
import org.spinloom.plots.internal.chart.Titles;

/** A chart to save or to show. Immutable. Saving needs no display. */
public final class Plot {
    private final Drawing drawing;
    private final Theme theme;
    private final Consumer<Figure> changes;

    Plot(Drawing drawing) {
        this(drawing, Theme.LIGHT, _ -> {});
    }

    private Plot(Drawing drawing, Theme theme, Consumer<Figure> changes) {
        this.drawing = drawing;
        this.theme = theme;
        this.changes = changes;
    }

    /** Returns this chart in light colours on a dark ground. */
    public Plot dark() {
        return new Plot(drawing, Theme.DARK, changes);
    }

    /** Returns this map or image with the values at the ends of its colour bar, in the unit that the bar shows. */
    public Plot windowed(double low, double high) {
        if (!(drawing instanceof Pictures maps)) {
            throw new IllegalArgumentException("this chart has no colour bar");
        }
        if (!(low < high && Double.isFinite(high - low))) {
            throw new IllegalArgumentException("a window must end above its start");
        }
        return new Plot(maps.windowed(low, high), theme, changes);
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
        return figure(theme);
    }

    private Figure figure(Theme colours) {
        Figure figure = drawing.figure(colours);
        changes.accept(figure);
        return figure;
    }

    private Plot changed(Consumer<Figure> change) {
        return new Plot(drawing, theme, changes.andThen(change));
    }

    /** Writes a {@code .png}, an {@code .svg} or a {@code .pdf}, whole or not at all: 1100 × 700 pixels, or 820 × 700 for a map. */
    public void save(Path file) throws IOException {
        save(file, figure().y() == null ? 1100 : 820, 700);
    }

    /** As {@link #save(Path)}, with a size in pixels. Text and lines grow on a larger one. */
    public void save(Path file, int width, int height) throws IOException {
        FigureFiles.write(figure(), Page.ofPixels(width, height), file);
    }

    /** As {@link #saveForPrint(Path, double, double, double)}, with a height that suits the chart. */
    public void saveForPrint(Path file, double widthMillimetres, double dotsPerInch) throws IOException {
        saveForPrint(file, widthMillimetres, figure().heightMillimetres(widthMillimetres), dotsPerInch);
    }

    /** As {@link #save(Path)}, with a size on paper. Text has 7 points at a width of 85 mm, and 9 at 180 mm. */
    public void saveForPrint(Path file, double widthMillimetres, double heightMillimetres, double dotsPerInch)
            throws IOException {
        FigureFiles.write(figure(), Page.ofMillimetres(widthMillimetres, heightMillimetres, dotsPerInch), file);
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
            Figure first = figure();
            if (first.isOfTime()) {
                TimeWindow window = new TimeWindow();
                window.set(first.x().getDefaultAutoRange(), first.x().getRange());
                view.share(window);
            }
            view.show(this::figure);
            JFrame frame = new JFrame("Spinloom");
            frame.setDefaultCloseOperation(WindowConstants.DISPOSE_ON_CLOSE);
            frame.setIconImages(Logo.icons());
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
