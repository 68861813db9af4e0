package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Path;
import org.spinloom.formats.internal.raw.ExportedMat;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Cell;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.MatlabType;
import us.hebi.matlab.mat.types.Matrix;

/** Writes a complex image as an array of MATLAB or of BART. Both have the first index fastest, as an image does. */
final class ImageArrays {
    private static final int MAT_VERSION = 1;

    /** A variable of a MAT-file of version 5 holds under 2 GB. */
    private static final long MAT_VOXELS = 250_000_000;

    private ImageArrays() {}

    static void writeMat(MrImage image, Path file) throws IOException {
        int voxels = image.width() * image.height() * image.depth();
        if ((long) voxels * image.frames() > MAT_VOXELS) {
            throw new IOException(file + ": a .mat file holds at most " + MAT_VOXELS + " voxels; use .npy");
        }
        Matrix values = Mat5.newComplex(
                new int[] {image.width(), image.height(), image.depth(), image.frames()}, MatlabType.Single);
        Cell names = Mat5.newCell(image.frames(), 1);
        for (int frame = 0; frame < image.frames(); frame++) {
            float[] parts = image.volume().frames.get(frame);
            for (int voxel = 0; voxel < voxels; voxel++) {
                values.setFloat(frame * voxels + voxel, parts[2 * voxel]);
                values.setImaginaryFloat(frame * voxels + voxel, parts[2 * voxel + 1]);
            }
            names.set(frame, Mat5.newString(image.frameName(frame)));
        }
        Matrix affine = Mat5.newMatrix(3, 4);
        for (int i = 0; i < 12; i++) {
            affine.setDouble(i / 4, i % 4, image.volume().affine[i]);
        }
        try (MatFile mat = Mat5.newMatFile()
                .addArray("image", values)
                .addArray("affine", affine)
                .addArray("frames", names)
                .addArray("format_version", Mat5.newScalar(MAT_VERSION))) {
            ExportedMat.write(mat, file);
        }
    }

    static void writeCfl(MrImage image, Path file) throws IOException {
        int[] sizes = Cfl.sizes(image.width(), image.height(), image.depth());
        sizes[Cfl.TIME] = image.frames();
        Cfl array = new Cfl(file, sizes);
        for (int frame = 0; frame < image.frames(); frame++) {
            float[] parts = image.volume().frames.get(frame);
            System.arraycopy(parts, 0, array.values, frame * parts.length, parts.length);
        }
        array.write(file);
    }
}
