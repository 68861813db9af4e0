package org.spinloom.formats;

import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipException;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.Tissue;
import org.spinloom.sequences.Axis;

/** A volume of labels: NIfTI, FreeSurfer's, or one of BrainWeb's raw files, which have no header and are known by their sizes. */
final class LabelMap {
    static final List<String> RAW_EXTENSIONS = List.of(".rawb", ".raws", ".rawb.gz", ".raws.gz");

    private static final int[] RAW_SIZES = {181, 217, 181};
    private static final int RAW_VOXELS = 181 * 217 * 181;

    /** BrainWeb stretches the 255 steps of a byte over 12 bits. */
    private static final double SHORT_STEP = 4095.0 / 255;

    private final Path file;
    private final Grid grid;
    private final double[] labels;
    private final List<String> warnings;

    /** The scheme that the kind of file implies. */
    final Optional<LabelScheme> usualScheme;

    private LabelMap(Path file, Grid grid, double[] labels, Optional<LabelScheme> usualScheme, List<String> warnings) {
        this.file = file;
        this.grid = grid;
        this.labels = labels;
        this.usualScheme = usualScheme;
        this.warnings = warnings;
    }

    static boolean isNamedAsOne(Path file) {
        return FileExtensions.isAny(file, VolumeFile.EXTENSIONS) || FileExtensions.isAny(file, RAW_EXTENSIONS);
    }

    static LabelMap read(Path file) throws IOException {
        if (FileExtensions.isAny(file, RAW_EXTENSIONS)) {
            return brainWeb(file);
        }
        VolumeFile volumes = VolumeFile.read(file);
        if (volumes.volumes() > 1) {
            throw new FormatException(
                    file.toString(), "has " + volumes.volumes() + " volumes, but a label map has one");
        }
        Optional<LabelScheme> scheme =
                Optional.of(LabelScheme.FREESURFER).filter(_ -> FileExtensions.isAny(file, MghHeader.EXTENSIONS));
        return new LabelMap(file, volumes.grid, volumes.volume(0), scheme, List.of());
    }

    private static LabelMap brainWeb(Path file) throws IOException {
        int width = FileExtensions.isAny(file, List.of(".raws", ".raws.gz")) ? 2 : 1;
        ByteBuffer data;
        try (InputStream in = VolumeFile.unzipped(file)) {
            data = ByteBuffer.wrap(in.readNBytes(8 * width * RAW_VOXELS + 1)).order(ByteOrder.LITTLE_ENDIAN);
        } catch (EOFException | ZipException e) {
            throw new FormatException(file.toString(), "the file is cut off or damaged", e);
        }
        int stride = data.limit() == 8 * width * RAW_VOXELS ? 2 : 1;
        if (stride == 1 && data.limit() != width * RAW_VOXELS) {
            throw new FormatException(
                    file.toString(),
                    "has neither the 181 x 217 x 181 nor the 362 x 434 x 362 voxels of BrainWeb's label volumes");
        }
        double[] labels = IntStream.range(0, RAW_VOXELS)
                .map(voxel -> {
                    int row = voxel / RAW_SIZES[0];
                    int slice = row / RAW_SIZES[1];
                    return stride
                            * (voxel % RAW_SIZES[0]
                                    + stride * RAW_SIZES[0] * (row % RAW_SIZES[1] + stride * RAW_SIZES[1] * slice));
                })
                .mapToDouble(index -> width == 1 ? Byte.toUnsignedInt(data.get(index)) : data.getChar(2 * index))
                .toArray();
        if (width == 2
                && DoubleStream.of(labels).allMatch(value -> Math.abs(Math.IEEEremainder(value, SHORT_STEP)) < 0.9)) {
            Arrays.setAll(labels, voxel -> Math.rint(labels[voxel] / SHORT_STEP));
        }
        return new LabelMap(
                file,
                Grid.centred(RAW_SIZES, new double[] {1e-3, 1e-3, 1e-3}, new double[3]),
                labels,
                Optional.of(stride == 2 ? LabelScheme.BRAINWEB20 : LabelScheme.BRAINWEB),
                stride == 2
                        ? List.of(file + ": every second voxel is taken along each axis, which gives voxels of 1 mm")
                        : List.of());
    }

    /** Returns each label's susceptibility. One that has none is air. */
    SusceptibilityMap susceptibility(Map<Integer, Double> ppm) {
        return new SusceptibilityMap(
                grid,
                DoubleStream.of(labels)
                        .map(label -> ppm.getOrDefault((int) Math.rint(label), SusceptibilityMap.AIR_PPM))
                        .toArray(),
                ppm.getOrDefault(0, SusceptibilityMap.AIR_PPM));
    }

    Phantom filled(LabelScheme scheme, double b0Tesla) throws FormatException {
        return filled(
                SchemeTissues.of(scheme, b0Tesla),
                "the built-in table " + scheme.name().toLowerCase(Locale.ROOT),
                List.of());
    }

    /** Label 0 is empty unless the tissues have it. */
    Phantom filled(Map<Integer, Tissue> tissues, String source, List<String> notes) throws FormatException {
        Tissue empty = Tissue.of(0, 1, 1);
        Tissue[] byVoxel = new Tissue[labels.length];
        for (int voxel = 0; voxel < labels.length; voxel++) {
            double label = Math.rint(labels[voxel]);
            Tissue tissue = Math.abs(labels[voxel] - label) < 0.01
                    ? tissues.getOrDefault((int) label, label == 0 ? empty : null)
                    : null;
            if (tissue == null) {
                throw new FormatException(
                        file.toString(),
                        "the label " + Decimals.plain(labels[voxel]) + " has no tissue in " + source
                                + "; a table given with --tissues can name one for every label");
            }
            byVoxel[voxel] = tissue;
        }
        Map<SpinProperty, IntToDoubleFunction> properties = new EnumMap<>(SpinProperty.class);
        for (SpinProperty property : SpinProperty.values()) {
            properties.put(property, voxel -> byVoxel[voxel].get(property));
        }
        Stream.of(Axis.values()).map(SpinProperty::position).forEach(properties::remove);
        try {
            int[] filled = grid.filled(voxel -> byVoxel[voxel].get(SpinProperty.DENSITY));
            return Grid.joined(List.of(grid.spins(
                            properties, voxel -> byVoxel[voxel].pools(), voxel -> byVoxel[voxel].diffusionTensor())))
                    .withLabels(spin -> (int) Math.rint(labels[filled[spin]]), Map.of())
                    .withWarnings(
                            Stream.concat(warnings.stream(), notes.stream()).toList());
        } catch (IllegalArgumentException e) {
            throw new FormatException(file.toString(), String.valueOf(e.getMessage()), e);
        }
    }
}
