package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.FieldMap;
import org.spinloom.core.FixedTo;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Noise;
import org.spinloom.core.Phantom;
import org.spinloom.core.Simulation;
import org.spinloom.formats.GradientFiles;
import org.spinloom.formats.NoiseFiles;
import org.spinloom.formats.internal.maps.MapNames;
import org.spinloom.formats.internal.maps.MedianB1;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** The options that make the scanner and the tissue less than ideal. */
final class ModelOptions {
    private static final List<String> MAPS = List.of("coils", "b1", "b0-map");

    @Option(
            names = "--coils",
            paramLabel = "N|NIFTI",
            description = "Receives with N loops around the z axis, or with a file's maps, one volume a coil.")
    private String coils = "";

    @Option(
            names = "--b1",
            paramLabel = "SCALE|NIFTI",
            description = "Scales all pulses, or transmits with a file's maps, one volume a channel; 1 is nominal.")
    private String b1 = "";

    @Option(
            names = "--b1-median",
            paramLabel = "SCALE",
            description =
                    "Scales the B1 maps, of --b1 or of the phantom's file, so that their sum has this median in the phantom.")
    private @Nullable Double medianB1;

    @Option(names = "--b0-map", paramLabel = "NIFTI", description = "Adds a map of the main field's offset, in Hz.")
    private String b0 = "";

    @Option(
            names = "--fixed-to-tissue",
            paramLabel = "MAP",
            split = ",",
            description = "Which of coils, b1 and b0-map move with the tissue. The others are fixed to the scanner.")
    private List<String> withTissue = new ArrayList<>();

    @Option(
            names = "--concomitant",
            description = "Gives the gradients their concomitant field, which is stronger at a low --b0.")
    private boolean concomitant;

    @Mixin
    private ResponseOptions response = new ResponseOptions();

    @Option(
            names = "--nonlinearity",
            paramLabel = "GRAD",
            description = "Bends the gradients' fields, by the spherical harmonics of a .grad file.")
    private @Nullable Path nonlinearity;

    @Option(
            names = "--t2star",
            description = "Dephases spins reversibly, by their T2*. A voxel needs many spins for it.")
    private boolean t2Star;

    @Option(names = "--diffusion", description = "Lets spins take a random walk, by their diffusion coefficients.")
    private boolean diffusion;

    @Option(
            names = "--noise",
            paramLabel = "SIGMA",
            description = "Adds noise with this standard deviation to the real and the imaginary part of each sample.")
    private @Nullable Double sigma;

    @Option(
            names = "--noise-bandwidth",
            paramLabel = "HZ",
            description = "SIGMA holds where 1/dwell is this, and grows with its square root.")
    private @Nullable Double bandwidth;

    @Option(
            names = "--noise-covariance",
            paramLabel = "TABLE",
            description = "The noise's covariance between coils, in units of that of SIGMA, one row a coil.")
    private @Nullable Path covariance;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "The seed of T2*, diffusion, noise, rhythms and random motion. Default: 0.")
    private long seed;

    /** Returns the options that replace maps of a phantom's file. */
    List<String> replacing(MrScanner withFilesMaps) {
        return Stream.of(
                        withFilesMaps.transmitCoils().filter(_ -> !b1.isEmpty()).map(_ -> "--b1"),
                        withFilesMaps
                                .receiveCoils()
                                .filter(_ -> !coils.isEmpty())
                                .map(_ -> "--coils"))
                .flatMap(Optional::stream)
                .toList();
    }

    long seed() {
        return seed;
    }

    boolean isIdeal() {
        return (coils + b1 + b0).isEmpty()
                && !concomitant
                && !response.areGiven()
                && nonlinearity == null
                && !t2Star
                && !diffusion
                && sigma == null;
    }

    /** Returns a simulation of a phantom on the scanner. The maps of these options replace those that it has. */
    Simulation apply(Simulation ideal, Phantom phantom, MrScanner scanner) throws IOException {
        return apply(ideal, phantom, scanner, Variation.NONE);
    }

    Simulation apply(Simulation ideal, Phantom phantom, MrScanner scanner, Variation variation) throws IOException {
        for (String map : withTissue) {
            if (!MAPS.contains(map)
                    || List.of(coils, b1, b0).get(MAPS.indexOf(map)).isEmpty()) {
                throw new IllegalArgumentException("--fixed-to-tissue takes those of " + String.join(", ", MAPS)
                        + " that are given, and not \"" + map + "\"");
            }
        }
        List<FixedTo> frames = MAPS.stream()
                .map(map -> withTissue.contains(map) ? FixedTo.TISSUE : FixedTo.SCANNER)
                .toList();
        MrScanner mapped = withMaps(scanner, frames.get(0), frames.get(1), frames.get(2));
        if (medianB1 != null) {
            CoilMaps maps = mapped.transmitCoils()
                    .orElseThrow(() -> new IllegalArgumentException(
                            "--b1-median needs B1 maps: --b1, or a phantom's file that has them"));
            mapped = mapped.withB1Times(MedianB1.factor(maps, phantom, medianB1));
        }
        mapped = response.applyTo(
                nonlinearity == null ? mapped : mapped.withNonlinearity(GradientFiles.readNonlinearity(nonlinearity)));
        Simulation simulation = ideal.withSeed(variation.seed(seed))
                .withScanner(variation.withFaults(concomitant ? mapped.withConcomitantFields() : mapped));
        simulation = t2Star ? simulation.withT2Star() : simulation;
        simulation = diffusion ? simulation.withDiffusion() : simulation;
        Double deviation = variation.noise().orElse(sigma);
        if (deviation == null) {
            if (bandwidth != null || covariance != null) {
                throw new IllegalArgumentException("--noise-bandwidth and --noise-covariance need --noise SIGMA");
            }
            return simulation;
        }
        Noise noise =
                bandwidth == null ? Noise.of(deviation) : Noise.of(deviation).atBandwidthHz(bandwidth);
        return simulation.withNoise(covariance == null ? noise : NoiseFiles.readCovariance(covariance, noise));
    }

    private MrScanner withMaps(MrScanner scanner, FixedTo coilFrame, FixedTo b1Frame, FixedTo b0Frame)
            throws IOException {
        UnaryOperator<String> typed = name -> Caller.given(name, Object.class).isPresent() ? "" : name;
        MrScanner named = new MapNames(typed.apply(coils), typed.apply(b1), typed.apply(b0))
                .addedTo(scanner, coilFrame, b1Frame, b0Frame);
        MrScanner receiving = Caller.given(coils, CoilMaps.class)
                .map(maps -> named.withReceiveCoils(maps, coilFrame))
                .orElse(named);
        MrScanner sending = Caller.given(b1, CoilMaps.class)
                .map(maps -> receiving.withTransmitCoils(maps, b1Frame))
                .orElse(receiving);
        return Caller.given(b0, FieldMap.class)
                .map(map -> sending.withB0Map(map, b0Frame))
                .orElse(sending);
    }
}
