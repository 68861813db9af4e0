package org.spinloom.formats;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;

/** Writes small volumes of 2 mm voxels along x, in the formats that people have. */
final class TestVolumes {
    private TestVolumes() {}

    /** Writes little-endian NIfTI-2 with unsigned 64-bit labels. Its sform starts at x = 10 mm. */
    static Path nifti2(Path file, long... labels) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(544 + 8 * labels.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(0, 540)
                .put(4, new byte[] {'n', '+', '2'})
                .putShort(12, (short) 1280)
                .putLong(16, 1)
                .putLong(24, labels.length)
                .putLong(168, 544)
                .putInt(348, 1)
                .putDouble(400, 2)
                .putDouble(424, 10)
                .putDouble(440, 2)
                .putDouble(480, 2);
        bytes.position(544).asLongBuffer().put(labels);
        return Files.write(file, bytes.array());
    }

    /** Writes FreeSurfer's format with the first axis to the left, and its middle at x = 10 mm. */
    static Path mgz(Path file, int... labels) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(284 + 4 * labels.length);
        IntStream.of(1, labels.length, 1, 1, 1, 1, 0).forEach(bytes::putInt);
        bytes.putShort((short) 1);
        IntStream.of(2, 2, 2, -1, 0, 0, 0, 0, -1, 0, 1, 0, 10, 0, 0).forEach(bytes::putFloat);
        bytes.position(284).asIntBuffer().put(labels);
        return gzipped(file, bytes.array());
    }

    /** Writes one voxel of 2 mm at the origin, with several volumes. Its first axis runs along x, or against it. */
    static Path voxelOf(Path file, double xMillimetres, double... volumes) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(544 + 8 * volumes.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .putInt(0, 540)
                .put(4, new byte[] {'n', '+', '2'})
                .putShort(12, (short) 64)
                .putLong(16, 4)
                .putLong(24, 1)
                .putLong(32, 1)
                .putLong(40, 1)
                .putLong(48, volumes.length)
                .putLong(168, 544)
                .putInt(348, 1)
                .putDouble(400, xMillimetres)
                .putDouble(440, 2)
                .putDouble(480, 2);
        bytes.position(544).asDoubleBuffer().put(volumes);
        return Files.write(file, bytes.array());
    }

    static Path gzipped(Path file, byte[] bytes) throws IOException {
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file))) {
            out.write(bytes);
        }
        return file;
    }
}
