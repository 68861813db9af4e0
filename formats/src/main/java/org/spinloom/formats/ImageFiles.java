package org.spinloom.formats;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.common.internal.files.OutputFiles;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.FieldMap;
import org.spinloom.formats.internal.raw.ExportedMat;
import org.spinloom.formats.internal.raw.NpyWriter;
import org.spinloom.formats.internal.raw.TimedSignal;
import org.spinloom.formats.internal.raw.Vectors;

/** Writes images, each file whole or not at all, and reads images and maps. */
public final class ImageFiles {
    private static final List<String> EXTENSIONS = List.of(".png", ".npy", ".nii", ".nii.gz", ".mat", ".cfl");
    private static final double MOST_PIXELS = 4e8;

    private ImageFiles() {}

    /** Throws now if {@link #write} would refuse a file. Call it before long work. */
    public static void requireWritable(Path file) throws IOException {
        FileExtensions.among(file, EXTENSIONS);
        OutputFiles.requireWritable(file);
    }

    /**
     * Writes an image in the format of the file's extension.
     *
     * <ul>
     *   <li>{@code .png}: the magnitude from 0 to its maximum, with the first axis to the right and the second up. Slices and frames are tiled.
     *   <li>{@code .npy}: complex64, indexed [frame][k][j][i], without those leading axes that have the size 1.
     *   <li>{@code .nii} and {@code .nii.gz}: the magnitude in float32, with the voxels' sizes and positions.
     *   <li>{@code .mat}: {@code image}, complex single and indexed (i, j, k, frame); {@code affine}; {@code frames}; and {@code format_version}.
     *   <li>{@code .cfl}: BART's array, with a {@code .hdr} beside it. Frames lie along its dimension 10.
     * </ul>
     */
    public static void write(MrImage image, Path file) throws IOException {
        switch (FileExtensions.among(file, EXTENSIONS)) {
            case ".png" -> writePng(image, file);
            case ".npy" -> writeNpy(image, file);
            case ".mat" -> ImageArrays.writeMat(image, file);
            case ".cfl" -> ImageArrays.writeCfl(image, file);
            default -> NiftiWriter.write(image, file);
        }
    }

    /** Returns whether {@link #read} is meant for a file. */
    public static boolean recognises(Path file) throws IOException {
        return FileExtensions.isAny(file, List.of(".nii", ".nii.gz", ".png"))
                || (FileExtensions.isAny(file, List.of(".npy")) && !TimedSignal.recognises(file))
                || ExportedMat.has(file, "image");
    }

    /**
     * Reads a NIfTI file, or a {@code .mat}, {@code .npy} or {@code .png} as {@link #write} gives it. The last two hold no sizes, so their
     * voxels get 1 mm, with a warning.
     */
    public static MrImage read(Path file) throws IOException {
        return switch (FileExtensions.among(file, List.of(".nii", ".nii.gz", ".mat", ".npy", ".png"))) {
            case ".mat" -> StoredImages.readMat(file);
            case ".npy" -> StoredImages.readNpy(file);
            case ".png" -> StoredImages.readPng(file);
            default -> StoredImages.readNifti(file);
        };
    }

    /** Reads a NIfTI file with one real or complex volume for each coil. The maps are interpolated, and hold their edge values outside. */
    public static CoilMaps readCoilMaps(Path file) throws IOException {
        VolumeFile nifti = VolumeFile.read(file);
        double[][] parts = new double[2 * nifti.volumes()][];
        for (int coil = 0; coil < nifti.volumes(); coil++) {
            parts[2 * coil] = nifti.volume(coil, 0);
            parts[2 * coil + 1] = nifti.volume(coil, 1);
        }
        return GridMaps.ofFile(file, nifti.grid, parts, true);
    }

    /** Reads a NIfTI file with one real volume, in Hz. The map is interpolated, and holds its edge values outside. */
    public static FieldMap readB0Map(Path file) throws IOException {
        VolumeFile nifti = VolumeFile.read(file);
        double[] hz = nifti.volume(0);
        if (nifti.volumes() > 1 || !DoubleStream.of(hz).allMatch(Double::isFinite)) {
            throw new FormatException(file.toString(), "a B0 map must have one volume, of finite numbers");
        }
        return GridMaps.ofFile(file, nifti.grid, new double[][] {hz}, true);
    }

    private static void writeNpy(MrImage image, Path file) throws IOException {
        int[] shape = IntStream.concat(
                        IntStream.of(image.frames(), image.depth()).filter(size -> size > 1),
                        IntStream.of(image.height(), image.width()))
                .toArray();
        int rows = image.depth() * image.height();
        NpyWriter.write(
                file,
                "'<c8'",
                shape,
                image.frames() * rows,
                8 * image.width(),
                (row, out) -> out.asFloatBuffer()
                        .put(
                                image.volume().frames.get(row / rows),
                                2 * image.width() * (row % rows),
                                2 * image.width()));
    }

    private static void writePng(MrImage image, Path file) throws IOException {
        double pixel = Math.min(image.spacingMetres(0), image.spacingMetres(1));
        int width = (int) Math.round(image.width() * image.spacingMetres(0) / pixel);
        int height = (int) Math.round(image.height() * image.spacingMetres(1) / pixel);
        int tiles = image.depth() * image.frames();
        int columns = image.depth() > 1 && image.frames() > 1 ? image.depth() : (int) Math.ceil(Math.sqrt(tiles));
        if ((double) width * height * (tiles + columns) > MOST_PIXELS) {
            throw new IOException(file + ": the picture would be too large; use .nii.gz or .npy");
        }
        double brightest = Double.MIN_NORMAL;
        for (float[] frame : image.volume().frames) {
            for (int i = 0; i < frame.length; i += 2) {
                brightest =
                        Double.isFinite(frame[i]) ? Math.max(brightest, Math.hypot(frame[i], frame[i + 1])) : brightest;
            }
        }
        BufferedImage picture =
                new BufferedImage(columns * width, Math.ceilDiv(tiles, columns) * height, BufferedImage.TYPE_BYTE_GRAY);
        boolean[] rising = {isRising(image, 0), isRising(image, 1)};
        for (int tile = 0; tile < tiles; tile++) {
            for (int row = 0; row < height; row++) {
                for (int column = 0; column < width; column++) {
                    int i = (int) ((rising[0] ? column + 0.5 : width - column - 0.5) * image.width() / width);
                    int j = (int) ((rising[1] ? height - row - 0.5 : row + 0.5) * image.height() / height);
                    picture.getRaster()
                            .setSample(
                                    tile % columns * width + column,
                                    tile / columns * height + row,
                                    0,
                                    Math.clamp(
                                            Math.round(255
                                                    * image.magnitude(i, j, tile % image.depth(), tile / image.depth())
                                                    / brightest),
                                            0,
                                            255));
                }
            }
        }
        OutputFiles.write(file, draft -> {
            try (OutputStream out = Files.newOutputStream(draft)) {
                ImageIO.write(picture, "png", out);
            }
        });
    }

    private static boolean isRising(MrImage image, int axis) {
        double[] step = image.volume().step(axis);
        return step[Vectors.mainAxis(step)] > 0;
    }
}
