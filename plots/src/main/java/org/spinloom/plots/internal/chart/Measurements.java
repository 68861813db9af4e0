package org.spinloom.plots.internal.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.Shape;
import java.awt.geom.AffineTransform;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.formats.MrImage;

/** What a user has drawn on a slice, in mm: ellipses within boxes, and perhaps a line for a profile. */
public record Measurements(
        List<Rectangle2D> regions, @Nullable Line2D line) {
    public static final Measurements NONE = new Measurements(List.of(), null);

    private static final int PROFILE_POINTS = 1000;
    private static final Color INK = new Color(0x2fe0a0);

    /** The values of an image within a plane. */
    record Measured(String name, Section section, MrImage.Values values) {}

    private static Ellipse2D ellipse(Rectangle2D box) {
        return new Ellipse2D.Double(box.getX(), box.getY(), box.getWidth(), box.getHeight());
    }

    private static String name(int region) {
        return String.valueOf((char) ('A' + region));
    }

    void paint(Graphics2D graphics, AffineTransform fromMillimetres) {
        graphics.setPaint(INK);
        graphics.setStroke(new BasicStroke(1.5f));
        graphics.setFont(Theme.TITLE);
        for (int i = 0; i < regions.size(); i++) {
            Shape drawn = fromMillimetres.createTransformedShape(ellipse(regions.get(i)));
            graphics.draw(drawn);
            graphics.drawString(name(i), (float) drawn.getBounds2D().getMaxX(), (float)
                    drawn.getBounds2D().getMinY());
        }
        if (line != null) {
            Point2D start = fromMillimetres.transform(line.getP1(), null);
            graphics.draw(fromMillimetres.createTransformedShape(line));
            graphics.fill(new Ellipse2D.Double(start.getX() - 3.5, start.getY() - 3.5, 7, 7));
        }
    }

    /** Returns a line for each region, on the voxels whose centres lie in it. */
    List<String> statistics(List<Measured> images, ImagePart part) {
        return IntStream.range(0, regions.size())
                .mapToObj(region -> name(region) + ": "
                        + images.stream()
                                .map(image -> statistics(
                                        inside(image, ellipse(regions.get(region))), part, images.size() == 1))
                                .collect(Collectors.joining("  |  ")))
                .toList();
    }

    private static double[] inside(Measured image, Ellipse2D region) {
        Section section = image.section;
        double[] all = section.values(image.values);
        int columns = section.across.count();
        return IntStream.range(0, all.length)
                .filter(i ->
                        region.contains(section.across.millimetres(i % columns), section.up.millimetres(i / columns)))
                .mapToDouble(i -> all[i])
                .toArray();
    }

    /** Phases are taken around their circular mean, so that a wrap does no harm. */
    private static String statistics(double[] given, ImagePart part, boolean inFull) {
        if (given.length == 0) {
            return "no voxel";
        }
        double middle = Math.atan2(
                DoubleStream.of(given).map(Math::sin).sum(),
                DoubleStream.of(given).map(Math::cos).sum());
        double[] values = part == ImagePart.PHASE
                ? DoubleStream.of(given)
                        .map(phase -> middle + Math.IEEEremainder(phase - middle, 2 * Math.PI))
                        .toArray()
                : given;
        DoubleSummaryStatistics all = DoubleStream.of(values).summaryStatistics();
        double deviation = Math.sqrt(DoubleStream.of(values)
                        .map(value -> Math.pow(value - all.getAverage(), 2))
                        .sum()
                / Math.max(1, values.length - 1));
        return "mean " + Decimals.rounded(all.getAverage(), 4) + ", SD " + Decimals.rounded(deviation, 3)
                + (inFull
                        ? ", from " + Decimals.rounded(all.getMin(), 4) + " to " + Decimals.rounded(all.getMax(), 4)
                                + ", " + values.length + " voxels"
                        : "");
    }

    /** Returns the voxels' values along the line, without interpolation. */
    Optional<Curves> profile(List<Measured> images, ImagePart part) {
        Line2D along = line;
        if (along == null) {
            return Optional.empty();
        }
        double length = along.getP1().distance(along.getP2());
        List<Trace> traces = images.stream()
                .map(image -> Trace.of(
                        image.name,
                        PROFILE_POINTS + 1,
                        i -> length * i / PROFILE_POINTS,
                        i -> image.section.at(
                                image.values,
                                along.getX1() + (along.getX2() - along.getX1()) * i / PROFILE_POINTS,
                                along.getY1() + (along.getY2() - along.getY1()) * i / PROFILE_POINTS)))
                .toList();
        return Optional.of(
                new Curves("", "Distance from the dot (mm)", List.of(Curves.Panel.of(part.label(), 2, 0, traces))));
    }
}
