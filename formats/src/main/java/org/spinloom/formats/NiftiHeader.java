package org.spinloom.formats;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.spinloom.sequences.Extension;

/** Reads the header of NIfTI-1 or NIfTI-2. Both have the same fields, in other places and widths. */
final class NiftiHeader {
    static final int VERSION_1_BYTES = 348;
    private static final int VERSION_2_BYTES = 540;

    private final ByteBuffer bytes;
    private final boolean wide;

    private NiftiHeader(ByteBuffer bytes) {
        this.bytes = bytes;
        wide = bytes.limit() == VERSION_2_BYTES;
    }

    static VolumeLayout read(InputStream in) throws IOException {
        ByteBuffer header = ByteBuffer.allocate(VERSION_2_BYTES).put(in.readNBytes(VERSION_1_BYTES));
        if (header.getInt(0) != VERSION_1_BYTES && header.getInt(0) != VERSION_2_BYTES) {
            header.order(ByteOrder.LITTLE_ENDIAN);
        }
        boolean wide = header.getInt(0) == VERSION_2_BYTES;
        header.put(in.readNBytes(wide ? VERSION_2_BYTES - VERSION_1_BYTES : 0)).flip();
        if (header.limit() < VERSION_1_BYTES
                || header.limit() != header.getInt(0)
                || header.get(wide ? 5 : 345) != '+') {
            throw new IllegalArgumentException(
                    "is not a NIfTI file with its header and data in one; .hdr/.img pairs are not read");
        }
        return new NiftiHeader(header).layout();
    }

    /** Returns entry {@code index} of a field of floats, given its places in the two versions. */
    private double real(int inVersion1, int inVersion2, int index) {
        return wide ? bytes.getDouble(inVersion2 + 8 * index) : bytes.getFloat(inVersion1 + 4 * index);
    }

    private int size(int axis) {
        return wide ? Math.clamp(bytes.getLong(16 + 8 * axis), -1, Integer.MAX_VALUE) : bytes.getShort(40 + 2 * axis);
    }

    private double pixdim(int index) {
        return real(76, 104, index);
    }

    private boolean hasQform() {
        return (wide ? bytes.getInt(344) : bytes.getShort(252)) > 0;
    }

    private boolean hasSform() {
        return (wide ? bytes.getInt(348) : bytes.getShort(254)) > 0;
    }

    private VolumeLayout layout() {
        int[] sizes = IntStream.rangeClosed(1, 7)
                .map(axis -> axis <= size(0) ? size(axis) : 1)
                .toArray();
        if (sizes[3] == 1) {
            // The standard puts a vector's or a tensor's components on the fifth axis.
            sizes[3] = sizes[4];
            sizes[4] = 1;
        }
        if (sizes[3] < 1 || IntStream.of(sizes).skip(4).anyMatch(size -> size != 1)) {
            throw new IllegalArgumentException(
                    "should have up to 4 dimensions, but has the sizes " + Arrays.toString(sizes));
        }
        // An sform holds the thickness of a single layer itself. Otherwise the affine takes 1, and pixdim has it, or 0.
        double[] layers = IntStream.range(0, 3)
                .mapToDouble(axis -> hasSform() ? 1 : pixdim(1 + axis))
                .toArray();
        double slope = real(112, 176, 0);
        double intercept = real(112, 176, 1);
        boolean scaled = slope != 0 && Double.isFinite(slope);
        return new VolumeLayout(
                new Grid(Arrays.copyOf(sizes, 3), affine(sizes)).withSingleLayersOf(layers),
                sizes[3],
                bytes.getShort(wide ? 12 : 70),
                bytes.order(),
                scaled ? slope : 1,
                scaled && Double.isFinite(intercept) ? intercept : 0,
                Math.max(4, (wide ? bytes.getLong(168) : (long) bytes.getFloat(108)) - bytes.limit()));
    }

    /** Takes the sform, or else the qform, or else centres the voxels. */
    private double[] affine(int[] sizes) {
        double metres = switch ((wide ? bytes.getInt(500) : bytes.get(123)) & 7) {
            case 1 -> 1;
            case 3 -> 1e-6;
            default -> 1e-3;
        };
        double[] affine = new double[12];
        double b = real(256, 352, 0);
        double c = real(256, 352, 1);
        double d = real(256, 352, 2);
        boolean placed = hasQform();
        double[] rotation = (placed
                        ? new Extension.Rotation(Math.sqrt(Math.max(0, 1 - b * b - c * c - d * d)), b, c, d)
                        : new Extension.Rotation(1, 0, 0, 0))
                .matrix();
        for (int row = 0; row < 3; row++) {
            for (int column = 0; column < 3; column++) {
                double size = sizes[column] == 1 ? 1 : pixdim(1 + column);
                affine[4 * row + column] =
                        rotation[3 * row + column] * (column == 2 && placed && pixdim(0) < 0 ? -size : size);
            }
            affine[4 * row + 3] = placed ? real(268, 376, row) : -(sizes[row] - 1) / 2.0 * affine[5 * row];
        }
        return IntStream.range(0, 12)
                .mapToDouble(i -> metres * (hasSform() ? real(280, 400, i) : affine[i]))
                .toArray();
    }
}
