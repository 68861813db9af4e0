package org.spinloom.plots.internal.chart;

import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.awt.image.DataBufferInt;
import org.jfree.chart.axis.ValueAxis;

/** Pixels that cover a part of the plane, with y rising upwards. */
final class Canvas {
    final int width;
    final int height;
    final int[] pixels;
    final BufferedImage image;
    final double left;
    final double top;
    /** Pixels in one unit of the axes, and in one of the graphics. */
    final double scale;

    final double density;

    Canvas(Rectangle2D area, ValueAxis x, ValueAxis y, double density) {
        width = (int) Math.round(area.getWidth() * density);
        height = (int) Math.round(area.getHeight() * density);
        image = new BufferedImage(width, height, BufferedImage.TYPE_INT_ARGB);
        pixels = ((DataBufferInt) image.getRaster().getDataBuffer()).getData();
        left = x.getLowerBound();
        top = y.getUpperBound();
        scale = width / x.getRange().getLength();
        this.density = density;
    }

    /** Fills a box of so many pixels around a point. */
    void box(double x, double y, int wide, int high, int argb) {
        int column = (int) Math.floor((x - left) * scale - (wide - 1) / 2.0);
        int row = (int) Math.floor((top - y) * scale - (high - 1) / 2.0);
        int end = (int) Math.min(width, (long) column + wide);
        for (int r = Math.max(0, row); r < Math.min(height, (long) row + high); r++) {
            for (int c = Math.max(0, column); c < end; c++) {
                pixels[r * width + c] = argb;
            }
        }
    }

    void line(double fromX, double fromY, double toX, double toY, int argb) {
        int thickness = (int) Math.round(density);
        int steps = (int) Math.min(
                2.0 * width, Math.max(Math.abs(toX - fromX), Math.abs(toY - fromY)) * scale / thickness + 1);
        for (int step = 0; step < steps; step++) {
            box(fromX + (toX - fromX) * step / steps, fromY + (toY - fromY) * step / steps, thickness, thickness, argb);
        }
    }

    /** Returns a colour with a share of another. */
    static int blend(int argb, int other, double share) {
        int mixed = 0xff000000;
        for (int shift = 0; shift < 24; shift += 8) {
            mixed |=
                    (int) Math.round((1 - share) * ((argb >> shift) & 255) + share * ((other >> shift) & 255)) << shift;
        }
        return mixed;
    }
}
