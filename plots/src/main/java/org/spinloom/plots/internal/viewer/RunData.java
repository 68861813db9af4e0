package org.spinloom.plots.internal.viewer;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.core.Result;
import org.spinloom.core.Signal;
import org.spinloom.formats.CsvFiles;
import org.spinloom.formats.ImageFiles;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.RawData;
import org.spinloom.formats.RawFiles;
import org.spinloom.formats.internal.raw.RawScan;
import org.spinloom.formats.internal.raw.TimedSignal;
import org.spinloom.plots.internal.chart.SignalCharts;
import org.spinloom.reconstruction.Reconstruction;

/**
 * What a simulation gave or a file held. Only a simulation has every part.
 *
 * @param noImage why there is no image, or ""
 */
record RunData(
        SignalCharts.@Nullable Samples samples,
        @Nullable TimedSignal timed,
        @Nullable RawData raw,
        @Nullable MrImage image,
        String noImage,
        List<String> warnings) {
    private static final String ONLY_SIGNAL = "the file holds only a signal; raw data (.mrd) gives an image too";

    static RunData of(Result result) {
        return reconstructed(
                SignalCharts.Samples.of("", result), TimedSignal.of(result), RawData.of(result), result.warnings());
    }

    static RunData of(RawData raw) {
        return reconstructed(SignalCharts.Samples.of("", raw.signal()), null, raw, List.of());
    }

    static RunData of(TimedSignal timed) {
        return new RunData(SignalCharts.Samples.of("", timed, null), timed, null, null, ONLY_SIGNAL, List.of());
    }

    static RunData of(Signal signal, List<String> warnings) {
        return new RunData(SignalCharts.Samples.of("", signal), null, null, null, ONLY_SIGNAL, warnings);
    }

    static RunData of(MrImage image) {
        return new RunData(null, null, null, image, "", image.warnings());
    }

    /** A failed reconstruction loses only the image. */
    private static RunData reconstructed(
            SignalCharts.Samples samples, @Nullable TimedSignal timed, RawData raw, List<String> warnings) {
        try {
            MrImage image = Reconstruction.of(raw).run();
            return new RunData(
                    samples,
                    timed,
                    raw,
                    image,
                    "",
                    Stream.concat(warnings.stream(), image.warnings().stream()).toList());
        } catch (IllegalArgumentException | OutOfMemoryError e) {
            return new RunData(
                    samples,
                    timed,
                    raw,
                    null,
                    Tasks.explain(e),
                    Stream.concat(warnings.stream(), raw.warnings().stream()).toList());
        }
    }

    int coils() {
        return samples == null ? 1 : samples.signal().coils();
    }

    /** Returns each sample's k along x, y and z, if that is known. */
    Optional<double[][]> k() {
        if (timed != null) {
            int count = timed.signal().samples();
            return Optional.of(timed.k().stream()
                    .map(axis -> IntStream.range(0, count).mapToDouble(axis).toArray())
                    .toArray(double[][]::new));
        }
        return Optional.ofNullable(raw)
                .map(data -> RawScan.of(data).encoding())
                .map(encoding -> IntStream.range(0, 3)
                        .mapToObj(axis -> IntStream.range(0, encoding.k[0].length)
                                .mapToDouble(i -> IntStream.range(0, 3)
                                                .mapToDouble(own -> encoding.k[own][i] * encoding.axes[own][axis])
                                                .sum()
                                        * (encoding.patientCoordinates && axis < 2 ? -1 : 1))
                                .toArray())
                        .toArray(double[][]::new));
    }

    /** Writes the signal, the raw data or the image, as the extension says. */
    void export(Path file) throws IOException {
        switch (FileExtensions.among(file, List.of(".mrd", ".csv", ".npy", ".mat", ".png", ".nii", ".nii.gz"))) {
            case ".mrd" -> RawFiles.write(require(raw, file, "the run has no raw data"), file);
            case ".csv" ->
                CsvFiles.write(require(samples, file, "the run has no signal").signal(), file);
            case ".npy", ".mat" ->
                require(timed, file, "this format needs the time of each sample, which the run lacks")
                        .write(file);
            default -> ImageFiles.write(require(image, file, noImage), file);
        }
    }

    private static <T> T require(@Nullable T part, Path file, String why) throws IOException {
        return Optional.ofNullable(part).orElseThrow(() -> new IOException(file + ": " + why));
    }
}
