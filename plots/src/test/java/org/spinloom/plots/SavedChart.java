package org.spinloom.plots;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.Color;
import java.awt.geom.Point2D;
import java.awt.geom.Rectangle2D;
import java.awt.image.BufferedImage;
import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import javax.xml.parsers.DocumentBuilderFactory;
import org.jfree.chart.ChartRenderingInfo;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.plot.CombinedDomainXYPlot;
import org.jfree.chart.ui.RectangleEdge;
import org.spinloom.plots.internal.chart.Figure;
import org.w3c.dom.Document;
import org.w3c.dom.NodeList;

/** A chart as a reader sees it: the words of its SVG file, and the pixels of its PNG file in the units of its axes. */
final class SavedChart {
    static final String SVG = "http://www.w3.org/2000/svg";

    final BufferedImage png;
    final Document svg;
    final Figure figure;
    private final ChartRenderingInfo layout = new ChartRenderingInfo(null);

    SavedChart(Plot plot, Path folder) throws Exception {
        plot.save(folder.resolve("chart.png"));
        plot.save(folder.resolve("chart.svg"));
        png = ImageIO.read(folder.resolve("chart.png").toFile());
        svg = DocumentBuilderFactory.newDefaultNSInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("chart.svg").toFile());
        // Drawing the chart once more tells where its panels lie.
        figure = plot.figure();
        figure.draw(
                new BufferedImage(1, 1, BufferedImage.TYPE_INT_RGB).createGraphics(), png.getWidth(), png.getHeight());
        figure.chart().createBufferedImage(png.getWidth(), png.getHeight(), layout);
    }

    SavedChart says(String... texts) {
        // A label of two lines is also read as one.
        List<String> lines = words().lines().toList();
        assertThat(Stream.concat(
                        lines.stream(),
                        IntStream.range(1, lines.size()).mapToObj(i -> lines.get(i - 1) + " " + lines.get(i))))
                .contains(texts);
        return this;
    }

    /** Requires the curve of a colour to pass through (x, y), and nowhere else at that x. Panels count from the top. */
    SavedChart hasCurve(int panel, Color colour, double x, double y, double tolerance) {
        DoubleSummaryStatistics seen = curve(panel, colour, x);
        assertThat(seen.getCount()).as("pixels of panel %d at %s", panel, x).isPositive();
        assertThat(List.of(seen.getMin(), seen.getMax()))
                .as("the curve of panel %d at %s", panel, x)
                .allSatisfy(value -> assertThat(value).isBetween(y - tolerance, y + tolerance));
        return this;
    }

    /** Returns the values of y at which a colour is drawn in the column of pixels at x. */
    DoubleSummaryStatistics curve(int panel, Color colour, double x) {
        Rectangle2D area = layout.getPlotInfo().getSubplotInfo(panel).getDataArea();
        ValueAxis y = ((CombinedDomainXYPlot) figure.chart().getPlot())
                .getSubplots()
                .get(panel)
                .getRangeAxis();
        int column = (int) figure.x().valueToJava2D(x, area, RectangleEdge.BOTTOM);
        return IntStream.range((int) area.getMinY(), (int) area.getMaxY())
                .filter(row -> isShadeOf(colour, new Color(png.getRGB(column, row))))
                .mapToDouble(row -> y.java2DToValue(row + 0.5, area, RectangleEdge.LEFT))
                .summaryStatistics();
    }

    /** Smoothing blends a line with the paper, which keeps its hue. */
    private static boolean isShadeOf(Color colour, Color pixel) {
        float[] wanted = Color.RGBtoHSB(colour.getRed(), colour.getGreen(), colour.getBlue(), null);
        float[] seen = Color.RGBtoHSB(pixel.getRed(), pixel.getGreen(), pixel.getBlue(), null);
        return Math.abs(seen[0] - wanted[0]) < 0.02 && seen[1] > 0.3 * wanted[1];
    }

    /** Requires a colour, to within 4 of 255 levels, at a point of a map. */
    SavedChart hasColour(double x, double y, int rgb) {
        Color seen = colourAt(0, x, y);
        assertThat(seen.getRGBColorComponents(null))
                .as("the colour at %s, %s", x, y)
                .containsExactly(new Color(rgb).getRGBColorComponents(null), within(4 / 255f));
        return this;
    }

    /** Returns the colour at a point of one of the maps. */
    Color colourAt(int map, double x, double y) {
        Point2D place = figure.panes().get(map).placeOf(x, y);
        return new Color(png.getRGB((int) place.getX(), (int) place.getY()));
    }

    /** Returns all texts, joined by line breaks. */
    String words() {
        NodeList nodes = svg.getElementsByTagNameNS(SVG, "text");
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> nodes.item(i).getTextContent())
                .collect(Collectors.joining("\n"));
    }
}
