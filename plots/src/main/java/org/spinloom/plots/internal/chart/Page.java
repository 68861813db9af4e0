package org.spinloom.plots.internal.chart;

import java.awt.Graphics2D;
import org.spinloom.common.internal.numbers.Decimals;

/**
 * The size of a figure in a file.
 *
 * @param scale the dots in one unit of the layout, in which text is 12 high
 */
public record Page(int widthDots, int heightDots, double dotsPerInch, double scale) {
    private static final double MILLIMETRES_AN_INCH = 25.4;
    static final double SCREEN_DOTS_PER_INCH = 96;
    /** A journal's column, on which text has 7 points. */
    static final double COLUMN_MILLIMETRES = 85;

    /** Returns a page for a screen. Text grows on one that is larger than usual. */
    public static Page ofPixels(int width, int height) {
        if (width < 200 || height < 150 || (long) width * height > 100_000_000) {
            throw new IllegalArgumentException(
                    "a picture must be at least 200 x 150, and at most 100 million pixels, but is " + width + " x "
                            + height);
        }
        return new Page(width, height, SCREEN_DOTS_PER_INCH, Math.max(1, Math.min(width / 1100.0, height / 700.0)));
    }

    /** Returns a page for print. Text grows with the cube root of its width, so that a wider figure also has more room. */
    public static Page ofMillimetres(double width, double height, double dotsPerInch) {
        if (!(width >= 30 && height >= 20 && Math.max(width, height) <= 2000)) {
            throw new IllegalArgumentException("a figure must be from 30 x 20 to 2000 x 2000 mm, but is "
                    + Decimals.rounded(width, 4) + " x " + Decimals.rounded(height, 4));
        }
        double dotsEach = dotsPerInch / MILLIMETRES_AN_INCH;
        if (!(dotsPerInch >= 50 && width * height * dotsEach * dotsEach <= 1e8)) {
            throw new IllegalArgumentException(
                    "the resolution must be at least 50 dpi, and give at most 100 million pixels, but is "
                            + Decimals.rounded(dotsPerInch, 4));
        }
        double textPoints = 7 * Math.cbrt(width / COLUMN_MILLIMETRES);
        return new Page(
                (int) Math.round(width * dotsEach),
                (int) Math.round(height * dotsEach),
                dotsPerInch,
                textPoints / 12 * dotsPerInch / 72);
    }

    double millimetres(int dots) {
        return dots / dotsPerInch * MILLIMETRES_AN_INCH;
    }

    void draw(Figure figure, Graphics2D inDots) {
        inDots.scale(scale, scale);
        figure.draw(inDots, widthDots / scale, heightDots / scale);
    }
}
