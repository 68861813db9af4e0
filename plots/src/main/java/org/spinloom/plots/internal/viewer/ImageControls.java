package org.spinloom.plots.internal.viewer;

import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JSlider;
import javax.swing.JTextField;
import javax.swing.JToggleButton;
import javax.swing.Timer;
import org.jfree.data.Range;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.formats.MrImage;
import org.spinloom.plots.internal.chart.Drawing;
import org.spinloom.plots.internal.chart.ImageCharts;
import org.spinloom.plots.internal.chart.ImageFrame;
import org.spinloom.plots.internal.chart.ImagePart;
import org.spinloom.plots.internal.chart.Measurements;
import org.spinloom.plots.internal.chart.Pictures;
import org.spinloom.plots.internal.chart.PlotView;
import org.spinloom.plots.internal.chart.TruthOverlay;

/** The controls of a tab of images: the part, its window, the slice and the frame, and the tools that measure. */
final class ImageControls {
    private static final int FRAME_MILLIS = 80;
    private static final int MOST_REGIONS = 8;
    /** A drag of so many pixels moves the level by a window, or scales the window by e. */
    private static final double WINDOW_PIXELS = 300;

    private enum Tool {
        PAN,
        WINDOW,
        REGION,
        PROFILE
    }

    final JSlider slice;
    final JSlider frame;
    private final ChartTab tab;
    private final JComboBox<ImagePart> part;
    private final JTextField window;
    private final JTextField level;
    private final JComboBox<Tool> tool;
    private final JButton clear;
    private final JToggleButton play;
    private final Timer clock = new Timer(FRAME_MILLIS, _ -> tick());
    /** Tells the maps on which a tool may draw, by their place in the figure. */
    private final IntPredicate isMeasured;

    private Measurements measurements = Measurements.NONE;
    private Range shown = new Range(0, 1);
    private Range beforeDrag = shown;

    ImageControls(ChartTab tab, IntPredicate isMeasured) {
        this.tab = tab;
        this.isMeasured = isMeasured;
        part = tab.control(Widgets.choice("Part", List.of(ImagePart.values()), ImagePart::toString, this::partChosen));
        window = tab.control(Widgets.field("Window", "", tab::refresh));
        level = tab.control(Widgets.field("Level", "", tab::refresh));
        tool = tab.control(Widgets.choice(
                "Drag", List.of(Tool.values()), each -> each.name().toLowerCase(Locale.ROOT), this::toolChosen));
        tool.setToolTipText("What the left button does. The right one always pans");
        clear = tab.control(Widgets.button("Clear", () -> set(Measurements.NONE)));
        slice = tab.control(Widgets.slider("Slice", 0, 0, tab::refresh));
        frame = tab.control(Widgets.slider("Frame", 0, 0, tab::refresh));
        play = tab.control(Widgets.toggle("Play", clock::start));
        tab.onShown(this::showWindow);
    }

    /** Offers an image's slices and frames, or hides the controls if there is none. */
    void adaptTo(Optional<MrImage> image) {
        List.of(part, window, level, tool, clear).forEach(control -> Widgets.show(control, image.isPresent()));
        int depth = image.map(MrImage::depth).orElse(1);
        boolean otherDepth = slice.getMaximum() != depth - 1;
        Widgets.offer(slice, depth);
        if (otherDepth) {
            slice.setValue(depth / 2);
        }
        Widgets.offer(frame, image.map(MrImage::frames).orElse(1));
        play.setVisible(frame.getMaximum() > 0);
        clear.setEnabled(!measurements.equals(Measurements.NONE));
    }

    private void tick() {
        if (play.isSelected() && play.isShowing()) {
            frame.setValue((frame.getValue() + 1) % (frame.getMaximum() + 1));
        } else {
            play.setSelected(false);
            clock.stop();
        }
    }

    /** What the controls say, for another thread. A window or a level of NaN is automatic. */
    record Look(ImagePart part, double window, double level, Measurements measurements) {
        /** The automatic window holds every frame, so that a change from one to the next is seen. */
        ImageCharts of(List<ImageFrame> images, @Nullable TruthOverlay truth) {
            Range all = images.stream()
                    .flatMap(each -> IntStream.range(0, each.image().frames())
                            .mapToObj(i -> new ImageFrame("", each.image(), i).range(part)))
                    .reduce(Range::combine)
                    .orElseThrow();
            double half = (Double.isNaN(window) ? all.getLength() : window) / 2;
            double middle = Double.isNaN(level) ? all.getCentralValue() : level;
            return new ImageCharts(part, new Range(middle - half, middle + half), measurements, truth);
        }
    }

    Look look() {
        double width = Widgets.number(window, Double.NaN);
        if (width <= 0) {
            throw new IllegalArgumentException("Window must be above 0");
        }
        return new Look(Widgets.chosen(part), width, Widgets.number(level, Double.NaN), measurements);
    }

    private void showWindow(Drawing drawing) {
        if (drawing instanceof Pictures pictures) {
            shown = pictures.window();
            Widgets.hinted(window, Decimals.rounded(shown.getLength(), 4));
            Widgets.hinted(level, Decimals.rounded(shown.getCentralValue(), 4));
        }
    }

    private void setWindow(String width, String middle) {
        FieldControl.of(window).setText().accept(width);
        FieldControl.of(level).setText().accept(middle);
    }

    private void partChosen() {
        setWindow("", "");
        tab.refresh();
    }

    /** The first profile runs across the middle, so that the figure does not change its shape during a drag. */
    private void toolChosen() {
        tab.view.setTool(Widgets.chosen(tool) == Tool.PAN ? null : this::drag, false);
        tab.view
                .figure()
                .filter(_ -> Widgets.chosen(tool) == Tool.PROFILE && measurements.line() == null)
                .ifPresent(figure -> {
                    double y = Objects.requireNonNull(figure.y()).getRange().getCentralValue();
                    set(new Measurements(
                            measurements.regions(),
                            new Line2D.Double(
                                    figure.x().getLowerBound(), y, figure.x().getUpperBound(), y)));
                });
    }

    private void set(Measurements next) {
        measurements = next;
        tab.refresh();
    }

    private void drag(PlotView.Gesture drag) {
        Line2D line = new Line2D.Double(drag.from(), drag.to());
        if (!drag.isMap()) {
            return;
        }
        if (Widgets.chosen(tool) == Tool.WINDOW) {
            beforeDrag = drag.starts() ? shown : beforeDrag;
            double reach = WINDOW_PIXELS * drag.pixel();
            setWindow(
                    Decimals.rounded(beforeDrag.getLength() * Math.exp((line.getX2() - line.getX1()) / reach), 3),
                    Decimals.rounded(
                            beforeDrag.getCentralValue()
                                    + beforeDrag.getLength() * (line.getY1() - line.getY2()) / reach,
                            3));
        } else if (isMeasured.test(drag.pane()) && Widgets.chosen(tool) == Tool.PROFILE) {
            set(new Measurements(measurements.regions(), line));
        } else if (isMeasured.test(drag.pane())) {
            List<Rectangle2D> regions = new ArrayList<>(measurements.regions());
            if (!regions.isEmpty() && (!drag.starts() || regions.size() == MOST_REGIONS)) {
                regions.removeLast();
            }
            regions.add(line.getBounds2D());
            set(new Measurements(regions, measurements.line()));
        }
    }
}
