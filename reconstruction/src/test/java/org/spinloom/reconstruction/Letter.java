package org.spinloom.reconstruction;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.Tissue;
import org.spinloom.formats.MrImage;
import org.spinloom.motion.Point;

/** An F off the centre, which no flip or turn leaves as it is, and the figures that tell where an image has it. */
final class Letter {
    private static final String[] ROWS = {"#....", "#....", "###..", "#....", "#####"};
    private static final int SPINS_A_CELL = 32;

    private Letter() {}

    /** Returns the letter, a little under half as wide as a field of view. */
    static Phantom in(double fov, double t1, double t2) {
        int[][] labels = new int[5 * SPINS_A_CELL][5 * SPINS_A_CELL];
        for (int y = 0; y < labels.length; y++) {
            for (int x = 0; x < labels.length; x++) {
                labels[y][x] = ROWS[y / SPINS_A_CELL].charAt(x / SPINS_A_CELL) == '#' ? 1 : 0;
            }
        }
        double voxel = 0.09 * fov / SPINS_A_CELL;
        return Phantoms.fromLabels(new int[][][] {labels}, voxel, voxel, voxel, Map.of(1, Tissue.of(1, t1, t2)))
                .shifted(0.1 * fov, -0.06 * fov, 0);
    }

    /** Returns the mean x and y, their standard deviations, and their correlation, over points of x, y and a weight. */
    private static double[] moments(List<double[]> points) {
        ToDoubleFunction<ToDoubleFunction<double[]>> mean =
                f -> points.stream().mapToDouble(p -> p[2] * f.applyAsDouble(p)).sum()
                        / points.stream().mapToDouble(p -> p[2]).sum();
        double x = mean.applyAsDouble(p -> p[0]);
        double y = mean.applyAsDouble(p -> p[1]);
        double width = Math.sqrt(mean.applyAsDouble(p -> (p[0] - x) * (p[0] - x)));
        double height = Math.sqrt(mean.applyAsDouble(p -> (p[1] - y) * (p[1] - y)));
        return new double[] {x, y, width, height, mean.applyAsDouble(p -> (p[0] - x) * (p[1] - y)) / width / height};
    }

    /** Returns the voxels above a share of the brightest in the first frame, as x, y, the magnitude and z. */
    static List<double[]> bright(MrImage image, double share) {
        List<double[]> points = IntStream.range(0, image.width() * image.height() * image.depth())
                .mapToObj(v -> {
                    int[] at = {
                        v % image.width(), v / image.width() % image.height(), v / image.width() / image.height()
                    };
                    Point point = image.position(at[0], at[1], at[2]);
                    return new double[] {point.x(), point.y(), image.magnitude(at[0], at[1], at[2], 0), point.z()};
                })
                .toList();
        double brightest = points.stream().mapToDouble(p -> p[2]).max().orElseThrow();
        return points.stream().filter(p -> p[2] > share * brightest).toList();
    }

    /** Checks the place to a quarter of a pixel, the size to 4%, and the lean. */
    static void assertShown(MrImage image, Phantom phantom) {
        double[] seen = moments(bright(image, 0.25));
        double[] expected = moments(IntStream.range(0, phantom.spins())
                .mapToObj(spin -> new double[] {
                    phantom.get(SpinProperty.X_METRES, spin), phantom.get(SpinProperty.Y_METRES, spin), 1
                })
                .toList());
        for (int axis = 0; axis < 2; axis++) {
            assertThat(seen[axis])
                    .as("centre on axis %d", axis)
                    .isCloseTo(expected[axis], within(0.25 * image.spacingMetres(axis)));
            assertThat(seen[2 + axis]).as("size on axis %d", axis).isCloseTo(expected[2 + axis], withinPercentage(4));
        }
        assertThat(seen[4]).as("lean").isCloseTo(expected[4], within(0.05));
    }
}
