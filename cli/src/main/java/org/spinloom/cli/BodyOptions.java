package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;
import org.spinloom.formats.ChangeTable;
import org.spinloom.formats.SusceptibilityMap;
import org.spinloom.formats.TensorMap;
import org.spinloom.motion.Point;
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

    @Option(
            names = "--change",
            paramLabel = "TABLE",
            description =
                    "Lets tissue change in time, as for contrast uptake or BOLD: a table with t and any of dR1, dR2, dR2*, ddensity and df. May be repeated.")
    private List<Path> changes = new ArrayList<>();

    @Option(
            names = "--change-in",
            paramLabel = "X,Y,Z,R|NIFTI|all",
            description = "Where each --change acts, in order: in a ball in m, or weighted by a map. Default: all.")
    private List<String> regions = new ArrayList<>();

    /** {@code tissues} is the table of a label map. */
    Phantom applyTo(Phantom plain, String name, Optional<Path> tissues, MrScanner scanner) throws IOException {
        Phantom phantom = sixPeakFat ? Phantoms.withSixPeakFat(plain) : plain;
        phantom = relaxesWithField ? Phantoms.relaxingAt(phantom, scanner) : phantom;
        for (Map.Entry<TensorMap.Layout, Path> map : tensors.entrySet()) {
            phantom = TensorMap.read(map.getValue(), map.getKey()).applyTo(phantom);
        }
        return changing(
                susceptibility == null
                        ? phantom
                        : map(susceptibility, name, tissues).applyTo(phantom, scanner));
    }

    private Phantom changing(Phantom steady) throws IOException {
        if (!regions.isEmpty() && regions.size() != changes.size()) {
            throw new IllegalArgumentException("there are " + changes.size() + " of --change and " + regions.size()
                    + " of --change-in; give one for each table, in order, with 'all' for every spin");
        }
        Phantom phantom = steady;
        for (int i = 0; i < changes.size(); i++) {
            phantom = ChangeTable.read(changes.get(i))
                    .applyTo(phantom, weights(regions.isEmpty() ? "all" : regions.get(i)));
        }
        return phantom;
    }

    private static ToDoubleFunction<Point> weights(String region) throws IOException {
        if (Inputs.isFile(region)) {
            return ChangeTable.readWeights(Path.of(region));
        }
        if (region.equals("all")) {
            return _ -> 1;
        }
        if (!region.contains(",")) {
            throw new NoSuchFileException(region);
        }
        double[] ball = MotionOption.numbers("--change-in is no file", region, 4);
        return ChangeTable.ball(new Point(ball[0], ball[1], ball[2]), ball[3]);
    }

    private static SusceptibilityMap map(String file, String name, Optional<Path> tissues) throws IOException {
        if (!file.isEmpty()) {
            return SusceptibilityMap.read(Path.of(file));
        }
        if (tissues.filter(Files::exists).isPresent()) {
            return SusceptibilityMap.readLabels(Path.of(name), tissues.get());
        }
        if (Inputs.isOwn(name) || !name.startsWith("brain")) {
            throw new IllegalArgumentException(
                    name
                            + ": has no susceptibility of its own; give --susceptibility a map, or use brain2d, brain3d or a table of tissues with that column");
        }
        return SusceptibilityMap.ofBuiltInHead();
    }
}
