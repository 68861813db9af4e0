package org.spinloom.cli;

import com.google.gson.JsonObject;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.spinloom.core.Spectrum;
import org.spinloom.core.ZSpectrum;
import org.spinloom.formats.PoolsFile;
import org.spinloom.formats.SpectrumFiles;
import org.spinloom.sequences.pulseq.Pulseq;

/**
 * What {@code bench} measures on the folder of a Z-spectrum.
 *
 * @param error the largest difference in Mz from {@code spectrum.csv}, or else from the back end {@code reference}
 * @param gain the time of {@code reference} over ours
 */
record SpectrumTiming(String name, String backend, int values, double seconds, double error, double gain) {
    /** Runs until the fastest time has stood for {@code settledSeconds}. */
    static SpectrumTiming of(Path folder, RunOptions options, double settledSeconds) throws IOException {
        ZSpectrum experiment = options.apply(PoolsFile.read(folder.resolve(CaseFolder.POOLS))
                .zSpectrum(Pulseq.read(folder.resolve(CaseFolder.SEQUENCE))));
        Spectrum spectrum = experiment.run();
        Spectrum exact = experiment.on("reference").run();
        Path file = folder.resolve("spectrum.csv");
        double[] answer = Files.exists(file)
                ? SpectrumFiles.readMz(file)
                : IntStream.range(0, exact.size()).mapToDouble(exact::mz).toArray();
        if (answer.length != spectrum.size()) {
            throw new IOException(
                    file + ": has " + answer.length + " values, but the sequence has " + spectrum.size() + " ADCs");
        }
        double fastest = spectrum.elapsedSeconds();
        for (double standing = 0; standing < settledSeconds; ) {
            double seconds = experiment.run().elapsedSeconds();
            standing = seconds < 0.97 * fastest ? 0 : standing + seconds;
            fastest = Math.min(fastest, seconds);
        }
        double error = IntStream.range(0, answer.length)
                .mapToDouble(i -> Math.abs(spectrum.mz(i) - answer[i]))
                .max()
                .orElseThrow();
        return new SpectrumTiming(
                CaseFolder.nameOf(folder),
                spectrum.provenance().backend(),
                spectrum.size(),
                fastest,
                error,
                exact.elapsedSeconds() / fastest);
    }

    JsonObject toJson() {
        JsonObject row = new JsonObject();
        row.addProperty("case", name);
        row.addProperty("backend", backend);
        row.addProperty("seconds", seconds);
        row.addProperty("error", error);
        row.addProperty("spins", 1);
        row.addProperty("samples", values);
        row.addProperty("times_reference", gain);
        row.addProperty("model", "spectrum");
        return row;
    }
}
