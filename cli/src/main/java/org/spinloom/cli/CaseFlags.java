package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.spinloom.common.internal.files.TextFiles;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Simulation;
import org.spinloom.core.TissueModel;
import org.spinloom.core.Voxel;
import picocli.CommandLine;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.ParameterException;

/**
 * The options of one case of {@code bench}: those of its folder's {@code options.txt}, and over them those of the command line.
 *
 * @param fitAnswer whether the folder's answer is for what these options simulate
 */
record CaseFlags(Options options, boolean fitAnswer, List<String> warnings) {
    /** Those that a case can have. */
    static final class Options {
        @Mixin
        VoxelOptions voxels = new VoxelOptions();

        @Mixin
        ModelOptions models = new ModelOptions();

        @Mixin
        ScannerOptions scanner = new ScannerOptions();
    }

    /** For a built-in workload. */
    static CaseFlags of(List<OptionSpec> given) {
        return merged(new Options(), given, new ArrayList<>());
    }

    /** A word that names a file of the folder stands for it. */
    static CaseFlags read(Path folder, List<OptionSpec> given) throws IOException {
        Path file = folder.resolve("options.txt");
        if (!Files.exists(file)) {
            return of(given);
        }
        Options options = new Options();
        try {
            String[] words = Stream.of(
                            TextFiles.decode(Files.readAllBytes(file)).split("\\s+", -1))
                    .filter(word -> !word.isEmpty())
                    .map(word -> Files.isRegularFile(folder.resolve(word))
                            ? folder.resolve(word).toString()
                            : word)
                    .toArray(String[]::new);
            List<String> unknown = new CommandLine(options)
                    .setExpandAtFiles(false)
                    .setCaseInsensitiveEnumValuesAllowed(true)
                    .setUnmatchedArgumentsAllowed(true)
                    .parseArgs(words)
                    .unmatched();
            List<String> warnings = new ArrayList<>();
            if (!unknown.isEmpty()) {
                warnings.add(
                        "bench takes only the options of voxels, models and the scanner from options.txt, so it runs without \""
                                + String.join(" ", unknown) + "\", and does not compare with signal.csv");
            }
            return merged(options, given, warnings);
        } catch (ParameterException | IllegalArgumentException e) {
            throw new IllegalArgumentException(file + ": " + e.getMessage(), e);
        }
    }

    private static CaseFlags merged(Options options, List<OptionSpec> given, List<String> warnings) {
        VoxelOptions voxels = options.voxels;
        TissueModel model = voxels.model(false, false);
        Optional<Voxel> voxel = voxels.voxel();
        boolean changesPhysics = false;
        for (OptionSpec option : new CommandLine(options).getCommandSpec().options()) {
            for (OptionSpec other : given.stream()
                    .filter(each -> each.longestName().equals(option.longestName()))
                    .toList()) {
                changesPhysics |= !option.longestName().matches("--model|--voxel-.*");
                option.setValue(other.getValue());
            }
        }
        boolean areVoxels = voxels.model(false, false) == TissueModel.VOXELS;
        boolean fitAnswer = warnings.isEmpty()
                && !changesPhysics
                && voxels.model(false, false) == model
                && (!areVoxels || voxels.voxel().equals(voxel));
        if (!areVoxels
                && model != TissueModel.VOXELS
                && (voxel.isPresent()
                        || given.stream()
                                .anyMatch(option -> option.longestName().startsWith("--voxel-")))) {
            warnings.add("is timed as spins, so the --voxel-* options change nothing; add --model voxels");
        }
        return new CaseFlags(options, fitAnswer, List.copyOf(warnings));
    }

    VoxelOptions voxels() {
        return options.voxels;
    }

    /** Returns spins in place of {@code auto}, so that a case is always the same work. */
    TissueModel model() {
        return voxels().model(false, false);
    }

    /** Returns the simulation of a workload's sequence on a phantom, with these options' scanner and models. */
    Simulation simulation(Workload workload, Phantom phantom) throws IOException {
        MrScanner scanner = options.scanner.areGiven() ? options.scanner.scanner() : workload.scanner();
        return options.models.apply(
                Simulation.of(workload.sequence(), phantom),
                phantom,
                workload.coils() == 0 ? scanner : scanner.withReceiveCoils(CoilMaps.loops(workload.coils())));
    }
}
