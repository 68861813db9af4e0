package org.spinloom.formats;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.CoilMaps;

/** Joins the B1 maps of a NIfTI phantom's tissues into those of one coil array, which has a single value at each place. */
final class TissueMaps {
    private record Part(IntToDoubleFunction density, List<IntToDoubleFunction> channels) {}

    private final String key;
    private final List<Part> parts = new ArrayList<>();

    TissueMaps(String key) {
        this.key = key;
    }

    /** Takes the real and the imaginary part of each of a tissue's channels, in turn. */
    void add(double[] density, List<IntToDoubleFunction> channels) {
        parts.add(new Part(voxel -> density[voxel], channels));
    }

    /** Returns the mean of the tissues' maps in each voxel, weighted by density, or null if that is 1 in one channel. */
    @Nullable
    CoilMaps merged(Path file, Grid grid, Set<String> warnings) throws FormatException {
        int count = parts.stream().mapToInt(part -> part.channels.size()).max().orElse(2);
        if (parts.stream().anyMatch(part -> part.channels.size() != count && part.channels.size() != 2)) {
            throw new FormatException(file.toString(), "its tissues have different numbers of channels in " + key);
        }
        if (count == 2 && parts.stream().allMatch(part -> isNominal(part, grid))) {
            return null;
        }
        if (parts.stream().anyMatch(part -> part.channels.size() != count)) {
            warnings.add(file + ": a tissue with one " + key + " map has it shared evenly among the " + count / 2
                    + " channels of the others");
        }
        double[][] means = new double[count][grid.voxels()];
        boolean differ = false;
        for (int index = 0; index < count; index++) {
            for (int voxel = 0; voxel < grid.voxels(); voxel++) {
                double total = 0;
                for (Part part : parts) {
                    double density = part.density.applyAsDouble(voxel);
                    if (density > 0) {
                        double value =
                                part.channels.get(index % part.channels.size()).applyAsDouble(voxel)
                                        * part.channels.size()
                                        / count;
                        differ |= total > 0 && Math.abs(value - means[index][voxel]) > 1e-4;
                        total += density;
                        means[index][voxel] += (value - means[index][voxel]) * density / total;
                    }
                }
            }
        }
        if (differ) {
            warnings.add(file + ": tissues that share a voxel differ in " + key
                    + ", so their mean is taken, weighted by density");
        }
        return GridMaps.ofFile(file, grid, means, false);
    }

    private static boolean isNominal(Part part, Grid grid) {
        return IntStream.range(0, grid.voxels())
                .allMatch(voxel -> part.channels.get(0).applyAsDouble(voxel) == 1
                        && part.channels.get(1).applyAsDouble(voxel) == 0);
    }
}
