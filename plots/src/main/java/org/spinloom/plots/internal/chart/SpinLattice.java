package org.spinloom.plots.internal.chart;

import java.util.DoubleSummaryStatistics;
import java.util.Random;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.sequences.Axis;

/** How a phantom's spins lie at rest: how far they reach, and how far apart they are. */
final class SpinLattice {
    private static final int SPACING_SAMPLES = 20_000;
    private static final int NEIGHBOUR_SAMPLES = 15;
    /** Spins closer than this, in metres, are at the same place. */
    private static final double SAME = 1e-7;

    final double[][] rest = new double[3][];
    private final DoubleSummaryStatistics[] extents = new DoubleSummaryStatistics[3];
    private final double[] gaps = new double[3];
    private final double pitch;

    SpinLattice(Phantom phantom) {
        for (Axis axis : Axis.values()) {
            int a = axis.index();
            rest[a] = phantom.values(SpinProperty.position(axis));
            extents[a] = DoubleStream.of(rest[a]).summaryStatistics();
            double[] some = new Random(1)
                    .ints(SPACING_SAMPLES, 0, phantom.spins())
                    .mapToDouble(spin -> rest[a][spin])
                    .sorted()
                    .toArray();
            gaps[a] = IntStream.range(1, some.length)
                    .mapToDouble(i -> some[i] - some[i - 1])
                    .filter(gap -> gap > SAME)
                    .min()
                    .orElse(0);
        }
        pitch = new Random(1)
                .ints(NEIGHBOUR_SAMPLES, 0, phantom.spins())
                .mapToDouble(this::toNearest)
                .sorted()
                .toArray()[NEIGHBOUR_SAMPLES / 2];
    }

    private double toNearest(int spin) {
        double least = Double.POSITIVE_INFINITY;
        for (int other = 0; other < rest[0].length; other++) {
            double x = rest[0][other] - rest[0][spin];
            double y = rest[1][other] - rest[1][spin];
            double z = rest[2][other] - rest[2][spin];
            double square = x * x + y * y + z * z;
            least = square > SAME * SAME && square < least ? square : least;
        }
        return Double.isFinite(least) ? Math.sqrt(least) : 0;
    }

    double lowest(int axis) {
        return extents[axis].getMin();
    }

    double length(int axis) {
        return extents[axis].getMax() - extents[axis].getMin();
    }

    /** Returns the spacing on an axis, or 0 if it is flat. */
    double gap(int axis) {
        return gaps[axis] == 0 ? 0 : Math.max(gaps[axis], Math.min(pitch, length(axis)));
    }

    /** Returns whether the spins lie on a grid along the axes. */
    boolean isUpright() {
        return DoubleStream.of(gaps).allMatch(gap -> gap == 0 || gap > 0.99 * pitch);
    }
}
