package org.spinloom.formats;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.charset.StandardCharsets;
import java.nio.file.Path;
import java.util.function.IntUnaryOperator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import org.openlca.npy.NpyHeader;

/** Reads NumPy's arrays. */
final class Npy {
    private static final Pattern COMPLEX = Pattern.compile("'<c(8|16)'");

    private Npy() {}

    /**
     * Reads an array of numbers. The library knows no complex type, so it is shown the header of such an array with the type of its parts.
     */
    static NamedArray read(Path file, ZipFile zip, ZipEntry entry, String name) throws IOException {
        if (entry.getSize()
                > Math.min(Integer.MAX_VALUE - 64, Runtime.getRuntime().maxMemory() / 4)) {
            throw new FormatException(
                    file + ": " + name, "is larger than 2 GB, or than a quarter of what Java may use (-Xmx)");
        }
        byte[] bytes;
        try (InputStream in = zip.getInputStream(entry)) {
            bytes = in.readNBytes((int) entry.getSize());
        }
        return read(file, bytes, name);
    }

    static NamedArray read(Path file, byte[] bytes, String name) throws IOException {
        Matcher complex =
                COMPLEX.matcher(new String(bytes, 0, Math.min(bytes.length, 256), StandardCharsets.ISO_8859_1));
        boolean isComplex = complex.find();
        if (isComplex) {
            byte[] real = ("'<f" + (complex.group(1).equals("8") ? "4'" : "8' ")).getBytes(StandardCharsets.US_ASCII);
            System.arraycopy(real, 0, bytes, complex.start(), real.length);
        }
        NpyHeader header = NpyHeader.read(Channels.newChannel(new ByteArrayInputStream(bytes)));
        int[] shape =
                header.dict().dimensions() == 0 ? new int[0] : header.dict().shape();
        int parts = isComplex ? 2 : 1;
        long count = IntStream.of(shape).asLongStream().reduce(parts, Math::multiplyExact);
        if (header.dataOffset() + count * header.dict().dataType().size() > bytes.length) {
            throw new FormatException(file + ": " + name, "is cut off");
        }
        double[] values = isComplex
                ? reals(
                        ByteBuffer.wrap(bytes)
                                .position((int) header.dataOffset())
                                .order(ByteOrder.LITTLE_ENDIAN),
                        (int) count,
                        header.dict().dataType().size())
                : org.openlca.npy.Npy.read(Channels.newChannel(new ByteArrayInputStream(bytes)))
                        .asDoubleArray()
                        .data();
        IntUnaryOperator place =
                header.dict().hasFortranOrder() ? index -> index : index -> lastAxisFastest(index, shape);
        return new NamedArray(
                name,
                IntStream.of(shape).boxed().toList(),
                index -> values[parts * place.applyAsInt(index)],
                index -> isComplex ? values[2 * place.applyAsInt(index) + 1] : 0);
    }

    private static double[] reals(ByteBuffer data, int count, int bytesEach) {
        return IntStream.range(0, count)
                .mapToDouble(_ -> bytesEach == 4 ? data.getFloat() : data.getDouble())
                .toArray();
    }

    static int lastAxisFastest(int index, int[] shape) {
        int place = 0;
        int rest = index;
        for (int size : shape) {
            place = place * size + rest % size;
            rest /= size;
        }
        return place;
    }
}
