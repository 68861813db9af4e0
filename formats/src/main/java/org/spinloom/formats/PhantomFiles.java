package org.spinloom.formats;

import io.jhdf.HdfFile;
import io.jhdf.WritableHdfFile;
import io.jhdf.exceptions.HdfException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.spinloom.core.Phantom;
import org.spinloom.formats.internal.OutputFiles;

/** Reads and writes KomaMRI's {@code .phantom} files, which are HDF5, with their motions. */
public final class PhantomFiles {
    private static final byte[] HDF5 = {(byte) 0x89, 'H', 'D', 'F', '\r', '\n', 0x1a, '\n'};

    private PhantomFiles() {}

    /** Returns whether a file starts as a phantom file must. */
    public static boolean recognises(Path file) throws IOException {
        if (Files.exists(file) && !Files.isRegularFile(file)) {
            return false;
        }
        try (InputStream in = Files.newInputStream(file)) {
            return Arrays.equals(in.readNBytes(HDF5.length), HDF5);
        }
    }

    /**
     * Reads a phantom in the current or the older layout. Whatever was skipped is in its {@link Phantom#warnings()}.
     *
     * @throws FormatException if the file is not valid
     */
    public static Phantom read(Path file) throws IOException {
        if (!recognises(file)) {
            throw new FormatException(
                    file.toString(), "is not a .phantom file: it does not start with the signature of HDF5");
        }
        try (HdfFile hdf = new HdfFile(file)) {
            return KomaPhantom.read(new HdfGroup(file.toString(), hdf));
        } catch (RuntimeException | StackOverflowError e) {
            // jHDF reports damage with exceptions of many kinds, and follows a looping tree for ever.
            throw new FormatException(
                    file.toString(),
                    "the file is cut off or damaged, or uses an HDF5 filter or number type that cannot be read",
                    e);
        }
    }

    /** Writes a phantom in the current layout, in float64, whole or not at all. */
    public static void write(Phantom phantom, Path file) throws IOException {
        OutputFiles.write(file, draft -> {
            try (WritableHdfFile hdf = HdfFile.write(draft)) {
                KomaPhantom.write(phantom, hdf);
            } catch (HdfException e) {
                throw new IOException(e.getMessage(), e);
            }
        });
    }
}
