package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.common.internal.files.OutputFiles;
import org.spinloom.core.Magnetisation;
import org.spinloom.core.Result;
import org.spinloom.formats.internal.raw.NpyWriter;
import org.spinloom.formats.internal.raw.TimedSignal;
import org.spinloom.sequences.Sequence;

/** Writes results for other programs, each file whole or not at all. */
public final class ResultFiles {
    private static final List<String> EXTENSIONS = List.of(".csv", ".npy", ".mat");

    /** A variable of a MAT-file of version 5 holds under 2 GB. */
    private static final long MAT_SAMPLES = 80_000_000;

    private ResultFiles() {}

    /** Throws now if {@link #write(Result, Path)} would refuse a file for a sequence. Call it before a long run. */
    public static void requireWritable(Sequence sequence, Path file) throws IOException {
        if (FileExtensions.among(file, EXTENSIONS).equals(".mat") && sequence.adcSamples() > MAT_SAMPLES) {
            throw new IOException(file + ": a .mat file holds at most " + MAT_SAMPLES + " samples; use .npy");
        }
        OutputFiles.requireWritable(file);
    }

    /**
     * Writes the signal in the format of the file's extension. Times are in s, and k is in cycles per metre.
     *
     * <ul>
     *   <li>{@code .csv}: the signal alone, as {@link CsvFiles} describes.
     *   <li>{@code .npy}: one record a sample, with the fields {@code t}, {@code kx}, {@code ky}, {@code kz} and {@code signal}.
     *   <li>{@code .mat}: {@code signal} (samples × coils), {@code t}, {@code k} (samples × 3) and {@code format_version}.
     * </ul>
     */
    public static void write(Result result, Path file) throws IOException {
        requireWritable(result.sequence(), file);
        if (FileExtensions.isAny(file, List.of(".csv"))) {
            CsvFiles.write(result.signal(), file);
        } else {
            TimedSignal.of(result).write(file);
        }
    }

    /** Writes states, such as a {@link Result#history}, as a {@code .npy} array of instants × spins × (Mx, My, Mz). */
    public static void write(List<Magnetisation> states, Path file) throws IOException {
        FileExtensions.among(file, List.of(".npy"));
        int spins = states.isEmpty() ? 0 : states.getFirst().spins();
        if (states.stream().anyMatch(state -> state.spins() != spins)) {
            throw new IllegalArgumentException("the states must have equally many spins");
        }
        NpyWriter.write(
                file,
                "'<f8'",
                new int[] {states.size(), spins, 3},
                Math.multiplyExact(states.size(), spins),
                24,
                (row, out) -> {
                    Magnetisation state = states.get(row / spins);
                    out.putDouble(state.mx(row % spins))
                            .putDouble(state.my(row % spins))
                            .putDouble(state.mz(row % spins));
                });
    }
}
