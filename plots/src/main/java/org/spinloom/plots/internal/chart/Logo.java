package org.spinloom.plots.internal.chart;

import java.awt.BasicStroke;
import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.geom.Ellipse2D;
import java.awt.geom.Path2D;
import java.awt.geom.RoundRectangle2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.stream.IntStream;

/** The program's icon: a spin on the path of its precession. */
public final class Logo {
    private Logo() {}

    public static List<BufferedImage> icons() {
        return IntStream.of(16, 32, 64, 128, 256).mapToObj(Logo::of).toList();
    }

    public static BufferedImage of(int pixels) {
        BufferedImage icon = new BufferedImage(pixels, pixels, BufferedImage.TYPE_INT_ARGB);
        Graphics2D graphics = icon.createGraphics();
        graphics.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        graphics.scale(pixels / 64.0, pixels / 64.0);
        graphics.setPaint(new Color(0x1f6cb5));
        graphics.fill(new RoundRectangle2D.Double(1, 1, 62, 62, 16, 16));
        Path2D spiral = new Path2D.Double();
        spiral.moveTo(54, 46);
        for (double share = 0; share < 1; share += 0.005) {
            double radius = 22 * (1 - 0.85 * share);
            spiral.lineTo(
                    32 + radius * Math.cos(6 * Math.PI * share),
                    46 - 32 * share + 0.36 * radius * Math.sin(6 * Math.PI * share));
        }
        graphics.setStroke(new BasicStroke(3.5f, BasicStroke.CAP_ROUND, BasicStroke.JOIN_ROUND));
        graphics.setPaint(Color.WHITE);
        graphics.draw(spiral);
        graphics.setPaint(new Color(0xffb000));
        graphics.fill(new Ellipse2D.Double(30, 9, 10, 10));
        return icon;
    }
}
