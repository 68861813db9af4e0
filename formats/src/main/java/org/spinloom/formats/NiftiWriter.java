package org.spinloom.formats;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.zip.Deflater;
import java.util.zip.GZIPOutputStream;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.common.internal.files.OutputFiles;

/** Writes images as NIfTI-1, placed by an sform and a qform in millimetres. */
final class NiftiWriter {
    private static final int DATA_AT = 352;
    private static final short VECTOR_INTENT = 1007;

    /** The low bits of an image's floats hardly ever repeat, so a search for repeats takes much time and saves little. */
    private static final class QuickGzip extends GZIPOutputStream {
        QuickGzip(OutputStream out) throws IOException {
            super(out, 1 << 16);
            def.setStrategy(Deflater.HUFFMAN_ONLY);
        }
    }

    private NiftiWriter() {}

    /** Gives one of the floats of a voxel in a volume. */
    private interface Values {
        double at(int volume, int voxel, int part);
    }

    /** Writes an image's magnitude. */
    static void write(MrImage image, Path file) throws IOException {
        write(
                image,
                image.frames(),
                1,
                1,
                (frame, voxel, _) -> {
                    double re = image.volume().frames.get(frame)[2 * voxel];
                    double im = image.volume().frames.get(frame)[2 * voxel + 1];
                    return Math.sqrt(re * re + im * im);
                },
                file);
    }

    /** Writes the real part of each image's first frame, times a scale. */
    static void writeReal(List<MrImage> images, double scale, Path file) throws IOException {
        write(
                images.getFirst(),
                images.size(),
                1,
                1,
                (volume, voxel, _) -> scale * images.get(volume).volume().frames.getFirst()[2 * voxel],
                file);
    }

    static void writeComplex(MrImage image, Path file) throws IOException {
        write(
                image,
                image.frames(),
                1,
                2,
                (frame, voxel, part) -> image.volume().frames.get(frame)[2 * voxel + part],
                file);
    }

    /** Writes one image for each time, whose three frames are a vector's components. */
    static void writeVectors(List<MrImage> times, double scale, Path file) throws IOException {
        write(
                times.getFirst(),
                times.size(),
                3,
                1,
                (volume, voxel, _) ->
                        scale * times.get(volume % times.size()).volume().frames.get(volume / times.size())[2 * voxel],
                file);
    }

    /** The fourth axis has the frames and the fifth the components. A voxel has two parts if it is complex. */
    private static void write(MrImage image, int frames, int components, int parts, Values values, Path file)
            throws IOException {
        int[] sizes = {
            components > 1 ? 5 : frames > 1 ? 4 : 3,
            image.width(),
            image.height(),
            image.depth(),
            frames,
            components,
            1,
            1
        };
        if (IntStream.of(sizes).anyMatch(size -> size > Short.MAX_VALUE)) {
            throw new IOException(file + ": NIfTI-1 holds at most 32767 voxels or frames along an axis; use .npy");
        }
        ByteBuffer header =
                ByteBuffer.allocate(DATA_AT).order(ByteOrder.LITTLE_ENDIAN).putInt(0, NiftiHeader.VERSION_1_BYTES);
        for (int i = 0; i < 8; i++) {
            header.putShort(40 + 2 * i, (short) sizes[i])
                    .putFloat(76 + 4 * i, i >= 1 && i <= 3 ? (float) (1e3 * image.spacingMetres(i - 1)) : 1);
        }
        // Float32 or a pair of them, with no scaling, in millimetres, and in the scanner's coordinates.
        header.putShort(68, components > 1 ? VECTOR_INTENT : 0)
                .putShort(70, (short) (16 * parts))
                .putShort(72, (short) (32 * parts))
                .putFloat(108, DATA_AT)
                .putFloat(112, 1)
                .put(123, (byte) 2)
                .putShort(254, (short) 1);
        for (int i = 0; i < 12; i++) {
            header.putFloat(280 + 4 * i, (float) (1e3 * image.volume().affine[i]));
        }
        putQform(header, image);
        header.put(148, "Spinloom".getBytes(StandardCharsets.US_ASCII))
                .put(344, "n+1".getBytes(StandardCharsets.US_ASCII));
        OutputFiles.write(file, draft -> {
            try (OutputStream plain = new BufferedOutputStream(Files.newOutputStream(draft));
                    OutputStream out = FileExtensions.isAny(file, List.of(".gz")) ? new QuickGzip(plain) : plain) {
                out.write(header.array());
                int pixels = image.width() * image.height();
                ByteBuffer slice = ByteBuffer.allocate(4 * parts * pixels).order(ByteOrder.LITTLE_ENDIAN);
                for (int plane = 0; plane < components * frames * image.depth(); plane++) {
                    slice.clear();
                    for (int i = 0; i < parts * pixels; i++) {
                        slice.putFloat((float) values.at(
                                plane / image.depth(), plane % image.depth() * pixels + i / parts, i % parts));
                    }
                    out.write(slice.array());
                }
            }
        });
    }

    /** Gives the same placing as a rotation, which is possible since an image's axes are at right angles. */
    private static void putQform(ByteBuffer header, MrImage image) {
        DMatrixRMaj rotation = new DMatrixRMaj(3, 3);
        for (int i = 0; i < 9; i++) {
            rotation.set(i / 3, i % 3, image.volume().affine[4 * (i / 3) + i % 3] / image.spacingMetres(i % 3));
        }
        float handedness = CommonOps_DDRM.det(rotation) < 0 ? -1 : 1;
        CommonOps_DDRM.scaleCol(handedness, rotation, 2);
        // Entry (i, j) is 4·q[i]·q[j] for the quaternion q. The row of the largest part gives all four most exactly.
        double[] r = rotation.data;
        double[][] products = {
            {1 + r[0] + r[4] + r[8], r[7] - r[5], r[2] - r[6], r[3] - r[1]},
            {r[7] - r[5], 1 + r[0] - r[4] - r[8], r[1] + r[3], r[2] + r[6]},
            {r[2] - r[6], r[1] + r[3], 1 - r[0] + r[4] - r[8], r[5] + r[7]},
            {r[3] - r[1], r[2] + r[6], r[5] + r[7], 1 - r[0] - r[4] + r[8]}
        };
        int largest = IntStream.range(0, 4)
                .boxed()
                .max(Comparator.comparingDouble(i -> products[i][i]))
                .orElseThrow();
        double scale = (products[largest][0] < 0 ? -0.5 : 0.5) / Math.sqrt(products[largest][largest]);
        header.putFloat(76, handedness).putShort(252, (short) 1);
        for (int axis = 0; axis < 3; axis++) {
            header.putFloat(256 + 4 * axis, (float) (scale * products[largest][1 + axis]))
                    .putFloat(268 + 4 * axis, (float) (1e3 * image.volume().affine[4 * axis + 3]));
        }
    }
}
