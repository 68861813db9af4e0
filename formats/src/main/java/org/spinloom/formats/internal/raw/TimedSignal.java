package org.spinloom.formats.internal.raw;

import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.DoubleBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.common.internal.files.FileKinds;
import org.spinloom.core.Result;
import org.spinloom.core.Signal;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.KSpace;
import us.hebi.matlab.mat.format.Mat5;
import us.hebi.matlab.mat.types.Array;
import us.hebi.matlab.mat.types.MatFile;
import us.hebi.matlab.mat.types.Matrix;

/**
 * A signal with the time and the k of each sample, as {@code ResultFiles} describes its files.
 *
 * @param k cycles per metre along x, y and z
 */
public record TimedSignal(Signal signal, IntToDoubleFunction seconds, List<IntToDoubleFunction> k) {
    private static final int MAT_VERSION = 1;
    private static final Pattern NPY_HEADER = Pattern.compile(
            Pattern.quote("{'descr': [('t', '<f8'), ('kx', '<f8'), ('ky', '<f8'), ('kz', '<f8'), ('signal', '<c16'")
                    + "(?:, \\((\\d{1,5}),\\))?\\)], 'fortran_order': False, 'shape': \\((\\d{1,9}),\\)");
    /** The magic string, the version, and the length of the header. */
    private static final int NPY_PREFIX = 10;

    public static TimedSignal of(Result result) {
        KSpace space = result.kSpace();
        return new TimedSignal(
                result.signal(),
                space::seconds,
                Stream.of(Axis.values())
                        .<IntToDoubleFunction>map(axis -> sample -> space.perMetre(axis, sample))
                        .toList());
    }

    public static boolean recognises(Path file) throws IOException {
        return NPY_HEADER.matcher(FileKinds.start(file)).find() || ExportedMat.has(file, "signal");
    }

    /** Reads a file that {@link #recognises} accepts. */
    public static TimedSignal read(Path file) throws IOException {
        String start = FileKinds.start(file);
        Matcher header = NPY_HEADER.matcher(start);
        if (!header.find()) {
            return readMat(file);
        }
        int coils = header.group(1) == null ? 1 : Integer.parseInt(header.group(1));
        int samples = Integer.parseInt(header.group(2));
        int offset = NPY_PREFIX + start.charAt(8) + 256 * start.charAt(9);
        if (Files.size(file) < offset + (32 + 16L * coils) * samples) {
            throw new IOException(file + ": the file is cut off");
        }
        double[][] columns = new double[4][samples];
        double[][] values = new double[coils][2 * samples];
        try (InputStream in = new BufferedInputStream(Files.newInputStream(file))) {
            in.skipNBytes(offset);
            for (int sample = 0; sample < samples; sample++) {
                DoubleBuffer row = ByteBuffer.wrap(in.readNBytes(32 + 16 * coils))
                        .order(ByteOrder.LITTLE_ENDIAN)
                        .asDoubleBuffer();
                for (double[] column : columns) {
                    column[sample] = row.get();
                }
                for (double[] coil : values) {
                    row.get(coil, 2 * sample, 2);
                }
            }
        }
        return new TimedSignal(
                Signal.ofInterleaved(values),
                sample -> columns[0][sample],
                Stream.of(columns)
                        .skip(1)
                        .<IntToDoubleFunction>map(column -> sample -> column[sample])
                        .toList());
    }

    private static TimedSignal readMat(Path file) throws IOException {
        List<Array> arrays = ExportedMat.read(file, "signal", "t", "k");
        if (!(arrays.get(0) instanceof Matrix values
                && arrays.get(1) instanceof Matrix times
                && arrays.get(2) instanceof Matrix k
                && times.getNumElements() == values.getNumRows()
                && k.getNumElements() == 3 * values.getNumRows())) {
            throw new IOException(file + ": signal, t and k must be matrices with one row for each sample");
        }
        int samples = values.getNumRows();
        double[][] parts = new double[values.getNumCols()][2 * samples];
        for (int coil = 0; coil < parts.length; coil++) {
            for (int sample = 0; sample < samples; sample++) {
                parts[coil][2 * sample] = values.getDouble(sample, coil);
                parts[coil][2 * sample + 1] = values.isComplex() ? values.getImaginaryDouble(sample, coil) : 0;
            }
        }
        return new TimedSignal(
                Signal.ofInterleaved(parts),
                times::getDouble,
                IntStream.range(0, 3)
                        .<IntToDoubleFunction>mapToObj(axis -> sample -> k.getDouble(sample, axis))
                        .toList());
    }

    /** Writes a {@code .npy}, or else a {@code .mat}. */
    public void write(Path file) throws IOException {
        if (FileExtensions.isAny(file, List.of(".npy"))) {
            writeNpy(file);
        } else {
            writeMat(file);
        }
    }

    private void writeNpy(Path file) throws IOException {
        String type = "[('t', '<f8'), ('kx', '<f8'), ('ky', '<f8'), ('kz', '<f8'), ('signal', '<c16'"
                + (signal.coils() > 1 ? ", (" + signal.coils() + ",))]" : ")]");
        NpyWriter.write(
                file, type, new int[] {signal.samples()}, signal.samples(), 32 + 16 * signal.coils(), (sample, out) -> {
                    out.putDouble(seconds.applyAsDouble(sample));
                    for (Axis axis : Axis.values()) {
                        out.putDouble(this.k.get(axis.index()).applyAsDouble(sample));
                    }
                    for (int coil = 0; coil < signal.coils(); coil++) {
                        out.putDouble(signal.re(coil, sample)).putDouble(signal.im(coil, sample));
                    }
                });
    }

    private void writeMat(Path file) throws IOException {
        Matrix values = Mat5.newComplex(signal.samples(), signal.coils());
        Matrix times = Mat5.newMatrix(signal.samples(), 1);
        Matrix k = Mat5.newMatrix(signal.samples(), 3);
        for (int sample = 0; sample < signal.samples(); sample++) {
            times.setDouble(sample, seconds.applyAsDouble(sample));
            for (Axis axis : Axis.values()) {
                k.setDouble(sample, axis.index(), this.k.get(axis.index()).applyAsDouble(sample));
            }
            for (int coil = 0; coil < signal.coils(); coil++) {
                values.setDouble(sample, coil, signal.re(coil, sample));
                values.setImaginaryDouble(sample, coil, signal.im(coil, sample));
            }
        }
        try (MatFile mat = Mat5.newMatFile()
                .addArray("signal", values)
                .addArray("t", times)
                .addArray("k", k)
                .addArray("format_version", Mat5.newScalar(MAT_VERSION))) {
            ExportedMat.write(mat, file);
        }
    }
}
