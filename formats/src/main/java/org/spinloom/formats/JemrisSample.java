package org.spinloom.formats;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;

/** JEMRIS's samples: for each voxel M0, three rates in 1/ms, and the off-resonance in rad/s. Lengths are in mm. */
final class JemrisSample {
    private static final int FIELDS = 5;

    private JemrisSample() {}

    static Phantom read(HdfGroup sample) throws FormatException {
        int[] shape = sample.dimensions("data");
        if (shape.length > 4) {
            throw sample.error("data", "has several pools that exchange magnetisation, which is not simulated");
        }
        if (shape.length == 0 || shape[shape.length - 1] != FIELDS) {
            throw sample.error(
                    "data",
                    "should have " + FIELDS + " numbers for each voxel, but has the shape " + Arrays.toString(shape));
        }
        int[] sizes = IntStream.range(0, 3)
                .map(axis -> axis + 2 <= shape.length ? shape[shape.length - 2 - axis] : 1)
                .toArray();
        double[] voxel = metres(sample, "resolution");
        double[] middle = metres(sample, "offset");
        Grid grid = sample.make("resolution", () -> Grid.centred(sizes, voxel, middle));
        double[] data = sample.numbers("data");
        return sample.make(
                "data",
                () -> Grid.joined(List.of(grid.spins(Map.of(
                        SpinProperty.DENSITY, v -> data[FIELDS * v],
                        SpinProperty.T1_SECONDS, v -> 1e-3 / (data[FIELDS * v + 1] + 0.0),
                        SpinProperty.T2_SECONDS, v -> 1e-3 / (data[FIELDS * v + 2] + 0.0),
                        SpinProperty.T2_STAR_SECONDS, v -> 1e-3 / (data[FIELDS * v + 3] + 0.0),
                        SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, v -> data[FIELDS * v + 4])))));
    }

    private static double[] metres(HdfGroup sample, String field) throws FormatException {
        double[] millimetres = sample.numbers(field);
        if (millimetres.length != 3) {
            throw sample.error(field, "should have 3 numbers, but has " + millimetres.length);
        }
        return DoubleStream.of(millimetres).map(mm -> mm / 1e3).toArray();
    }
}
