package org.spinloom.formats.internal.raw;

import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.spinloom.common.internal.files.OutputFiles;

/** Writes NumPy's array files, whole or not at all. */
public final class NpyWriter {
    /** Puts one row's little-endian values. */
    public interface Rows {
        void put(int row, ByteBuffer out);
    }

    private static final int ALIGNMENT = 64;

    private NpyWriter() {}

    /** {@code type} is a dtype as Python writes it. The rows, of equal size, follow one another in C order. */
    public static void write(Path file, String type, int[] shape, int rows, int rowBytes, Rows content)
            throws IOException {
        String sizes = IntStream.of(shape).mapToObj(size -> size + ",").collect(Collectors.joining(" "));
        String text = "{'descr': " + type + ", 'fortran_order': False, 'shape': (" + sizes + "), }";
        byte[] header = (text + " ".repeat(Math.floorMod(-11 - text.length(), ALIGNMENT)) + "\n")
                .getBytes(StandardCharsets.US_ASCII);
        OutputFiles.write(file, draft -> {
            try (OutputStream out = new BufferedOutputStream(Files.newOutputStream(draft), 1 << 16)) {
                out.write(new byte[] {
                    (byte) 0x93, 'N', 'U', 'M', 'P', 'Y', 1, 0, (byte) header.length, (byte) (header.length >> 8)
                });
                out.write(header);
                ByteBuffer buffer = ByteBuffer.allocate(rowBytes).order(ByteOrder.LITTLE_ENDIAN);
                for (int row = 0; row < rows; row++) {
                    content.put(row, buffer.clear());
                    out.write(buffer.array());
                }
            }
        });
    }
}
