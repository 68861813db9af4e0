package org.spinloom.plots.internal.chart;

import java.awt.Color;
import java.awt.Cursor;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.awt.event.MouseWheelEvent;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import javax.swing.JPanel;
import javax.swing.SwingUtilities;
import org.jfree.data.Range;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.numbers.Decimals;

/** Shows a figure. The wheel zooms, dragging pans or works a tool, a double click shows all, and the pointer reads out values. */
public final class PlotView extends JPanel {
    private static final double ZOOM_A_NOTCH = 1.25;
    private static final int LINE_HEIGHT = 16;
    private static final int FOOTER_HEIGHT = 2 * LINE_HEIGHT + 2;

    /**
     * A drag so far, or a click, in the units of a pane's axes.
     *
     * @param pixel the width of a pixel in those units
     * @param starts whether it is the first report of its drag
     */
    public record Gesture(int pane, boolean isMap, Point2D from, Point2D to, double pixel, boolean starts) {}

    private transient @Nullable Drawing drawing;
    private transient @Nullable Figure figure;
    private transient @Nullable BufferedImage canvas;
    private boolean stale;
    private transient TimeWindow time = new TimeWindow();
    private transient @Nullable Consumer<Gesture> tool;
    private transient Consumer<Gesture> onClick = _ -> {};
    private transient @Nullable Point2D pointer;
    private @Nullable Range band;
    private Theme theme = Theme.LIGHT;
    private String placeholder = "";
    private boolean toolNeedsShift;

    public PlotView() {
        Mouse mouse = new Mouse();
        addMouseListener(mouse);
        addMouseMotionListener(mouse);
        addMouseWheelListener(mouse);
        setPreferredSize(new Dimension(1000, 680));
        setFocusable(true);
    }

    private final class Mouse extends MouseAdapter {
        /** Where the button went down, in the units of the pane there. */
        private @Nullable Point2D pressed;

        private int index;
        private boolean starts;

        @Override
        public void mouseWheelMoved(MouseWheelEvent e) {
            zoom(Math.pow(ZOOM_A_NOTCH, e.getPreciseWheelRotation()), e.getPoint());
        }

        @Override
        public void mousePressed(MouseEvent e) {
            requestFocusInWindow();
            Optional<Figure.Pane> pane = figure().flatMap(current -> current.paneAt(e.getPoint()));
            pressed = pane.map(each -> each.valueAt(e.getPoint())).orElse(null);
            index = pane.map(each -> figure().orElseThrow().panes().indexOf(each))
                    .orElse(0);
            starts = true;
            mouseMoved(e);
        }

        /** A tool may replace the figure during its drag. */
        private Optional<Gesture> gesture(MouseEvent e) {
            Point2D from = pressed;
            if (from == null || figure == null || index >= figure.panes().size()) {
                return Optional.empty();
            }
            Figure.Pane pane = figure.panes().get(index);
            return Optional.of(new Gesture(
                    index,
                    pane.y != null,
                    from,
                    pane.valueAt(e.getPoint()),
                    pane.x.getRange().getLength() / pane.area.getWidth(),
                    starts));
        }

        @Override
        public void mouseDragged(MouseEvent e) {
            if (tool != null && SwingUtilities.isLeftMouseButton(e) && (e.isShiftDown() || !toolNeedsShift)) {
                gesture(e).ifPresent(tool);
            } else if (pointer != null && pressed != null) {
                pan(index, pointer.getX() - e.getX(), e.getY() - pointer.getY());
            }
            starts = false;
            mouseMoved(e);
        }

        @Override
        public void mouseMoved(MouseEvent e) {
            pointer = e.getPoint();
            repaint();
        }

        @Override
        public void mouseExited(MouseEvent e) {
            pointer = null;
            repaint();
        }

        @Override
        public void mouseClicked(MouseEvent e) {
            if (e.getClickCount() == 2) {
                showAll();
            } else {
                gesture(e).ifPresent(onClick);
            }
        }
    }

    /** Shows the same stretch of time as all other views that share the window. */
    public void share(TimeWindow window) {
        time = window;
        window.onChange(() -> {
            followTime();
            invalidatePicture();
        });
    }

    private void followTime() {
        if (figure != null && figure.isOfTime()) {
            figure.x().setRange(time.of(figure.x().getDefaultAutoRange()));
        }
    }

    /** Hands drags with the left button to a tool: all of them, or only those with Shift. Any other drag pans. */
    public void setTool(@Nullable Consumer<Gesture> next, boolean needsShift) {
        tool = next;
        toolNeedsShift = needsShift;
        setCursor(Cursor.getPredefinedCursor(
                next == null || needsShift ? Cursor.DEFAULT_CURSOR : Cursor.CROSSHAIR_CURSOR));
    }

    public void onClick(Consumer<Gesture> listener) {
        onClick = listener;
    }

    /** Shades a stretch of x, or none. */
    public void setBand(@Nullable Range next) {
        band = next;
        repaint();
    }

    /** Shows a drawing. An axis keeps its zoom only if it spans the same as before. */
    public void show(Drawing next) {
        Figure fresh = next.figure(theme);
        if (figure != null) {
            Zoom.copy(figure, fresh);
            // The pointer may act before the new figure is drawn.
            for (int i = 0; i < Math.min(fresh.panes().size(), figure.panes().size()); i++) {
                fresh.panes().get(i).area = figure.panes().get(i).area;
            }
        }
        drawing = next;
        figure = fresh;
        followTime();
        invalidatePicture();
    }

    public void showText(String text) {
        drawing = null;
        figure = null;
        placeholder = text;
        invalidatePicture();
    }

    public void setTheme(Theme next) {
        theme = next;
        if (drawing != null) {
            show(drawing);
        }
        repaint();
    }

    /** Returns the figure on the screen, for the event thread. */
    public Optional<Figure> figure() {
        return Optional.ofNullable(figure);
    }

    /** Returns a figure of its own with what is in view, for another thread to save. */
    public Optional<Figure> snapshot(Theme colours) {
        Optional<Figure> copy = Optional.ofNullable(drawing).map(current -> current.figure(colours));
        if (figure != null && copy.isPresent()) {
            Zoom.copy(figure, copy.get());
        }
        return copy;
    }

    public void zoom(double factor) {
        if (figure != null) {
            Rectangle2D area = figure.panes().getFirst().area;
            zoom(factor, new Point2D.Double(area.getCenterX(), area.getCenterY()));
        }
    }

    private void zoom(double factor, Point2D around) {
        change(current ->
                current.paneAt(around).ifPresent(pane -> Zoom.by(factor, current, pane, pane.valueAt(around))));
    }

    /** Moves a pane's view by pixels, to the right and up. */
    public void pan(int index, double right, double up) {
        change(current -> {
            Figure.Pane pane =
                    current.panes().get(Math.min(index, current.panes().size() - 1));
            double pixel = pane.area.isEmpty() ? 0 : pane.x.getRange().getLength() / pane.area.getWidth();
            Zoom.shift(current, pane, new Point2D.Double(right * pixel, up * pixel));
        });
    }

    public void showAll() {
        change(Zoom::reset);
    }

    private void change(Consumer<Figure> how) {
        Figure current = figure;
        if (current != null) {
            how.accept(current);
            if (current.isOfTime()) {
                time.set(current.x().getDefaultAutoRange(), current.x().getRange());
            }
            invalidatePicture();
        }
    }

    private void invalidatePicture() {
        stale = true;
        repaint();
    }

    /** Returns the values under the pointer, or "". */
    public String readout() {
        Point2D place = pointer;
        return figure == null || place == null
                ? ""
                : figure.paneAt(place)
                        .map(pane -> pane.readout.at(
                                pane.valueAt(place).getX(), pane.valueAt(place).getY()))
                        .orElse("");
    }

    private static String hint(Figure current) {
        double share = current.x().getRange().getLength()
                / current.x().getDefaultAutoRange().getLength();
        return share < 0.999
                ? "Zoomed in " + Decimals.rounded(1 / share, 2) + " times. Double-click to show all"
                : "Scroll to zoom, drag to pan, double-click to show all";
    }

    @Override
    protected void paintComponent(Graphics given) {
        Graphics2D graphics = (Graphics2D) given;
        graphics.setColor(theme.paper());
        graphics.fillRect(0, 0, getWidth(), getHeight());
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setColor(theme.ink());
        int height = getHeight() - FOOTER_HEIGHT;
        Figure current = figure;
        if (current == null || height < 1) {
            graphics.setFont(Theme.PLAIN);
            write(
                    graphics,
                    placeholder,
                    Math.max(12, (getWidth() - graphics.getFontMetrics().stringWidth(placeholder)) / 2),
                    getHeight() / 2);
            return;
        }
        graphics.drawImage(
                picture(current, graphics.getTransform().getScaleX(), height), 0, 0, getWidth(), height, null);
        String readout = readout();
        Color faint = Theme.faint(theme.ink(), 0.6);
        graphics.setColor(readout.isEmpty() ? faint : theme.ink());
        List<String> lines =
                (readout.isEmpty() ? hint(current) : readout).lines().toList();
        for (int i = 0; i < lines.size(); i++) {
            write(graphics, lines.get(i), 12, height + (i + 1) * LINE_HEIGHT - 4);
        }
        Figure.Pane first = current.panes().getFirst();
        if (band != null) {
            double left = first.placeOf(band.getLowerBound(), 0).getX();
            graphics.setColor(Theme.faint(theme.line(0), 0.25));
            graphics.fill(first.area.createIntersection(new Rectangle2D.Double(
                    left, 0, Math.max(1, first.placeOf(band.getUpperBound(), 0).getX() - left), height)));
        }
        if (pointer != null && !readout.isEmpty() && first.y == null) {
            graphics.setColor(faint);
            graphics.draw(
                    new Line2D.Double(pointer.getX(), first.area.getMinY(), pointer.getX(), first.area.getMaxY()));
        }
    }

    /** A long line is written smaller. */
    private void write(Graphics2D graphics, String text, int left, int baseline) {
        double fit = (getWidth() - 20.0)
                / Math.max(1, graphics.getFontMetrics(Theme.PLAIN).stringWidth(text));
        graphics.setFont(Theme.PLAIN.deriveFont((float) Math.floor(Theme.PLAIN.getSize() * Math.clamp(fit, 0.75, 1))));
        graphics.drawString(text, left, baseline);
    }

    /** The chart is kept at the screen's own resolution, so that moving the pointer draws nothing again. */
    private BufferedImage picture(Figure current, double density, int height) {
        int columns = (int) Math.round(getWidth() * density);
        int rows = (int) Math.round(height * density);
        BufferedImage picture = canvas;
        if (picture == null || picture.getWidth() != columns || picture.getHeight() != rows) {
            picture = new BufferedImage(columns, rows, BufferedImage.TYPE_INT_RGB);
            canvas = picture;
            stale = true;
        }
        if (stale) {
            Graphics2D graphics = picture.createGraphics();
            graphics.scale(density, density);
            current.draw(graphics, getWidth(), height);
            stale = false;
        }
        return picture;
    }
}
