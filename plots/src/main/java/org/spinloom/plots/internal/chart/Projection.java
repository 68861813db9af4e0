package org.spinloom.plots.internal.chart;

import java.awt.BasicStroke;
import java.awt.geom.Line2D;
import java.util.Comparator;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jfree.chart.ui.RectangleEdge;
import org.spinloom.formats.internal.raw.Vectors;
import org.spinloom.sequences.Axis;

/** A way to look at k-space: along an axis, or turned. */
public final class Projection {
    final String xLabel;
    final String yLabel;
    private final double[] across;
    private final double[] up;
    private final boolean isTurned;

    private Projection(String xLabel, String yLabel, double[] across, double[] up, boolean isTurned) {
        this.isTurned = isTurned;
        this.xLabel = xLabel;
        this.yLabel = yLabel;
        this.across = across;
        this.up = up;
    }

    public static Projection along(Axis hidden) {
        Axis a = hidden == Axis.X ? Axis.Y : Axis.X;
        Axis b = hidden == Axis.Z ? Axis.Y : Axis.Z;
        return new Projection(
                "k" + SequenceCharts.lower(a) + " (1/m)",
                "k" + SequenceCharts.lower(b) + " (1/m)",
                unit(a),
                unit(b),
                false);
    }

    /** Looks along the axis on which samples spread least. */
    public static Projection flattest(double[][] k) {
        return along(Stream.of(Axis.Z, Axis.Y, Axis.X)
                .min(Comparator.comparingLong(axis -> Math.round(reach(k[axis.index()]))))
                .orElseThrow());
    }

    /** Looks from the side, with kz upright, after a turn about kz and a tilt towards the top. */
    public static Projection turned(double turnRadians, double tiltRadians) {
        double cos = Math.cos(turnRadians);
        double sin = Math.sin(turnRadians);
        return new Projection(
                "k across (1/m)",
                "k up (1/m)",
                new double[] {cos, -sin, 0},
                new double[] {sin * Math.sin(tiltRadians), cos * Math.sin(tiltRadians), Math.cos(tiltRadians)},
                true);
    }

    static double reach(double[] values) {
        return DoubleStream.of(values).map(Math::abs).max().orElse(0);
    }

    private static double[] unit(Axis axis) {
        double[] vector = new double[3];
        vector[axis.index()] = 1;
        return vector;
    }

    double x(double[][] k, int i) {
        return across[0] * k[0][i] + across[1] * k[1][i] + across[2] * k[2][i];
    }

    double y(double[][] k, int i) {
        return up[0] * k[0][i] + up[1] * k[1][i] + up[2] * k[2][i];
    }

    /** Returns half the side of a square that holds all samples. A turned one keeps its size as it turns. */
    double half(double[][] k) {
        double[] reach = Stream.of(k).mapToDouble(Projection::reach).toArray();
        return 1.05
                * Math.max(
                        1,
                        isTurned
                                ? Vectors.length(reach)
                                : Math.max(Vectors.dot(reach, across), Vectors.dot(reach, up)));
    }

    /** Draws the three axes of a turned view. */
    Curves.Decoration axes(double length) {
        return !isTurned
                ? Curves.Decoration.NONE
                : theme -> (graphics, area, x, y, _) -> {
                    graphics.setPaint(theme.ink());
                    graphics.setFont(Theme.TITLE);
                    graphics.setStroke(new BasicStroke(1.2f));
                    for (Axis axis : Axis.values()) {
                        double right = x.valueToJava2D(length * across[axis.index()], area, RectangleEdge.BOTTOM);
                        double top = y.valueToJava2D(length * up[axis.index()], area, RectangleEdge.LEFT);
                        graphics.draw(new Line2D.Double(
                                x.valueToJava2D(0, area, RectangleEdge.BOTTOM),
                                y.valueToJava2D(0, area, RectangleEdge.LEFT),
                                right,
                                top));
                        graphics.drawString("k" + SequenceCharts.lower(axis), (float) right + 3, (float) top);
                    }
                };
    }
}
