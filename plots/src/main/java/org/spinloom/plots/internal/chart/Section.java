package org.spinloom.plots.internal.chart;

import java.awt.geom.Rectangle2D;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.internal.raw.Vectors;

/** A plane of an image's voxels, with its axes in millimetres. */
final class Section {
    /** One of an image's axes, pointing the way of the scanner's nearest axis. */
    record Ruler(int axis, String label, double first, double step, int count) {
        static Ruler of(MrImage image, int axis) {
            double[] affine = image.affine();
            double[] step = {affine[axis], affine[4 + axis], affine[8 + axis]};
            int main = Vectors.mainAxis(step);
            double signed = Math.copySign(Vectors.length(step), step[main]);
            return new Ruler(
                    axis,
                    "xyz".charAt(main) + (step[main] / signed > 0.9999 ? "" : "′") + " (mm)",
                    1e3 * Vectors.dot(new double[] {affine[3], affine[7], affine[11]}, step) / signed,
                    1e3 * signed,
                    List.of(image.width(), image.height(), image.depth()).get(axis));
        }

        double millimetres(int index) {
            return first + index * step;
        }

        double lowest() {
            return Math.min(first - step / 2, first + (count - 0.5) * step);
        }

        /** Returns the voxel at a position, or −1. */
        int index(double millimetres) {
            long index = Math.round((millimetres - first) / step);
            return index >= 0 && index < count ? (int) index : -1;
        }
    }

    final Ruler across;
    final Ruler up;
    final Ruler normal;
    final int index;

    /** {@code normal} is the image's axis 0, 1 or 2, on which the plane has an index. */
    Section(MrImage image, int normal, int index) {
        across = Ruler.of(image, normal == 0 ? 1 : 0);
        up = Ruler.of(image, normal == 2 ? 1 : 2);
        this.normal = Ruler.of(image, normal);
        this.index = index;
        if (index < 0 || index >= this.normal.count) {
            throw new IllegalArgumentException(
                    "there is no slice " + index + "; the last is " + (this.normal.count - 1));
        }
    }

    Rectangle2D bounds() {
        return new Rectangle2D.Double(
                across.lowest(), up.lowest(), Math.abs(across.step) * across.count, Math.abs(up.step) * up.count);
    }

    /** Returns the image's three indices for two within the plane. */
    int[] voxel(int column, int row) {
        int[] voxel = new int[3];
        voxel[across.axis] = column;
        voxel[up.axis] = row;
        voxel[normal.axis] = index;
        return voxel;
    }

    Optional<int[]> voxelAt(double x, double y) {
        return Math.min(across.index(x), up.index(y)) < 0
                ? Optional.empty()
                : Optional.of(voxel(across.index(x), up.index(y)));
    }

    /** Returns the value at a point, or NaN outside. */
    double at(MrImage.Values values, double x, double y) {
        return voxelAt(x, y)
                .map(voxel -> values.at(voxel[0], voxel[1], voxel[2]))
                .orElse(Double.NaN);
    }

    /** Returns the plane's values, the first axis fastest. */
    double[] values(MrImage.Values values) {
        return IntStream.range(0, across.count * up.count)
                .mapToDouble(i -> {
                    int[] voxel = voxel(i % across.count, i / across.count);
                    return values.at(voxel[0], voxel[1], voxel[2]);
                })
                .toArray();
    }

    /** Gives each of a canvas's pixels the colour of its voxel, which are in the order of {@link #values}. */
    void paint(Canvas canvas, int[] colours) {
        int[] columns = IntStream.range(0, canvas.width)
                .map(c -> across.index(canvas.left + (c + 0.5) / canvas.scale))
                .toArray();
        for (int row = 0; row < canvas.height; row++) {
            int j = up.index(canvas.top - (row + 0.5) / canvas.scale);
            for (int c = 0; c < canvas.width && j >= 0; c++) {
                canvas.pixels[row * canvas.width + c] = columns[c] < 0 ? 0 : colours[j * across.count + columns[c]];
            }
        }
    }
}
