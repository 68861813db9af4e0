package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.files.FileExtensions;
import org.spinloom.common.internal.files.OutputFiles;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.formats.GroundTruth;
import org.spinloom.formats.PhantomFiles;
import org.spinloom.formats.TruthFiles;
import org.spinloom.sequences.Offsets;
import org.spinloom.sequences.RfUse;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.pulseq.PulseqWriter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "convert",
        description = "Writes a sequence as a Pulseq file, or a phantom as a .phantom file or as NIfTI maps.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  spinloom convert gre gre.seq --set TE=0.004 --pulseq 1.4",
            "  spinloom convert labels.nii.gz head.phantom --tissues tissues.csv"
        })
final class ConvertCommand extends Subcommand implements Callable<Integer> {
    @Parameters(index = "0", paramLabel = "IN", description = "A sequence or a phantom, as 'simulate' takes them.")
    private String name = "";

    @Parameters(
            index = "1",
            paramLabel = "OUT",
            description =
                    "A .seq or a .phantom file, or a name such as head.nii.gz for the maps head_t1.nii.gz and so on.")
    private Path output = Path.of("");

    @Option(
            names = "--pulseq",
            paramLabel = "VERSION",
            description = "1.5.1 (the default) or 1.4. What a version cannot hold is refused.")
    private @Nullable String version;

    @Mixin
    private SequenceOptions sequenceOptions = new SequenceOptions();

    @Mixin
    private PhantomOptions phantomOptions = new PhantomOptions();

    @Override
    public Integer call() throws IOException {
        String extension = FileExtensions.among(output, List.of(".seq", ".phantom", ".nii", ".nii.gz"));
        boolean toMaps = extension.startsWith(".nii");
        requireNoInputAmong(toMaps ? TruthFiles.files(output) : List.of(output));
        OutputFiles.requireWritable(output);
        if (!extension.equals(".seq")) {
            sequenceOptions.requireUnused(name);
            if (version != null) {
                throw new IllegalArgumentException("--pulseq applies to sequences");
            }
            Phantom phantom = phantomOptions.load(name, sequenceOptions.scanner(), null);
            terminal().warn(phantom.warnings());
            if (toMaps) {
                writeMaps(phantom);
            } else {
                writePhantom(phantom);
            }
        } else {
            phantomOptions.requireUnused(name);
            writeSequence();
        }
        return 0;
    }

    private void writePhantom(Phantom phantom) throws IOException {
        if (phantom.hasPools()) {
            terminal()
                    .warn(List.of(output
                            + ": a .phantom file cannot hold pools, so only the water of each spin is written; simulate "
                            + name + " itself to keep them"));
        }
        PhantomFiles.write(phantom.withoutPools(), output);
        terminal().line("Wrote " + Terminal.count(phantom.spins(), "spin") + " to " + output);
    }

    private void writeMaps(Phantom phantom) throws IOException {
        if (!phantom.motions().isEmpty() || phantom.hasPools()) {
            terminal()
                    .warn(List.of(output + ": maps show the water at rest, so " + name + "'s "
                            + (phantom.hasPools() ? "pools" : "motions") + " are not in them"));
        }
        if (phantom.voxel(0).filter(voxel -> !voxel.hasThickness()).isPresent()) {
            terminal()
                    .warn(List.of(output + ": NIfTI has no flat voxels, so those of " + name
                            + " become as thick as they are wide"));
        }
        TruthFiles.write(GroundTruth.of(phantom), output)
                .forEach(file -> terminal().row("Wrote", file.toString()));
    }

    private void writeSequence() throws IOException {
        PulseqWriter writer = switch (version == null ? "1.5.1" : version) {
            case "1.5", "1.5.1" -> PulseqWriter.version15();
            case "1.4", "1.4.1" -> PulseqWriter.version14();
            default -> throw new IllegalArgumentException("--pulseq must be 1.5.1 or 1.4, but is " + version);
        };
        Sequence sequence = sequenceOptions.load(name).sequence();
        terminal().warn(sequence.warnings());
        if (isGiven("--saturate") && version != null && version.startsWith("1.4")) {
            sequence = withSaturationInHz(sequence, sequenceOptions.scanner());
        }
        try {
            terminal()
                    .warn(writer.withLarmorHz(sequenceOptions.scanner().larmorHz())
                            .write(sequence, output));
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(name + ": " + e.getMessage(), e);
        }
        terminal().line("Wrote " + Terminal.count(sequence.blocks().size(), "block") + " to " + output);
    }

    /** Pulseq 1.4 has no offsets in ppm. */
    private Sequence withSaturationInHz(Sequence sequence, MrScanner scanner) {
        terminal()
                .warn(List.of("the saturation's offsets are written in Hz, for " + Terminal.brief(scanner.b0Tesla())
                        + " T (--b0)"));
        Map<String, String> definitions = new LinkedHashMap<>(sequence.definitions());
        definitions.put("B0", Decimals.plain(scanner.b0Tesla()));
        return Sequence.of(sequence.blocks().stream()
                        .map(block -> block.rf()
                                .filter(rf -> rf.use() == RfUse.SATURATION)
                                .map(rf -> rf.withOffsets(Offsets.of(
                                        rf.offsets().totalFrequencyHz(scanner.larmorHz()),
                                        rf.offsets().totalPhaseRadians(scanner.larmorHz()))))
                                .map(rf -> block.toBuilder().rf(rf).build())
                                .orElse(block))
                        .toList())
                .withDefinitions(definitions);
    }
}
