package org.spinloom.plots.internal.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jfree.data.Range;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.formats.MrImage;
import org.spinloom.plots.internal.chart.Measurements.Measured;

/**
 * Maps of images: a slice, three planes, or several side by side.
 *
 * @param window the values that are black and white
 * @param truth is on the grid of the one image that is shown
 */
public record ImageCharts(
        ImagePart part,
        Range window,
        Measurements measurements,
        @Nullable TruthOverlay truth) {
    private static final Color CROSSHAIR = new Color(0x56b4e9);

    /** Returns a slice with nothing added, in a window that holds all of its frame. */
    public static Pictures plain(ImageFrame image, int slice, ImagePart part) {
        return new ImageCharts(part, image.range(part), Measurements.NONE, null).slice(image, slice);
    }

    private Shades shades() {
        return new Shades(
                part.label(),
                part == ImagePart.PHASE ? Shades.CYCLIC : Shades.GREY,
                window.getLowerBound(),
                window.getLength() == 0 ? window.getLowerBound() + 1 : window.getUpperBound());
    }

    private Measured measured(ImageFrame image, int normal, int index) {
        return new Measured(
                image.caption(part), new Section(image.image(), normal, index), part.of(image.image(), image.frame()));
    }

    private String titled(String text, ImageFrame image, int slice) {
        return text
                + (image.image().depth() > 1 ? ", slice " + slice : "")
                + (truth == null ? "" : ", with the " + truth.name);
    }

    private Pictures figure(String title, List<Picture> maps, List<Measured> images) {
        return new Pictures(
                title, maps, measurements.profile(images, part).orElse(null), measurements.statistics(images, part));
    }

    public Pictures slice(ImageFrame image, int slice) {
        Measured shown = measured(image, 2, slice);
        return figure(
                titled(shown.name(), image, slice),
                List.of(map("", shown, shades(), measurements::paint)),
                List.of(shown));
    }

    /** Shows the planes through a voxel, across the image's axes 2, 1 and 0. Measurements lie in the first. */
    public Pictures planes(ImageFrame image, int[] voxel) {
        Shades shades = shades();
        List<Measured> planes = IntStream.of(2, 1, 0)
                .mapToObj(normal -> measured(image, normal, voxel[normal]))
                .toList();
        List<Picture> maps = planes.stream()
                .map(plane -> {
                    Section section = plane.section();
                    return map(place(section), plane, shades, (graphics, fromMillimetres) -> {
                        crosshair(graphics, section, voxel, fromMillimetres);
                        if (section.normal.axis() == 2) {
                            measurements.paint(graphics, fromMillimetres);
                        }
                    });
                })
                .toList();
        return figure(titled(image.caption(part), image, voxel[2]), maps, planes.subList(0, 1));
    }

    private static String place(Section section) {
        return Titles.labelled(
                section.normal.label(),
                "= " + Decimals.rounded(Math.rint(100 * section.normal.millimetres(section.index)) / 100 + 0.0, 5));
    }

    /** Returns the voxel at a point in one of the {@link #planes} through another. */
    public static int[] voxelAt(MrImage image, int[] voxel, int plane, Point2D point) {
        return new Section(image, 2 - plane, voxel[2 - plane])
                .voxelAt(point.getX(), point.getY())
                .orElse(voxel);
    }

    private static void crosshair(Graphics2D graphics, Section section, int[] voxel, AffineTransform fromMillimetres) {
        double x = section.across.millimetres(voxel[section.across.axis()]);
        double y = section.up.millimetres(voxel[section.up.axis()]);
        Rectangle2D bounds = section.bounds();
        graphics.setPaint(Theme.faint(CROSSHAIR, 0.6));
        graphics.setStroke(new BasicStroke(1));
        graphics.draw(
                fromMillimetres.createTransformedShape(new Line2D.Double(x, bounds.getMinY(), x, bounds.getMaxY())));
        graphics.draw(
                fromMillimetres.createTransformedShape(new Line2D.Double(bounds.getMinX(), y, bounds.getMaxX(), y)));
    }

    /** Shows images in one window, each at its slice nearest to one of the first. Two on the same grid also get the second minus the first. */
    public Pictures sideBySide(List<ImageFrame> images, int slice) {
        Shades shades = shades();
        double height = Section.Ruler.of(images.getFirst().image(), 2).millimetres(slice);
        List<Measured> shown = new ArrayList<>();
        for (ImageFrame image : images) {
            Section.Ruler depth = Section.Ruler.of(image.image(), 2);
            shown.add(measured(
                    image, 2, Math.clamp(Math.round((height - depth.first()) / depth.step()), 0, depth.count() - 1)));
        }
        boolean inOnePlane =
                shown.stream().map(each -> place(each.section())).distinct().count() == 1;
        List<Picture> maps = new ArrayList<>(shown.stream()
                .map(each -> map(
                        (inOnePlane ? "" : place(each.section()) + ", ") + each.name(),
                        each,
                        shades,
                        measurements::paint))
                .toList());
        boolean subtracts = images.size() == 2 && images.getFirst().sharesGrid(images.getLast());
        if (subtracts) {
            Measured difference = difference(shown.getFirst(), shown.getLast());
            double most = DoubleStream.of(difference.section().values(difference.values()))
                    .map(Math::abs)
                    .filter(Double::isFinite)
                    .max()
                    .orElse(0);
            shown.add(difference);
            maps.add(map(
                    difference.name(),
                    difference,
                    new Shades("Difference (" + part.unit + ")", Shades.DIVERGING, -most, most),
                    measurements::paint));
        }
        return figure(
                !inOnePlane
                        ? "Images of different planes"
                        : titled(
                                subtracts ? "Two images and their difference" : "Images side by side",
                                images.getFirst(),
                                slice),
                maps,
                shown);
    }

    private Measured difference(Measured first, Measured second) {
        return new Measured("Second − first", first.section(), (i, j, k) -> {
            double plain = second.values().at(i, j, k) - first.values().at(i, j, k);
            return part == ImagePart.PHASE ? Math.IEEEremainder(plain, 2 * Math.PI) : plain;
        });
    }

    /** {@code marks} is given what turns millimetres into the graphics' units. */
    private Picture map(String caption, Measured image, Shades shades, BiConsumer<Graphics2D, AffineTransform> marks) {
        Section section = image.section();
        double[] values = section.values(image.values());
        Optional<TruthOverlay> overlay = Optional.ofNullable(truth);
        return new Picture(
                caption,
                section.across.label(),
                section.up.label(),
                section.bounds(),
                Stream.concat(Stream.of(shades), overlay.flatMap(TruthOverlay::bar).stream())
                        .toList(),
                (canvas, current) -> {
                    int[] colours =
                            DoubleStream.of(values).mapToInt(current::argb).toArray();
                    overlay.ifPresent(each -> each.veil(section, colours));
                    section.paint(canvas, colours);
                },
                _ -> (graphics, area, x, y, _) -> {
                    double scale = area.getWidth() / x.getRange().getLength();
                    AffineTransform fromMillimetres = new AffineTransform(
                            scale,
                            0,
                            0,
                            -scale,
                            area.getX() - scale * x.getLowerBound(),
                            area.getY() + scale * y.getUpperBound());
                    overlay.ifPresent(each -> each.outline(graphics, section, fromMillimetres));
                    marks.accept(graphics, fromMillimetres);
                },
                (x, y) -> section.voxelAt(x, y)
                        .map(voxel ->
                                Titles.labelled(shades.label, Decimals.rounded(section.at(image.values(), x, y), 4))
                                        + "    Voxel "
                                        + voxel[0] + ", " + voxel[1] + ", " + voxel[2]
                                        + overlay.map(each -> "\n" + each.describe(section, x, y))
                                                .orElse(""))
                        .orElse(""));
    }
}
