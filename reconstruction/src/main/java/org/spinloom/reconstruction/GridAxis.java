package org.spinloom.reconstruction;

import java.util.stream.DoubleStream;

/**
 * How the samples of one axis meet an FFT's grid. Samples that lie on a lattice fall on its cells exactly. Others are
 * spread over seven cells of a grid twice as fine, by the exponential of a semicircle, which is good to about 1e-6.
 */
final class GridAxis {
    private static final int WIDTH = 7;
    private static final double BETA = 2.30 * WIDTH;
    private static final int QUADRATURE = 200;

    /** A sample this near to a lattice point, in steps, is on it. Files round their gradients to about six digits. */
    private static final double ON_LATTICE = 2e-3;

    final int pixels;
    final int cells;
    final int width;

    /** For each sample, its first cell and then the weights of its cells. */
    final int[] firstCells;

    final float[] weights;

    /** For each pixel, the complex factor that undoes the spreading or the lattice's offset. */
    final double[] correction;

    /** What turns the weights that even out the sampling into areas of k-space, in units of the image's band. */
    final double areaScale;

    /**
     * @param k each sample's position in cycles per pixel
     * @param lattice the number of a lattice's steps in the image's band, or 0 to spread the samples in any case
     */
    GridAxis(double[] k, int pixels, double lattice) {
        this.pixels = pixels;
        firstCells = new int[k.length];
        correction = new double[2 * pixels];
        int steps = pixels == 1 ? 1 : (int) Math.round(lattice);
        double offset = k.length == 0 || pixels == 1 ? 0 : k[0] * steps - Math.rint(k[0] * steps);
        boolean exact = pixels == 1
                || (steps > 0
                        && steps <= 16 * pixels
                        && DoubleStream.of(k)
                                .allMatch(each -> Math.abs(each * steps - offset - Math.rint(each * steps - offset))
                                        < ON_LATTICE));
        cells = exact ? steps : smooth(Math.max(2 * pixels, 2 * WIDTH));
        width = exact ? 1 : WIDTH;
        weights = new float[k.length * width];
        for (int sample = 0; sample < k.length; sample++) {
            double place = k[sample] * cells;
            int first = (int) (exact ? Math.round(place - offset) : Math.ceil(place - WIDTH / 2.0));
            firstCells[sample] = Math.floorMod(first, cells);
            for (int i = 0; i < width; i++) {
                weights[sample * width + i] = exact ? 1 : (float) kernel(first + i - place);
            }
        }
        for (int pixel = 0; pixel < pixels; pixel++) {
            double frequency = (double) (pixel - (pixels >> 1)) / cells;
            correction[2 * pixel] = exact ? Math.cos(2 * Math.PI * offset * frequency) : 1 / transform(frequency);
            correction[2 * pixel + 1] = exact ? Math.sin(2 * Math.PI * offset * frequency) : 0;
        }
        areaScale = (exact ? 1 : transform(0) * transform(0)) / cells;
    }

    /** Returns the cell of the transformed grid that holds a pixel. */
    int cellOf(int pixel) {
        return Math.floorMod(pixel - pixels / 2, cells);
    }

    private static double kernel(double distance) {
        double z = 2 * distance / WIDTH;
        return Math.exp(BETA * (Math.sqrt(Math.max(0, 1 - z * z)) - 1));
    }

    private static double transform(double frequency) {
        double sum = 0;
        for (int i = 0; i < QUADRATURE; i++) {
            double distance = (i + 0.5) / QUADRATURE * WIDTH / 2;
            sum += kernel(distance) * Math.cos(2 * Math.PI * frequency * distance);
        }
        return sum * WIDTH / QUADRATURE;
    }

    /** Returns the first size from {@code least} on that has no prime factor above 5. */
    private static int smooth(int least) {
        for (int size = least; ; size++) {
            int rest = size;
            for (int prime : new int[] {2, 3, 5}) {
                while (rest % prime == 0) {
                    rest /= prime;
                }
            }
            if (rest == 1) {
                return size;
            }
        }
    }
}
