package org.spinloom.core.internal.batch;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import java.util.zip.CheckedOutputStream;
import org.spinloom.core.Provenance;
import org.spinloom.core.internal.model.History;

/** One saved {@link Tally}, in the format that docs/files.md gives. */
final class CheckpointFile {

    static final int VERSION = 1;

    private static final byte[] MAGIC = "SPINLOOMCKPT".getBytes(StandardCharsets.US_ASCII);
    private static final int DIGEST_BYTES = 32;
    private static final int BUFFER = 1 << 16;

    private CheckpointFile() {}

    /** Writes in place, and returns once the file is on the disk. Streams do that even in an interrupted thread. */
    static void write(Path file, byte[] digest, Tally tally, Portion portion, History history) throws IOException {
        try (FileOutputStream raw = new FileOutputStream(file.toFile())) {
            CRC32C checksum = new CRC32C();
            DataOutputStream out =
                    new DataOutputStream(new BufferedOutputStream(new CheckedOutputStream(raw, checksum), BUFFER));
            out.write(MAGIC);
            out.writeInt(VERSION);
            out.write(digest);
            out.writeInt(tally.grain);
            byte[] done = tally.done.toByteArray();
            out.writeInt(done.length);
            out.write(done);
            out.writeInt(tally.sources.size());
            for (List<Provenance> source : tally.sources) {
                out.writeInt(source.size());
                for (Provenance each : source) {
                    for (String text : List.of(each.backend(), each.device(), each.driver(), each.flags())) {
                        out.writeUTF(text);
                    }
                }
            }
            for (long integer : tally.sum.integers()) {
                out.writeLong(integer);
            }
            for (int instant = 0; instant < history.size(); instant++) {
                for (double[] component : history.values(instant)) {
                    for (int member = 0; member < portion.size(); member++) {
                        out.writeDouble(component[portion.spin(member)]);
                    }
                }
            }
            out.flush();
            out.writeInt((int) checksum.getValue());
            out.flush();
            raw.getFD().sync();
        }
    }

    /** The start of a whole file. */
    static final class Head {
        final int version;
        final byte[] digest;

        private Head(int version, byte[] digest) {
            this.version = version;
            this.digest = digest;
        }
    }

    /** Returns nothing if the file is half-written or damaged. */
    static Optional<Head> check(Path file) throws IOException {
        long length = Files.size(file);
        if (length < MAGIC.length + DIGEST_BYTES + 2 * Integer.BYTES) {
            return Optional.empty();
        }
        CRC32C checksum = new CRC32C();
        try (DataInputStream in =
                new DataInputStream(new CheckedInputStream(new FileInputStream(file.toFile()), checksum))) {
            boolean ours = Arrays.equals(in.readNBytes(MAGIC.length), MAGIC);
            Head head = new Head(in.readInt(), in.readNBytes(DIGEST_BYTES));
            byte[] buffer = new byte[BUFFER];
            for (long left = length - MAGIC.length - DIGEST_BYTES - 2 * Integer.BYTES; left > 0; left -= BUFFER) {
                in.readFully(buffer, 0, (int) Math.min(left, BUFFER));
            }
            int expected = (int) checksum.getValue();
            return ours && in.readInt() == expected ? Optional.of(head) : Optional.empty();
        }
    }

    private static DataInputStream openAfterHead(Path file) throws IOException {
        DataInputStream in = new DataInputStream(new BufferedInputStream(new FileInputStream(file.toFile()), BUFFER));
        in.skipNBytes(MAGIC.length + Integer.BYTES + DIGEST_BYTES);
        return in;
    }

    /** Returns how far a checked file has got. */
    static long progress(Path file) throws IOException {
        try (DataInputStream in = openAfterHead(file)) {
            return (long) in.readInt()
                    * BitSet.valueOf(in.readNBytes(in.readInt())).cardinality();
        }
    }

    /** Reads a checked file, and leaves its states in the history. */
    static Tally read(Path file, Portion portion, History history) throws IOException {
        try (DataInputStream in = openAfterHead(file)) {
            Tally tally = new Tally(
                    in.readInt(),
                    BitSet.valueOf(in.readNBytes(in.readInt())),
                    portion.form().empty());
            for (int sources = in.readInt(); sources > 0; sources--) {
                List<Provenance> source = new ArrayList<>();
                for (int devices = in.readInt(); devices > 0; devices--) {
                    source.add(new Provenance(in.readUTF(), in.readUTF(), in.readUTF(), in.readUTF()));
                }
                tally.sources.add(source);
            }
            long[] integers = tally.sum.integers();
            for (int i = 0; i < integers.length; i++) {
                integers[i] = in.readLong();
            }
            for (int instant = 0; instant < history.size(); instant++) {
                for (double[] component : history.values(instant)) {
                    for (int member = 0; member < portion.size(); member++) {
                        component[portion.spin(member)] = in.readDouble();
                    }
                }
            }
            return tally;
        }
    }
}
