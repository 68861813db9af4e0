package org.spinloom.formats;

import java.awt.image.BufferedImage;
import java.awt.image.IndexColorModel;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.spinloom.formats.internal.raw.ExportedMat;
import org.spinloom.formats.internal.raw.Volume;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.Char;
import us.hebi.matlab.mat.types.Matrix;

/** Reads images back from the formats that {@link ImageFiles} writes. */
final class StoredImages {
    private static final double[] MILLIMETRE_VOXELS = {1e-3, 0, 0, 0, 0, 1e-3, 0, 0, 0, 0, 1e-3, 0};
    private static final String NO_SIZES = "the file holds no sizes of voxels, so they are taken as 1 mm";

    private StoredImages() {}

    static MrImage readNifti(Path file) throws IOException {
        VolumeFile nifti = VolumeFile.read(file);
        List<float[]> frames = new ArrayList<>();
        for (int frame = 0; frame < nifti.volumes(); frame++) {
            double[] re = nifti.volume(frame, 0);
            double[] im = nifti.volume(frame, 1);
            frames.add(frame(re.length, voxel -> re[voxel], voxel -> im[voxel]));
        }
        return image(file, nifti.grid.sizes(), nifti.grid.affine(), frames, numbered(frames.size()), List.of());
    }

    static MrImage readMat(Path file) throws IOException {
        List<Array> arrays = ExportedMat.read(file, "image", "affine", "frames");
        if (!(arrays.get(0) instanceof Matrix values
                && arrays.get(1) instanceof Matrix affine
                && arrays.get(2) instanceof Cell names
                && affine.getNumElements() == 12
                && values.getNumElements() > 0)) {
            throw new FormatException(file.toString(), "image and affine must be matrices, and frames a cell array");
        }
        NamedArray array = MatPhantoms.array("image", values);
        int[] sizes = IntStream.range(0, 3).map(array::size).toArray();
        List<float[]> frames = frames(array, sizes, index -> index);
        return image(
                file,
                sizes,
                IntStream.range(0, 12)
                        .mapToDouble(i -> affine.getDouble(i / 4, i % 4))
                        .toArray(),
                frames,
                names.getNumElements() == frames.size()
                        ? IntStream.range(0, frames.size())
                                .mapToObj(i -> names.<Array>get(i) instanceof Char name && name.getNumElements() > 0
                                        ? name.getString()
                                        : "")
                                .toList()
                        : numbered(frames.size()),
                List.of());
    }

    static MrImage readNpy(Path file) throws IOException {
        NamedArray array;
        try {
            array = Npy.read(file, Files.readAllBytes(file), "image");
        } catch (RuntimeException e) {
            throw new FormatException(file.toString(), "is no array of plain numbers, or is damaged", e);
        }
        int axes = array.sizes().size();
        if (axes < 2 || axes > 4 || array.count() == 0) {
            throw new FormatException(
                    file.toString(), "an image has two to four axes, but this array has the shape " + array.sizes());
        }
        int[] sizes = IntStream.range(0, 3)
                .map(axis -> axis < axes ? array.size(axes - 1 - axis) : 1)
                .toArray();
        int[] reversed =
                array.sizes().reversed().stream().mapToInt(size -> size).toArray();
        List<float[]> frames = frames(array, sizes, index -> Npy.lastAxisFastest(index, reversed));
        return image(
                file,
                sizes,
                MILLIMETRE_VOXELS,
                frames,
                numbered(frames.size()),
                List.of(NO_SIZES + (axes == 3 ? ", and its first axis as slices" : "")));
    }

    static MrImage readPng(Path file) throws IOException {
        BufferedImage picture = ImageIO.read(new ByteArrayInputStream(Files.readAllBytes(file)));
        if (picture == null
                || picture.getRaster().getNumBands() > 1
                || picture.getColorModel() instanceof IndexColorModel) {
            throw new FormatException(file.toString(), "is no grey picture");
        }
        int width = picture.getWidth();
        int height = picture.getHeight();
        return image(
                file,
                new int[] {width, height, 1},
                MILLIMETRE_VOXELS,
                List.of(frame(
                        width * height,
                        voxel -> picture.getRaster().getSample(voxel % width, height - 1 - voxel / width, 0),
                        _ -> 0)),
                numbered(1),
                List.of(NO_SIZES + ", and its values are shades of grey"));
    }

    /** {@code place} gives the array's index from the image's. */
    private static List<float[]> frames(NamedArray array, int[] sizes, IntUnaryOperator place) {
        int voxels = sizes[0] * sizes[1] * sizes[2];
        return IntStream.range(0, array.count() / voxels)
                .mapToObj(frame -> frame(
                        voxels,
                        voxel -> array.re().applyAsDouble(place.applyAsInt(frame * voxels + voxel)),
                        voxel -> array.im().applyAsDouble(place.applyAsInt(frame * voxels + voxel))))
                .toList();
    }

    private static float[] frame(int voxels, IntToDoubleFunction re, IntToDoubleFunction im) {
        float[] frame = new float[2 * voxels];
        for (int voxel = 0; voxel < voxels; voxel++) {
            frame[2 * voxel] = (float) re.applyAsDouble(voxel);
            frame[2 * voxel + 1] = (float) im.applyAsDouble(voxel);
        }
        return frame;
    }

    private static List<String> numbered(int frames) {
        return IntStream.range(0, frames)
                .mapToObj(frame -> frames == 1 ? "" : "frame " + frame)
                .toList();
    }

    private static MrImage image(
            Path file, int[] sizes, double[] affine, List<float[]> frames, List<String> names, List<String> warnings) {
        return new MrImage(new Volume(sizes, affine, frames, names, "read from " + file.getFileName(), warnings));
    }
}
