package org.spinloom.formats;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;

/** JEMRIS's samples: for each voxel M0, three rates in 1/ms, and the off-resonance in rad/s. Lengths are in mm. With several pools, these have an axis before the last. */
final class JemrisSample {
    private static final int FIELDS = 5;

    private JemrisSample() {}

    static Phantom read(HdfGroup root) throws FormatException {
        HdfGroup sample = root.group("sample");
        int[] shape = sample.dimensions("data");
        if (shape.length == 0 || shape.length > 5 || shape[shape.length - 1] != FIELDS) {
            throw sample.error(
                    "data",
                    "should have " + FIELDS + " numbers for each voxel, but has the shape " + Arrays.toString(shape));
        }
        int pools = shape.length == 5 ? shape[3] : 1;
        int axes = Math.min(3, shape.length - 1);
        int[] sizes = IntStream.range(0, 3)
                .map(axis -> axis < axes ? shape[axes - 1 - axis] : 1)
                .toArray();
        double[] voxel = metres(sample, "resolution");
        double[] middle = metres(sample, "offset");
        Grid grid = sample.make("resolution", () -> Grid.centred(sizes, voxel, middle));
        double[] data = sample.numbers("data");
        List<ExchangingSpecies.Species> species = IntStream.range(0, pools)
                .mapToObj(pool -> new ExchangingSpecies.Species(
                        Map.of(
                                SpinProperty.DENSITY, v -> data[FIELDS * (pools * v + pool)],
                                SpinProperty.T1_SECONDS, v -> 1e-3 / (data[FIELDS * (pools * v + pool) + 1] + 0.0),
                                SpinProperty.T2_SECONDS, v -> 1e-3 / (data[FIELDS * (pools * v + pool) + 2] + 0.0),
                                SpinProperty.T2_STAR_SECONDS, v -> 1e-3 / (data[FIELDS * (pools * v + pool) + 3] + 0.0),
                                SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND,
                                        v -> data[FIELDS * (pools * v + pool) + 4]),
                        Optional.empty()))
                .toList();
        if (pools < 2) {
            return sample.make(
                    "data",
                    () -> Grid.joined(species.stream()
                            .map(only -> grid.spins(only.properties()))
                            .toList()));
        }
        ExchangingSpecies.Rates rates = rates(root, species);
        boolean hasOffsets = IntStream.range(0, data.length / FIELDS).anyMatch(entry -> data[FIELDS * entry + 4] != 0);
        return sample.make("data", () -> ExchangingSpecies.join(grid, species, rates))
                .withWarnings(
                        hasOffsets
                                ? List.of(
                                        sample.place("data")
                                                + ": offsets are read in rad/s, as for one pool; JEMRIS's solver for several pools takes them as rad/ms")
                                : List.of());
    }

    /** The matrix's upper triangle holds the rates to later pools, in 1/ms. Those back follow from each voxel's M0. */
    private static ExchangingSpecies.Rates rates(HdfGroup root, List<ExchangingSpecies.Species> species)
            throws FormatException {
        int pools = species.size();
        double[] matrix = root.numbers("exchange");
        if (matrix.length != pools * pools) {
            throw root.error("exchange", "should have " + pools + " x " + pools + " rates, but has " + matrix.length);
        }
        boolean upperIsEmpty =
                IntStream.range(0, matrix.length).noneMatch(i -> i / pools < i % pools && matrix[i] != 0);
        if (upperIsEmpty && IntStream.range(0, matrix.length).anyMatch(i -> i / pools > i % pools && matrix[i] != 0)) {
            throw root.error(
                    "exchange", "has rates only below its diagonal, where JEMRIS does not read them; transpose it");
        }
        return (voxel, from, to) -> from < to
                ? 1e3 * matrix[from * pools + to]
                : 1e3
                        * matrix[to * pools + from]
                        * species.get(to).density(voxel)
                        / species.get(from).density(voxel);
    }

    private static double[] metres(HdfGroup sample, String field) throws FormatException {
        double[] millimetres = sample.numbers(field);
        if (millimetres.length != 3) {
            throw sample.error(field, "should have 3 numbers, but has " + millimetres.length);
        }
        return DoubleStream.of(millimetres).map(mm -> mm / 1e3).toArray();
    }
}
