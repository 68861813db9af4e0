package org.spinloom.formats;

import java.math.BigInteger;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.jtransforms.fft.FloatFFT_3D;

/** The field that a susceptibility causes in a main field along z: its convolution with the dipole, which is 1/3 − kz²/k² in k-space. */
final class DipoleField {
    private DipoleField() {}

    /** Returns the field in ppm at each voxel. The volume is padded to twice its size with what lies outside, so that its copies are far away. */
    static double[] of(Grid grid, double[] ppm, double outsidePpm) {
        int nx = padded(grid.size(0));
        int ny = padded(grid.size(1));
        int nz = padded(grid.size(2));
        double bytes = 8.0 * nx * ny * nz;
        if (bytes > Math.min(8e9, 0.6 * (double) Runtime.getRuntime().maxMemory())) {
            throw new IllegalArgumentException("the field of this susceptibility map needs " + (long) (bytes / 1e6)
                    + " MB, which is too much of what Java may use (-Xmx); use larger voxels");
        }
        IntUnaryOperator place = voxel -> 2
                * (voxel % grid.size(0)
                        + nx * (voxel / grid.size(0) % grid.size(1) + ny * (voxel / grid.size(0) / grid.size(1))));
        float[] values = new float[2 * nx * ny * nz];
        IntStream.range(0, ppm.length)
                .forEach(voxel -> values[place.applyAsInt(voxel)] = (float) (ppm[voxel] - outsidePpm));
        FloatFFT_3D transform = new FloatFFT_3D(nz, ny, nx);
        transform.complexForward(values);
        for (int at = 0; at < values.length / 2; at++) {
            int[] index = {at % nx, at / nx % ny, at / nx / ny};
            float dipole = at == 0
                    ? 0
                    : layerWeight(grid, index)
                            * dipole(grid, cycles(index[0], nx), cycles(index[1], ny), cycles(index[2], nz));
            values[2 * at] *= dipole;
            values[2 * at + 1] *= dipole;
        }
        transform.complexInverse(values, true);
        return IntStream.range(0, ppm.length)
                .mapToDouble(voxel -> values[place.applyAsInt(voxel)])
                .toArray();
    }

    private static float dipole(Grid grid, double i, double j, double k) {
        double x = grid.waveNumber(0, i, j, k);
        double y = grid.waveNumber(1, i, j, k);
        double z = grid.waveNumber(2, i, j, k);
        return (float) (1.0 / 3 - z * z / (x * x + y * y + z * z));
    }

    /** A single layer stands for a body that goes on for ever, so its padding is a copy of it: that doubles what is constant across it, and cancels the rest. */
    private static int layerWeight(Grid grid, int[] index) {
        int weight = 1;
        for (int axis = 0; axis < 3; axis++) {
            weight *= grid.size(axis) > 1 ? 1 : index[axis] == 0 ? 2 : 0;
        }
        return weight;
    }

    private static double cycles(int index, int count) {
        return (double) (2 * index > count ? index - count : index) / count;
    }

    /** Returns a size with no prime factor above 5. */
    private static int padded(int size) {
        return IntStream.iterate(2 * size, count -> count + 1)
                .filter(count -> BigInteger.valueOf(30)
                                .pow(31)
                                .mod(BigInteger.valueOf(count))
                                .signum()
                        == 0)
                .findFirst()
                .orElseThrow();
    }
}
