package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.DiffusionTensor;
import org.spinloom.core.Phantom;
import org.spinloom.formats.internal.raw.Vectors;
import org.spinloom.motion.Point;

/** Diffusion tensors in a NIfTI file of six volumes, as tools for diffusion imaging fit them. Immutable. */
public final class TensorMap {
    /** The tool that wrote a file, which sets the order of its volumes and the axes of its tensors. All have mm²/s. */
    public enum Layout {
        /** xx, xy, xz, yy, yz, zz along the image's axes, of which the first is reversed in an image that is stored right-handed. */
        FSL(0, 3, 5, 1, 2, 4),
        /** xx, xy, yy, xz, yz, zz along the image's axes. */
        DIPY(0, 2, 5, 1, 3, 4),
        /** xx, yy, zz, xy, xz, yz along the scanner's axes. */
        MRTRIX(0, 1, 2, 3, 4, 5);

        @SuppressWarnings("ImmutableEnumChecker") // The list is immutable.
        private final List<Integer> volumes;

        Layout(Integer... volumes) {
            this.volumes = List.of(volumes);
        }
    }

    private static final double SQUARE_MILLIMETRE = 1e-6;

    /** In mm²/s. Free water has 0.003. */
    private static final double LIKELY = 0.1;

    private final Path file;
    private final Grid grid;
    private final double[][] entries = new double[6][];

    /** The scanner's axes, each along those of the tensors. */
    private final List<Point> axes;

    private TensorMap(Path file, Layout layout) throws IOException {
        this.file = file;
        VolumeFile volumes = VolumeFile.read(file);
        if (volumes.volumes() != entries.length) {
            throw new FormatException(
                    file.toString(), "has " + volumes.volumes() + " volumes, but a map of tensors has 6");
        }
        grid = volumes.grid;
        for (int i = 0; i < entries.length; i++) {
            entries[i] = volumes.volume(layout.volumes.get(i));
        }
        double mean =
                DoubleStream.of(entries[0]).filter(value -> value > 0).average().orElse(0);
        if (mean > LIKELY || mean < LIKELY * 1e-5) {
            throw new FormatException(
                    file.toString(),
                    "its tensors are read in mm2/s, in which tissue has about 0.001, but they have about "
                            + Decimals.rounded(mean, 2));
        }
        double[][] steps = IntStream.range(0, 3)
                .mapToObj(grid::step)
                .map(step -> Vectors.direction(new double[] {step.x(), step.y(), step.z()}))
                .toArray(double[][]::new);
        double first = layout == Layout.FSL && Vectors.dot(Vectors.cross(steps[0], steps[1]), steps[2]) > 0 ? -1 : 1;
        axes = IntStream.range(0, 3)
                .mapToObj(axis -> layout == Layout.MRTRIX
                        ? new Point(axis == 0 ? 1 : 0, axis == 1 ? 1 : 0, axis == 2 ? 1 : 0)
                        : new Point(first * steps[0][axis], steps[1][axis], steps[2][axis]))
                .toList();
    }

    /**
     * Reads a file.
     *
     * @throws FormatException unless it has six volumes in mm²/s
     */
    public static TensorMap read(Path file, Layout layout) throws IOException {
        return new TensorMap(file, layout);
    }

    /** Returns a phantom whose spins have the tensors of the voxels that they lie in. Where there is none, or a fit has a negative eigenvalue, they keep their own diffusion. */
    public Phantom applyTo(Phantom phantom) {
        List<Optional<DiffusionTensor>> found = IntStream.range(0, phantom.spins())
                .mapToObj(spin -> at(phantom, spin))
                .toList();
        long without = found.stream().filter(Optional::isEmpty).count();
        return phantom.withDiffusionTensors(spin -> found.get(spin).or(() -> phantom.diffusionTensor(spin)))
                .withWarnings(Stream.concat(
                                phantom.warnings().stream(),
                                Stream.of(file + ": has no tensor, or one with a negative eigenvalue, at " + without
                                                + " of " + phantom.spins() + " spins, which keep their own diffusion")
                                        .filter(_ -> without > 0))
                        .toList());
    }

    private Optional<DiffusionTensor> at(Phantom phantom, int spin) {
        Point point = phantom.restPosition(spin);
        double[] place = grid.place(point.x(), point.y(), point.z());
        double[] nearest = DoubleStream.of(place).map(Math::rint).toArray();
        double[] d = Stream.of(entries)
                .mapToDouble(values -> SQUARE_MILLIMETRE * grid.interpolate(values, nearest))
                .toArray();
        try {
            return Optional.of(new DiffusionTensor(d[0], d[1], d[2], d[3], d[4], d[5])
                            .inAxes(axes.get(0), axes.get(1), axes.get(2)))
                    .filter(tensor -> grid.holds(place) && tensor.mean() > 0);
        } catch (IllegalArgumentException _) {
            return Optional.empty();
        }
    }

    @Override
    public String toString() {
        return "TensorMap[" + file + "]";
    }
}
