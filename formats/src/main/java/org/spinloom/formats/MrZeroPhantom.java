package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import java.util.function.IntPredicate;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.openlca.npy.NpyFormatException;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;

/** MRzero's phantoms of voxel maps: a MAT-file with one array, or a NumPy archive. Voxel i of n lies at (i − ⌊n/2⌋) voxels from the isocentre. */
final class MrZeroPhantom {
    static final int MAT_FIELDS = 5;

    // What MRzero takes for the values that its files leave out.
    private static final double[] MAT_METRES = {0.2, 0.2, 0.008};
    private static final double NPZ_METRES = 0.192;
    private static final double T2_PRIME_SECONDS = 0.03;
    private static final double LEAST_DENSITY = 1e-6;

    /** Diffusion is in 10⁻³ mm²/s. */
    private static final double DIFFUSION_UNIT = 1e-9;

    /** The masks of tissues change no signal. */
    private static final String KNOWN = "(PD|T1|T2|T2dash|D|B0|B1)_map|FOV|tissue_.*";

    private final Path file;
    private final int[] sizes;
    private final Grid grid;
    private final List<String> warnings = new ArrayList<>();

    private MrZeroPhantom(Path file, int[] sizes, double[] metres) {
        this.file = file;
        this.sizes = sizes;
        double[] voxel = IntStream.range(0, 3)
                .mapToDouble(axis -> metres[axis] / sizes[axis])
                .toArray();
        double[] middle = IntStream.range(0, 3)
                .mapToDouble(axis -> sizes[axis] % 2 == 0 ? -voxel[axis] / 2 : 0)
                .toArray();
        grid = Grid.centred(sizes, voxel, middle);
    }

    /** Reads x × y, perhaps × z, × (density, T1, T2, B0 in Hz, B1). */
    static MappedPhantom ofMat(Path file, NamedArray array) throws FormatException {
        int[] sizes = {array.size(0), array.size(1), array.sizes().size() > 3 ? array.size(2) : 1};
        MrZeroPhantom reader = new MrZeroPhantom(file, sizes, MAT_METRES);
        reader.warnings.add(file
                + ": assumed, as MRzero does, a size of 200 x 200 x 8 mm, a T2' of 30 ms and a diffusion of 1e-9 m²/s");
        int voxels = reader.grid.voxels();
        IntFunction<IntToDoubleFunction> field = index -> voxel -> array.re().applyAsDouble(index * voxels + voxel);
        IntToDoubleFunction imaginary = voxel -> array.im().applyAsDouble(4 * voxels + voxel);
        return reader.phantom(
                List.of(field.apply(0), field.apply(1), field.apply(2), _ -> T2_PRIME_SECONDS, _ -> 1, field.apply(3)),
                List.of(field.apply(4), imaginary));
    }

    static MappedPhantom ofNpz(Path file) throws IOException {
        try (ZipFile zip = new ZipFile(file.toFile())) {
            NamedArray density = array(file, zip, "PD_map").orElseThrow(() -> missing(file, "PD_map"));
            if (density.sizes().size() < 2 || density.sizes().size() > 3) {
                throw new FormatException(
                        file + ": PD_map", "should have 2 or 3 dimensions, but has the shape " + density.sizes());
            }
            Optional<NamedArray> fov = array(file, zip, "FOV");
            if (fov.isPresent() && fov.get().count() != 3) {
                throw new FormatException(file + ": FOV", "should have 3 numbers");
            }
            MrZeroPhantom reader = new MrZeroPhantom(
                    file,
                    new int[] {density.size(0), density.size(1), density.size(2)},
                    fov.map(NamedArray::values).orElse(new double[] {NPZ_METRES, NPZ_METRES, NPZ_METRES}));
            if (fov.isEmpty()) {
                reader.warnings.add(
                        file + ": it has no FOV, so it is taken to be 192 mm along each axis, as in MRzero");
            }
            return reader.read(zip, density);
        } catch (ZipException | NpyFormatException e) {
            throw new FormatException(
                    file.toString(), "is damaged, or has an array of a type that cannot be read: " + e.getMessage(), e);
        }
    }

    private MappedPhantom read(ZipFile zip, NamedArray density) throws IOException {
        List<String> skipped = zip.stream()
                .map(entry -> entry.getName().replaceFirst("\\.npy$", ""))
                .filter(name -> !name.matches(KNOWN))
                .map(TextTable::quote)
                .toList();
        if (!skipped.isEmpty()) {
            warnings.add(file + ": skipped " + String.join(", ", skipped)
                    + "; only the maps PD, T1, T2, T2dash, D, B0 and B1 are read");
        }
        List<IntToDoubleFunction> fields = List.of(
                real(density),
                map(zip, "T1_map").orElseThrow(() -> missing(file, "T1_map")),
                map(zip, "T2_map").orElseThrow(() -> missing(file, "T2_map")),
                map(zip, "T2dash_map").orElse(_ -> Double.POSITIVE_INFINITY),
                map(zip, "D_map").orElse(_ -> 0),
                map(zip, "B0_map").orElse(_ -> 0));
        List<IntToDoubleFunction> gains = new ArrayList<>();
        NamedArray b1 = array(file, zip, "B1_map").orElse(null);
        if (b1 != null) {
            // Channels, if there are several, come first.
            int channels = b1.sizes().size() == 4 ? b1.size(0) : 1;
            requireShape(b1, b1.sizes().size() == 4 ? 1 : 0);
            for (int channel = 0; channel < channels; channel++) {
                int first = channel;
                gains.add(voxel -> b1.re().applyAsDouble(first + channels * voxel));
                gains.add(voxel -> b1.im().applyAsDouble(first + channels * voxel));
            }
        }
        if (b1 == null || zip.getEntry("B0_map.npy") == null) {
            warnings.add(file
                    + ": a missing B0_map is taken to be 0, and a missing B1_map 1, where MRzero makes up smooth ones");
        }
        return phantom(fields, gains);
    }

    private static FormatException missing(Path file, String name) {
        return new FormatException(file.toString(), "is not a phantom of MRzero: it has no array " + name);
    }

    private Optional<IntToDoubleFunction> map(ZipFile zip, String name) throws IOException {
        Optional<NamedArray> array = array(file, zip, name);
        if (array.isPresent()) {
            requireShape(array.get(), 0);
            return Optional.of(real(array.get()));
        }
        return Optional.empty();
    }

    private IntToDoubleFunction real(NamedArray array) throws FormatException {
        if (IntStream.range(0, array.count())
                .anyMatch(voxel -> Math.abs(array.im().applyAsDouble(voxel)) > 0)) {
            throw new FormatException(
                    file + ": " + array.name(), "is complex, which only B1_map may be; save its magnitude");
        }
        return array.re();
    }

    private void requireShape(NamedArray array, int firstAxis) throws FormatException {
        if (array.sizes().size() > firstAxis + 3
                || IntStream.range(0, 3).anyMatch(axis -> array.size(firstAxis + axis) != sizes[axis])) {
            throw new FormatException(
                    file + ": " + array.name(),
                    "has the shape " + array.sizes() + ", but PD_map has " + Arrays.toString(sizes));
        }
    }

    private static Optional<NamedArray> array(Path file, ZipFile zip, String name) throws IOException {
        ZipEntry entry = zip.getEntry(name + ".npy");
        return entry == null ? Optional.empty() : Optional.of(Npy.read(file, zip, entry, name));
    }

    /** Takes the density, T1, T2, T2', diffusion and B0 of each voxel, and the real and imaginary gain of each channel. */
    private MappedPhantom phantom(List<IntToDoubleFunction> fields, List<IntToDoubleFunction> gains)
            throws FormatException {
        IntToDoubleFunction density = fields.getFirst();
        IntPredicate filled = voxel -> !(density.applyAsDouble(voxel) <= LEAST_DENSITY);
        long negative = IntStream.range(0, grid.voxels())
                .filter(voxel -> density.applyAsDouble(voxel) < -LEAST_DENSITY)
                .count();
        if (negative > 0) {
            warnings.add(file + ": " + negative + " voxels of negative density are left out");
        }
        IntToDoubleFunction t2 = fields.get(2);
        Phantom phantom = Grid.joined(List.of(grid.spins(Map.of(
                SpinProperty.DENSITY, voxel -> filled.test(voxel) ? density.applyAsDouble(voxel) : 0,
                SpinProperty.T1_SECONDS, fields.get(1),
                SpinProperty.T2_SECONDS, t2,
                SpinProperty.T2_STAR_SECONDS,
                        voxel -> 1
                                / (1 / t2.applyAsDouble(voxel)
                                        + 1 / fields.get(3).applyAsDouble(voxel)),
                SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND,
                        voxel -> DIFFUSION_UNIT * fields.get(4).applyAsDouble(voxel),
                SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND,
                        voxel -> 2 * Math.PI * fields.get(5).applyAsDouble(voxel)))));
        double[][] parts = gains.stream()
                .map(part -> IntStream.range(0, grid.voxels())
                        .mapToDouble(voxel -> filled.test(voxel) ? part.applyAsDouble(voxel) : 0)
                        .toArray())
                .toArray(double[][]::new);
        boolean nominal = parts.length == 0
                || (parts.length == 2
                        && IntStream.range(0, grid.voxels())
                                .filter(filled)
                                .allMatch(voxel -> parts[0][voxel] == 1 && parts[1][voxel] == 0));
        return new MappedPhantom(
                phantom.withWarnings(warnings), nominal ? null : GridMaps.ofFile(file, grid, parts, false), null);
    }
}
