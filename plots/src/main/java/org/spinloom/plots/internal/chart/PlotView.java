package org.spinloom.plots.internal.chart;

import java.awt.Color;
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
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import javax.swing.JPanel;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.ui.RectangleEdge;
import org.jfree.data.Range;
import org.jspecify.annotations.Nullable;

/** Shows a figure. The wheel zooms, dragging pans, a double click shows all, and the pointer reads out values. */
public final class PlotView extends JPanel {
    private static final double ZOOM_A_NOTCH = 1.25;
    private static final int READOUT_HEIGHT = 24;

    private transient @Nullable Drawing drawing;
    private transient @Nullable Figure figure;
    private transient @Nullable BufferedImage rendered;
    private transient Rectangle2D dataArea = new Rectangle2D.Double();
    private transient Consumer<PlotView> onZoom = _ -> {};
    private transient @Nullable Point2D pointer;
    private Theme theme = Theme.LIGHT;
    private String placeholder = "";
    private boolean zoomed;

    public PlotView() {
        MouseAdapter mouse = new MouseAdapter() {
            @Override
            public void mouseWheelMoved(MouseWheelEvent e) {
                zoom(Math.pow(ZOOM_A_NOTCH, e.getPreciseWheelRotation()), e.getPoint());
            }

            @Override
            public void mouseDragged(MouseEvent e) {
                if (pointer != null) {
                    pan(pointer.getX() - e.getX(), e.getY() - pointer.getY());
                }
                mouseMoved(e);
            }

            @Override
            public void mousePressed(MouseEvent e) {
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
                }
            }
        };
        addMouseListener(mouse);
        addMouseMotionListener(mouse);
        addMouseWheelListener(mouse);
        setPreferredSize(new Dimension(1000, 680));
    }

    public void onZoom(Consumer<PlotView> listener) {
        onZoom = listener;
    }

    /** Shows a drawing. A zoom is kept if the axes are of the same kind and it still shows something. */
    public void show(Drawing next) {
        Figure old = figure;
        Figure fresh = next.figure(theme);
        drawing = next;
        figure = fresh;
        zoomed &= old != null && copyZoom(old, fresh);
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

    /** Returns a figure of its own with what is in view, for another thread to save. */
    public Optional<Figure> snapshot() {
        Optional<Figure> copy = Optional.ofNullable(drawing).map(current -> current.figure(theme));
        if (zoomed && figure != null && copy.isPresent()) {
            copyZoom(figure, copy.get());
        }
        return copy;
    }

    public boolean showsTime() {
        return figure != null && figure.isOfTime();
    }

    /** Takes over another view's stretch of time, if both show time. */
    public void follow(PlotView other) {
        if (!other.equals(this) && figure != null && other.figure != null && showsTime() && other.showsTime()) {
            figure.x().setRange(figure.x().getDefaultAutoRange());
            zoomed = other.zoomed && copyZoom(other.figure, figure);
            invalidatePicture();
        }
    }

    private static boolean copyZoom(Figure from, Figure to) {
        if (!from.x().getLabel().equals(to.x().getLabel())
                || !from.x().getRange().intersects(to.x().getDefaultAutoRange())) {
            return false;
        }
        to.x().setRange(from.x().getRange());
        if (from.y() != null && to.y() != null) {
            to.y().setRange(from.y().getRange());
        }
        return true;
    }

    public void zoom(double factor) {
        zoom(factor, new Point2D.Double(dataArea.getCenterX(), dataArea.getCenterY()));
    }

    private void zoom(double factor, Point2D around) {
        change(
                (axis, upright) -> {
                    double anchor = axis.java2DToValue(
                            upright ? around.getY() : around.getX(),
                            dataArea,
                            upright ? RectangleEdge.LEFT : RectangleEdge.BOTTOM);
                    double all = axis.getDefaultAutoRange().getLength();
                    double length = axis.getRange().getLength() * factor;
                    boolean allowed = factor < 1 ? length > 1e-9 * all : length < 20 * all;
                    return allowed
                            ? new Range(
                                    anchor + (axis.getLowerBound() - anchor) * factor,
                                    anchor + (axis.getUpperBound() - anchor) * factor)
                            : axis.getRange();
                },
                true);
    }

    /** Moves the view by pixels, to the right and up. */
    public void pan(double right, double up) {
        change(
                (axis, upright) -> Range.shift(
                        axis.getRange(),
                        axis.getRange().getLength()
                                * (upright ? up / dataArea.getHeight() : right / dataArea.getWidth()),
                        true),
                true);
    }

    public void showAll() {
        change((axis, _) -> axis.getDefaultAutoRange(), false);
    }

    private void change(BiFunction<ValueAxis, Boolean, Range> next, boolean zooms) {
        Figure current = figure;
        if (current != null && !dataArea.isEmpty()) {
            current.x().setRange(next.apply(current.x(), false));
            ValueAxis y = current.y();
            if (y != null) {
                y.setRange(next.apply(y, true));
            }
            zoomed = zooms;
            invalidatePicture();
            onZoom.accept(this);
        }
    }

    private void invalidatePicture() {
        rendered = null;
        repaint();
    }

    /** Returns the values under the pointer, or "". */
    public String readout() {
        if (figure == null || pointer == null || !dataArea.contains(pointer)) {
            return "";
        }
        ValueAxis y = figure.y();
        return figure.readout()
                .at(
                        figure.x().java2DToValue(pointer.getX(), dataArea, RectangleEdge.BOTTOM),
                        y == null ? 0 : y.java2DToValue(pointer.getY(), dataArea, RectangleEdge.LEFT));
    }

    @Override
    protected void paintComponent(Graphics given) {
        Graphics2D graphics = (Graphics2D) given;
        graphics.setColor(theme.paper());
        graphics.fillRect(0, 0, getWidth(), getHeight());
        graphics.setRenderingHint(RenderingHints.KEY_TEXT_ANTIALIASING, RenderingHints.VALUE_TEXT_ANTIALIAS_ON);
        graphics.setFont(Theme.PLAIN);
        graphics.setColor(theme.ink());
        int height = getHeight() - READOUT_HEIGHT;
        if (figure == null || height < 1) {
            graphics.drawString(
                    placeholder,
                    Math.max(12, (getWidth() - graphics.getFontMetrics().stringWidth(placeholder)) / 2),
                    getHeight() / 2);
            return;
        }
        graphics.drawImage(
                picture(figure, graphics.getTransform().getScaleX(), height), 0, 0, getWidth(), height, null);
        String readout = readout();
        Color faint = new Color((theme.ink().getRGB() & 0xffffff) | 0x99000000, true);
        graphics.setColor(readout.isEmpty() ? faint : theme.ink());
        graphics.drawString(
                readout.isEmpty() ? "Scroll to zoom, drag to pan, double-click to show all" : readout,
                12,
                getHeight() - 8);
        if (pointer != null && !readout.isEmpty() && figure.y() == null) {
            graphics.setColor(faint);
            graphics.draw(new Line2D.Double(pointer.getX(), dataArea.getMinY(), pointer.getX(), dataArea.getMaxY()));
        }
    }

    /** The chart is kept at the screen's own resolution, so that moving the pointer draws nothing again. */
    private BufferedImage picture(Figure current, double density, int height) {
        int columns = (int) Math.round(getWidth() * density);
        int rows = (int) Math.round(height * density);
        BufferedImage picture = rendered;
        if (picture == null || picture.getWidth() != columns || picture.getHeight() != rows) {
            picture = new BufferedImage(columns, rows, BufferedImage.TYPE_INT_RGB);
            Graphics2D graphics = picture.createGraphics();
            graphics.scale(density, density);
            dataArea = current.draw(graphics, getWidth(), height);
            rendered = picture;
        }
        return picture;
    }
}
