package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.internal.phantom.HeadAir;
import org.spinloom.motion.Point;

/**
 * The magnetic susceptibility of a body on a grid, in ppm (SI), and the field that it causes. Immutable.
 *
 * {@snippet :
 * Phantom head = SusceptibilityMap.ofBuiltInHead().applyTo(Phantoms.brain2d(), MrScanner.ofTesla(3));
 * }
 */
public final class SusceptibilityMap {
    /** That of air. */
    public static final double AIR_PPM = 0.36;

    /** That of water, which soft tissues are close to. */
    public static final double WATER_PPM = -9.05;

    private static final double HEAD_VOXEL_METRES = 2e-3;

    private final Grid grid;
    private final double[] fieldPpm;
    private final Predicate<Point> hollow;

    SusceptibilityMap(Grid grid, double[] ppm, double outsidePpm) {
        this(grid, ppm, outsidePpm, _ -> false);
    }

    private SusceptibilityMap(Grid grid, double[] ppm, double outsidePpm, Predicate<Point> hollow) {
        if (!DoubleStream.concat(DoubleStream.of(ppm), DoubleStream.of(outsidePpm))
                .allMatch(value -> Math.abs(value) <= 1e4)) {
            throw new IllegalArgumentException("a susceptibility must be a number within 10000 ppm of 0");
        }
        this.grid = grid;
        this.hollow = hollow;
        fieldPpm = DipoleField.of(grid, ppm, outsidePpm);
    }

    /** Samples a function of position on cubes about the isocentre, as far as a corner of their box. Beyond that the susceptibility is {@code outsidePpm}. */
    public static SusceptibilityMap of(
            ToDoubleFunction<Point> ppm, double outsidePpm, double voxelMetres, Point corner) {
        return sampled(ppm, outsidePpm, voxelMetres, corner, _ -> false);
    }

    private static SusceptibilityMap sampled(
            ToDoubleFunction<Point> ppm, double outsidePpm, double voxelMetres, Point corner, Predicate<Point> hollow) {
        int[] sizes = DoubleStream.of(corner.x(), corner.y(), corner.z())
                .mapToInt(half -> (int) (2 * Math.ceil(Math.abs(half) / voxelMetres) + 1))
                .toArray();
        Grid grid = Grid.centred(sizes, new double[] {voxelMetres, voxelMetres, voxelMetres}, new double[3]);
        return new SusceptibilityMap(
                grid,
                IntStream.range(0, grid.voxels())
                        .mapToDouble(voxel -> ppm.applyAsDouble(
                                new Point(grid.metres(0, voxel), grid.metres(1, voxel), grid.metres(2, voxel))))
                        .toArray(),
                outsidePpm,
                hollow);
    }

    /** Returns that of the built-in head, for {@code brain2d} and {@code brain3d}: water, with air around it, in a frontal sinus and behind both ears. */
    public static SusceptibilityMap ofBuiltInHead() {
        return sampled(
                point -> AIR_PPM + (WATER_PPM - AIR_PPM) * HeadAir.shareOfTissue(point, HEAD_VOXEL_METRES),
                AIR_PPM,
                HEAD_VOXEL_METRES,
                new Point(0.095, 0.108, 0.093),
                HeadAir::isInACavity);
    }

    /**
     * Reads a NIfTI volume in ppm. Its first corner tells what lies outside.
     *
     * @throws FormatException if it has several volumes, or a value that is no number
     */
    public static SusceptibilityMap read(Path file) throws IOException {
        VolumeFile volumes = VolumeFile.read(file);
        if (volumes.volumes() > 1) {
            throw new FormatException(
                    file.toString(), "has " + volumes.volumes() + " volumes, but a susceptibility map has one");
        }
        double[] ppm = volumes.volume(0);
        double largest = DoubleStream.of(ppm).map(Math::abs).max().orElseThrow();
        if (largest > 0 && largest < 1e-3) {
            throw new FormatException(
                    file.toString(),
                    "its values are read in ppm, in which water has -9.05, but none exceeds "
                            + Decimals.rounded(largest, 2));
        }
        try {
            return new SusceptibilityMap(volumes.grid, ppm, ppm[0]);
        } catch (IllegalArgumentException e) {
            throw FormatException.of(file, e);
        }
    }

    /** Reads a label map with the column {@code susceptibility (ppm)} of its table of tissues. Label 0 is air unless the table has it, and lies outside too. */
    public static SusceptibilityMap readLabels(Path labelMap, Path tissueTable) throws IOException {
        return LabelMap.read(labelMap).susceptibility(TissueTable.readSusceptibility(tissueTable));
    }

    /** Returns the shift of the field at a point, as a share of the main field. Beyond the grid it holds the edge's value. */
    public double fieldPpmAt(Point point) {
        return grid.interpolate(fieldPpm, grid.place(point.x(), point.y(), point.z()));
    }

    /**
     * Returns a phantom with this field in its off-resonance and its {@link Phantom#fieldGradientHzPerMetre}, so that the field moves with it. The scanner tunes
     * to the phantom's mean, and does not shim. Spins in the cavities of the built-in head are left out.
     */
    public Phantom applyTo(Phantom whole, MrScanner scanner) {
        IntPredicate inCavity = spin -> hollow.test(whole.restPosition(spin));
        Phantom phantom = IntStream.range(0, whole.spins()).anyMatch(inCavity) ? whole.where(inCavity.negate()) : whole;
        double hzPerPpm = 1e-6 * scanner.larmorHz();
        double[][] places = IntStream.range(0, phantom.spins())
                .mapToObj(phantom::restPosition)
                .map(point -> grid.place(point.x(), point.y(), point.z()))
                .toArray(double[][]::new);
        double[] ppm = Stream.of(places)
                .mapToDouble(place -> grid.interpolate(fieldPpm, place))
                .toArray();
        double[] density = phantom.values(SpinProperty.DENSITY);
        double mean = IntStream.range(0, ppm.length)
                        .mapToDouble(spin -> density[spin] * ppm[spin])
                        .sum()
                / Math.max(Double.MIN_NORMAL, DoubleStream.of(density).sum());
        long outside = Stream.of(places).filter(place -> !grid.holds(place)).count();
        SpinProperty offset = SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND;
        return phantom.with(offset, spin -> phantom.get(offset, spin) + 2 * Math.PI * hzPerPpm * (ppm[spin] - mean))
                .withFieldGradientsHzPerMetre(spin -> Optional.of(gradientAt(
                        places[spin],
                        hzPerPpm,
                        phantom.fieldGradientHzPerMetre(spin).orElse(Point.ORIGIN))))
                .withWarnings(Stream.concat(
                                phantom.warnings().stream(),
                                Stream.of(
                                                outside + " of " + ppm.length
                                                        + " spins lie beyond the susceptibility map, and get the field at its edge")
                                        .filter(_ -> outside > 0))
                        .toList());
    }

    /** Adds to a gradient the differences over a voxel to either side, along each index. */
    private Point gradientAt(double[] centre, double hzPerPpm, Point before) {
        double[] rises = new double[3];
        for (int index = 0; index < 3; index++) {
            double[] place = centre.clone();
            place[index]++;
            double above = grid.interpolate(fieldPpm, place);
            place[index] -= 2;
            rises[index] = hzPerPpm * (above - grid.interpolate(fieldPpm, place)) / 2;
        }
        return new Point(
                before.x() + grid.waveNumber(0, rises[0], rises[1], rises[2]),
                before.y() + grid.waveNumber(1, rises[0], rises[1], rises[2]),
                before.z() + grid.waveNumber(2, rises[0], rises[1], rises[2]));
    }

    @Override
    public String toString() {
        return "SusceptibilityMap[" + grid.voxels() + " voxels]";
    }
}
