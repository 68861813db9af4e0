package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.files.OutputFiles;
import org.spinloom.common.internal.numbers.Checks;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Simulation;
import org.spinloom.formats.GroundTruth;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.TruthFiles;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.KSpace;
import org.spinloom.sequences.Sequence;
import picocli.CommandLine.Option;

/** The options that write the ground truth of an image. */
final class TruthOptions {
    @Option(
            names = "--truth",
            paramLabel = "NIFTI",
            description =
                    "Writes the ground truth on the image's grid. For truth.nii.gz that is truth_t1.nii.gz and so on, which truth.json lists.")
    private @Nullable Path name;

    @Option(
            names = "--truth-times",
            paramLabel = "SECONDS",
            split = ",",
            description =
                    "When the truth's displacement and positions are taken. Default: at the centre of k-space, if the phantom moves.")
    private double[] times = {};

    /** Returns the files that a setting may write, after checking that it can. */
    List<Path> files(SweepOption.Choice choice) throws IOException {
        if (name == null && times.length > 0) {
            throw new IllegalArgumentException("--truth-times needs --truth");
        }
        Checks.finite("a time of --truth-times", times);
        List<Path> files = name == null ? List.of() : TruthFiles.files(choice.name(name));
        for (Path file : files) {
            OutputFiles.requireWritable(file);
        }
        return files;
    }

    boolean areGiven() {
        return name != null;
    }

    List<Path> write(SweepOption.Choice choice, Simulation simulation, MrImage image) throws IOException {
        boolean takesCentre =
                times.length == 0 && !simulation.phantom().motions().isEmpty();
        return TruthFiles.write(
                GroundTruth.of(simulation, image),
                choice.name(Objects.requireNonNull(name)),
                takesCentre ? new double[] {centreSeconds(simulation.sequence(), simulation.scanner())} : times);
    }

    /** Returns the time of the first sample that is nearest to the centre of k-space. */
    static double centreSeconds(Sequence sequence, MrScanner scanner) {
        KSpace space = KSpace.of(sequence, scanner.larmorHz());
        return space.seconds(IntStream.range(0, space.samples())
                .boxed()
                .min(Comparator.comparingDouble(sample -> Math.rint(1e3
                        * Math.hypot(
                                Math.hypot(space.perMetre(Axis.X, sample), space.perMetre(Axis.Y, sample)),
                                space.perMetre(Axis.Z, sample)))))
                .orElseThrow());
    }
}
