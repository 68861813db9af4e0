package org.spinloom.plots.internal.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.geom.AffineTransform;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.util.Map;
import java.util.Optional;
import org.jfree.data.Range;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.SpinProperty;
import org.spinloom.formats.GroundTruth;
import org.spinloom.formats.MrImage;

/** A map of the ground truth, laid over an image of the same grid: tissues as outlines, and a property as a veil of colour. */
public final class TruthOverlay {
    private static final double VEIL = 0.5;
    private static final Color OUTLINE = new Color(0xff4fd8);

    final String name;
    private final MrImage.Values values;
    private final @Nullable Shades shades;
    private final Map<Integer, String> tissues;

    private TruthOverlay(String name, MrImage.Values values, @Nullable Shades shades, Map<Integer, String> tissues) {
        this.name = name;
        this.values = values;
        this.shades = shades;
        this.tissues = tissues;
    }

    /** {@code when} ends the overlay's name. */
    public static TruthOverlay ofTissues(GroundTruth truth, String when) {
        return new TruthOverlay("true tissues" + when, ImagePart.REAL.of(truth.labels(), 0), null, truth.tissues());
    }

    public static TruthOverlay of(GroundTruth truth, SpinProperty property, String when) {
        MrImage map = truth.map(property);
        double unit = PhantomCharts.unit(property);
        Range range = new ImageFrame("", map, 0).range(ImagePart.REAL);
        return new TruthOverlay(
                "truth" + when,
                (i, j, k) -> unit * map.re(i, j, k, 0),
                new Shades(
                        PhantomCharts.label(property),
                        Shades.VIRIDIS,
                        unit * range.getLowerBound(),
                        unit * range.getUpperBound()),
                Map.of());
    }

    Optional<Shades> bar() {
        return Optional.ofNullable(shades);
    }

    void veil(Section section, int[] colours) {
        double[] truth = section.values(values);
        for (int i = 0; i < colours.length && shades != null; i++) {
            colours[i] = truth[i] == 0 ? colours[i] : Canvas.blend(colours[i], shades.argb(truth[i]), VEIL);
        }
    }

    /** Returns the edges between voxels of different tissues, in mm. */
    private Path2D edges(Section section) {
        double[] labels = section.values(values);
        int columns = section.across.count();
        Path2D edges = new Path2D.Double();
        for (int i = 0; i < labels.length; i++) {
            double left = section.across.millimetres(i % columns) - section.across.step() / 2;
            double bottom = section.up.millimetres(i / columns) - section.up.step() / 2;
            if (i % columns > 0 && labels[i] != labels[i - 1]) {
                edges.append(new Line2D.Double(left, bottom, left, bottom + section.up.step()), false);
            }
            if (i >= columns && labels[i] != labels[i - columns]) {
                edges.append(new Line2D.Double(left, bottom, left + section.across.step(), bottom), false);
            }
        }
        return edges;
    }

    void outline(Graphics2D graphics, Section section, AffineTransform fromMillimetres) {
        if (shades == null) {
            graphics.setPaint(OUTLINE);
            graphics.setStroke(new BasicStroke(1));
            graphics.draw(fromMillimetres.createTransformedShape(edges(section)));
        }
    }

    String describe(Section section, double x, double y) {
        double value = section.at(values, x, y);
        String tissue = tissues.getOrDefault((int) value, "");
        return shades != null
                ? "True " + Titles.labelled(shades.label, Decimals.rounded(value, 4))
                : value == 0
                        ? "No tissue"
                        : "Tissue " + (tissue.isEmpty() ? String.valueOf((int) value) : Titles.safe(tissue));
    }
}
