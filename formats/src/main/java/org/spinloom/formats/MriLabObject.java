package org.spinloom.formats;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.spinloom.core.LineShape;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.formats.ExchangingSpecies.Species;
import org.spinloom.sequences.design.Hardware;

/** MRiLab's virtual objects, in which rows run along y. Species that exchange share a spin, and others have one each. */
final class MriLabObject {
    /** The numeric fields of a struct, each with its first index fastest. */
    interface Fields {
        Optional<double[]> get(String name) throws FormatException;
    }

    /** In an object that does not flag its bound species, one with a shorter T2 is bound. */
    private static final double BOUND_SECONDS = 1e-4;

    private MriLabObject() {}

    static Phantom read(Path file, double b0Tesla, Fields fields) throws FormatException {
        int[] sizes = new int[3];
        double[] voxel = new double[3];
        for (int axis = 0; axis < 3; axis++) {
            sizes[axis] = (int) required(file, fields, "YXZ".charAt(axis) + "Dim", 1)[0];
            voxel[axis] = required(file, fields, "YXZ".charAt(axis) + "DimRes", 1)[0];
        }
        Grid grid = Grid.centred(sizes, voxel, new double[3]).rowsAlongY();
        int species = (int) required(file, fields, "TypeNum", 1)[0];
        long count = (long) species * grid.voxels();
        double[] shifts = required(file, fields, "ChemShift", species);
        double[] density = required(file, fields, "Rho", count);
        double[] t1 = required(file, fields, "T1", count);
        double[] t2 = required(file, fields, "T2", count);
        double[] t2Star = required(file, fields, "T2Star", count);
        List<Map<SpinProperty, IntToDoubleFunction>> properties = IntStream.range(0, species)
                .mapToObj(kind -> {
                    int at = kind * grid.voxels();
                    return Map.<SpinProperty, IntToDoubleFunction>of(
                            SpinProperty.DENSITY, v -> density[at + v],
                            SpinProperty.T1_SECONDS, v -> t1[at + v],
                            SpinProperty.T2_SECONDS, v -> t2[at + v],
                            SpinProperty.T2_STAR_SECONDS, v -> t2Star[at + v],
                            SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, _ -> 2 * Math.PI * shifts[kind] * b0Tesla);
                })
                .toList();
        Optional<double[]> rates = fields.get("K").filter(values -> species > 1 && values.length > 0);
        Phantom phantom = rates.isPresent()
                ? exchanging(file, fields, grid, properties, rates.get())
                : Grid.joined(properties.stream().map(grid::spins).toList());
        List<String> warnings = new ArrayList<>();
        double gyro = fields.get("Gyro")
                .filter(values -> values.length == 1)
                .map(values -> values[0] / (2 * Math.PI))
                .orElse(Hardware.HZ_PER_TESLA);
        if (Math.abs(gyro / Hardware.HZ_PER_TESLA - 1) > 0.01) {
            warnings.add(file + ": Gyro is not the proton's, but the spins are simulated as protons");
        }
        return phantom.withWarnings(warnings);
    }

    /**
     * K has three layouts. The general model, which has TypeFlag, holds a matrix by columns; those for MT and two-pool water hold it by rows; and
     * the one for CEST lists the rates from water and then those to water, with its second species bound.
     */
    private static Phantom exchanging(
            Path file,
            Fields fields,
            Grid grid,
            List<Map<SpinProperty, IntToDoubleFunction>> properties,
            double[] rates)
            throws FormatException {
        int count = properties.size();
        int voxels = grid.voxels();
        boolean isGeneral = fields.get("TypeFlag").isPresent();
        boolean isCest = !isGeneral && rates.length == 2L * (count - 1) * voxels;
        if (!isCest && rates.length != (long) count * count * voxels) {
            throw new FormatException(
                    file + ": VObj.K",
                    "has " + rates.length + " values, but should have " + count * count + " or " + 2 * (count - 1)
                            + " for each of " + voxels + " voxels");
        }
        double[] bound = isGeneral ? required(file, fields, "TypeFlag", count) : new double[count];
        double[] gaussian = fields.get("LineShapeFlag").isPresent()
                ? required(file, fields, "LineShapeFlag", count)
                : new double[count];
        List<Species> species = IntStream.range(0, count)
                .mapToObj(kind -> {
                    Species mobile = new Species(properties.get(kind), Optional.empty());
                    boolean isBound = isGeneral
                            ? bound[kind] != 0
                            : isCest
                                    ? kind == 1
                                    : IntStream.range(0, voxels)
                                            .allMatch(v -> mobile.density(v) == 0
                                                    || mobile.get(SpinProperty.T2_SECONDS, v) < BOUND_SECONDS);
                    return isBound
                            ? new Species(
                                    properties.get(kind),
                                    Optional.of(gaussian[kind] == 0 ? LineShape.SUPER_LORENTZIAN : LineShape.GAUSSIAN))
                            : mobile;
                })
                .toList();
        return ExchangingSpecies.join(grid, species, (voxel, from, to) -> {
            int entry = isGeneral
                    ? from + to * count
                    : !isCest ? from * count + to : from == 0 ? to - 1 : to == 0 ? count - 2 + from : -1;
            return entry < 0 ? 0 : rates[entry * voxels + voxel];
        });
    }

    private static double[] required(Path file, Fields fields, String name, long count) throws FormatException {
        double[] values = fields.get(name)
                .orElseThrow(
                        () -> new FormatException(file + ": VObj." + name, "is missing, or does not hold numbers"));
        if (values.length != count) {
            throw new FormatException(
                    file + ": VObj." + name, "has " + values.length + " values, but should have " + count);
        }
        return values;
    }
}
