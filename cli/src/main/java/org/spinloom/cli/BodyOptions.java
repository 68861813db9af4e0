package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;
import org.spinloom.formats.SusceptibilityMap;
import org.spinloom.formats.TensorMap;
import picocli.CommandLine.Option;

/** The options that make a phantom's tissues more like real ones. */
final class BodyOptions {
    @Option(
            names = "--susceptibility",
            arity = "0..1",
            fallbackValue = "",
            paramLabel = "NIFTI",
            description =
                    "Adds the field of the body's susceptibility: that of the built-in head, of the table of tissues, or of a map in ppm.")
    private @Nullable String susceptibility;

    @Option(
            names = "--tensors",
            paramLabel = "LAYOUT=NIFTI",
            description =
                    "Gives spins the diffusion tensors of a map that fsl, dipy or mrtrix wrote. They act with --diffusion.")
    private Map<TensorMap.Layout, Path> tensors = new LinkedHashMap<>();

    @Option(names = "--relax-with-field", description = "Lets the built-in tissues' T1 follow the main field.")
    private boolean relaxesWithField;

    @Option(names = "--six-peak-fat", description = "Gives the built-in fat six peaks.")
    private boolean sixPeakFat;

    /** {@code tissues} is the table of a label map. */
    Phantom applyTo(Phantom plain, String name, Optional<Path> tissues, MrScanner scanner) throws IOException {
        Phantom phantom = sixPeakFat ? Phantoms.withSixPeakFat(plain) : plain;
        if (relaxesWithField) {
            phantom = Phantoms.relaxingAt(phantom, scanner);
            phantom = phantom.withWarnings(phantom.warnings().stream()
                    .filter(warning -> !warning.contains("the built-in tissues relax as at 1.5 T"))
                    .toList());
        }
        for (Map.Entry<TensorMap.Layout, Path> map : tensors.entrySet()) {
            phantom = TensorMap.read(map.getValue(), map.getKey()).applyTo(phantom);
        }
        return susceptibility == null
                ? phantom
                : map(susceptibility, name, tissues).applyTo(phantom, scanner);
    }

    private static SusceptibilityMap map(String file, String name, Optional<Path> tissues) throws IOException {
        if (!file.isEmpty()) {
            return SusceptibilityMap.read(Path.of(file));
        }
        if (tissues.filter(Files::exists).isPresent()) {
            return SusceptibilityMap.readLabels(Path.of(name), tissues.get());
        }
        if (Inputs.isFile(name) || !name.startsWith("brain")) {
            throw new IllegalArgumentException(
                    name
                            + ": has no susceptibility of its own; give --susceptibility a map, or use brain2d, brain3d or a table of tissues with that column");
        }
        return SusceptibilityMap.ofBuiltInHead();
    }
}
