package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.MrScanner;
import org.spinloom.formats.ImageFiles;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.RawFiles;
import org.spinloom.formats.internal.maps.MapNames;
import org.spinloom.reconstruction.Reconstruction;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "recon",
        description =
                "Reconstructs ISMRMRD raw data. The method, matrix and field of view come from the data unless they are set.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  spinloom recon raw.mrd --out image.png --out image.nii.gz",
            "  spinloom recon radial.mrd --method iterative --matrix 256 --out image.npy"
        })
final class ReconCommand extends Subcommand implements Callable<Integer> {
    @Parameters(paramLabel = "RAW", description = "An ISMRMRD file.")
    private Path input = Path.of("");

    @Option(
            names = "--out",
            required = true,
            paramLabel = "FILE",
            description = "A .png or .nii.gz of the magnitude, or a complex .npy, .mat or .cfl. May be repeated.")
    private List<Path> outputs = new ArrayList<>();

    @Option(names = "--method", paramLabel = "METHOD", description = "auto (the default), fft, gridding or iterative.")
    private Reconstruction.Method method = Reconstruction.Method.AUTO;

    @Option(
            names = "--matrix",
            paramLabel = "N",
            split = "[,x]",
            splitSynopsisLabel = ",",
            description = "The pixels along the image's axes. One number stands for two.")
    private int[] matrix = {};

    @Option(
            names = "--fov",
            paramLabel = "METRES",
            split = ",",
            description = "The field of view along the image's axes. One number stands for two.")
    private double[] fov = {};

    @Option(
            names = "--iterations",
            paramLabel = "N",
            description = "The most iterations of the iterative method. Default: 10, or 40 with --maps.")
    private @Nullable Integer iterations;

    @Option(
            names = "--maps",
            paramLabel = "N|NIFTI",
            description = "The coils, as simulate --coils takes them, to combine and unfold by SENSE.")
    private @Nullable String maps;

    @Option(names = "--keep-coils", description = "Gives each coil frames of its own.")
    private boolean keepCoils;

    @Option(
            names = "--correct-ghosts",
            description = "Takes the Nyquist ghost out of an echo-planar scan, by its navigators.")
    private boolean correctGhosts;

    @Option(
            names = "--played",
            paramLabel = "SEQUENCE",
            description =
                    "Uses the trajectory that the scanner played for this sequence, by --scanner, --gradient-delay, --eddy or --girf.")
    private @Nullable String played;

    @Mixin
    private SequenceOptions sequenceOptions = new SequenceOptions();

    @Mixin
    private ResponseOptions response = new ResponseOptions();

    @Override
    public Integer call() throws IOException {
        requireNoInputAmong(outputs);
        for (Path output : outputs) {
            ImageFiles.requireWritable(output);
        }
        if (iterations != null && method != Reconstruction.Method.AUTO && method != Reconstruction.Method.ITERATIVE) {
            throw new IllegalArgumentException("--iterations applies to the iterative method");
        }
        Reconstruction reconstruction = Reconstruction.of(RawFiles.read(input)).withMethod(method);
        reconstruction = matrix.length == 0 ? reconstruction : reconstruction.withMatrix(matrix);
        reconstruction = fov.length == 0 ? reconstruction : reconstruction.withFovMetres(fov);
        reconstruction = iterations == null ? reconstruction : reconstruction.withIterations(iterations);
        reconstruction = maps == null ? reconstruction : reconstruction.withCoilMaps(MapNames.receive(maps));
        MrImage image;
        try {
            reconstruction = corrected(reconstruction);
            image = (keepCoils ? reconstruction.keepingCoils() : reconstruction).run();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(input + ": " + e.getMessage(), e);
        }
        terminal().warn(image.warnings());
        terminal().row("Image", describe(image));
        for (Path output : outputs) {
            ImageFiles.write(image, output);
            terminal().row("Wrote", output.toString());
        }
        return 0;
    }

    private Reconstruction corrected(Reconstruction plain) throws IOException {
        if (played == null) {
            if (response.areGiven() || isGiven("--scanner") || isGiven("--set")) {
                throw new IllegalArgumentException("options for the scanner and the sequence need --played SEQUENCE");
            }
            return correctGhosts ? plain.correctingGhosts() : plain;
        }
        MrScanner scanner = response.applyTo(sequenceOptions.scanner());
        if (correctGhosts || scanner.gradientResponse().isIdeal()) {
            throw new IllegalArgumentException(
                    correctGhosts
                            ? "--played and --correct-ghosts would correct the same shift twice; give one"
                            : "--played needs --scanner, --gradient-delay, --eddy or --girf");
        }
        return plain.alongPlayedTrajectory(sequenceOptions.load(played).sequence(), scanner);
    }

    static String describe(MrImage image) {
        return image.width() + " x " + image.height() + (image.depth() > 1 ? " x " + image.depth() : "") + " voxels of "
                + IntStream.range(0, 3)
                        .mapToObj(axis -> Terminal.brief(1e3 * image.spacingMetres(axis)))
                        .collect(Collectors.joining(" x "))
                + " mm"
                + (image.frames() > 1 ? ", " + image.frames() + " frames" : "") + "; " + image.method();
    }
}
