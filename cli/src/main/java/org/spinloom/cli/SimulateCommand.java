package org.spinloom.cli;

import static org.spinloom.cli.Terminal.brief;
import static org.spinloom.cli.Terminal.count;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Fault;
import org.spinloom.core.Phantom;
import org.spinloom.core.Provenance;
import org.spinloom.core.Result;
import org.spinloom.core.Signal;
import org.spinloom.core.Simulation;
import org.spinloom.formats.MrImage;
import org.spinloom.sequences.Sequence;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "simulate",
        description = "Computes the signal of a sequence on a phantom, and prints a summary.",
        footerHeading = "%nExamples:%n",
        footer = {
            "  spinloom simulate --out image.png",
            "  spinloom simulate --sequence gre --set TE=0.004 --motion translate=0,0.005,0@every=1 --out raw.mrd",
            "  spinloom simulate --sequence gre --set acceleration=2 --coils 8 --noise 0.5 --out image.png",
            "  spinloom simulate --sequence gre.seq --phantom head.phantom --b0 3 --out signal.csv"
        })
final class SimulateCommand extends Subcommand implements Callable<Integer> {
    @Mixin
    private SceneOptions scene = new SceneOptions();

    @Option(
            names = "--out",
            paramLabel = "FILE",
            description =
                    "Writes the signal (.csv; or .npy or .mat, with times and k-space), ISMRMRD raw data (.mrd), or the image (.png, .nii.gz). May be repeated.")
    private List<Path> outputs = new ArrayList<>();

    @Mixin
    private RunOptions runOptions = new RunOptions();

    @Option(
            names = "--verify",
            paramLabel = "N",
            description =
                    "Repeats the job N times, and checks a sample of spins against 'reference'. A mismatch gives status 1.")
    private @Nullable Integer repeats;

    @Option(names = "--no-self-test", description = "Skips the quick test that a device gets on first use.")
    private boolean noSelfTest;

    @Option(names = "--inject", paramLabel = "FAULT", description = CheckCommand.INJECT)
    private @Nullable Fault fault;

    @Override
    public Integer call() throws IOException {
        Outputs files = new Outputs(outputs);
        Sequence sequence = scene.sequence();
        Phantom phantom = scene.phantom(sequence);
        Simulation simulation = runOptions.apply(scene.simulation(sequence, phantom));

        simulation = noSelfTest ? simulation.withoutSelfTest() : simulation;
        simulation = fault == null ? simulation : simulation.withPlantedFault(fault);
        simulation = repeats == null ? simulation : simulation.verified(repeats);

        // What is known already is said before a long run, not after it.
        Terminal terminal = terminal();
        List<String> early = new ArrayList<>(sequence.warnings());
        early.addAll(phantom.warnings());
        terminal.warn(early);
        Result result;
        try (Progress progress = new Progress()) {
            files.requireFit(sequence, scene.scanner());
            result = simulation.onProgress(progress).run();
        } catch (IllegalArgumentException e) {
            throw new IllegalArgumentException(scene.sequenceName + ": " + e.getMessage(), e);
        }
        terminal.warn(result.warnings().stream()
                .filter(warning -> !early.contains(warning))
                .toList());
        summarise(terminal, sequence, phantom, result, files.write(result, terminal));
        return 0;
    }

    private void summarise(
            Terminal terminal, Sequence sequence, Phantom phantom, Result result, Optional<MrImage> image) {
        terminal.row(
                "Sequence",
                scene.sequenceName + ": " + count(sequence.blocks().size(), "block") + ", "
                        + count(sequence.rfPulses(), "pulse") + ", " + brief(sequence.durationSeconds()) + " s");
        terminal.row(
                "Phantom",
                scene.phantomName + ": " + count(phantom.spins(), "spin") + ", "
                        + (phantom.motions().isEmpty()
                                ? "still"
                                : count(phantom.motions().size(), "motion")));
        for (Provenance source : result.provenance()) {
            terminal.row(
                    "Back end",
                    source.backend() + " on " + source.device() + " (" + source.driver() + "; " + source.flags() + ")");
        }
        terminal.row(
                "Signal",
                count(result.signal().samples(), "sample")
                        + (result.signal().coils() > 1
                                ? " of " + result.signal().coils() + " coils"
                                : "")
                        + peak(result.signal()));
        image.ifPresent(made -> terminal.row("Image", ReconCommand.describe(made)));
        terminal.row("Time", brief(result.elapsedSeconds()) + " s");
        result.notes().forEach(note -> terminal.row("Note", note));
        outputs.forEach(output -> terminal.row("Wrote", output.toString()));
        if (outputs.isEmpty()) {
            terminal.row("Wrote", "nothing; add --out image.png or --out signal.csv");
        }
    }

    private static String peak(Signal signal) {
        int peak = 0;
        for (int sample = 1; sample < signal.samples(); sample++) {
            peak = signal.magnitude(0, sample) > signal.magnitude(0, peak) ? sample : peak;
        }
        return signal.samples() == 0
                ? ""
                : ", largest magnitude " + brief(signal.magnitude(0, peak)) + " at sample " + peak
                        + (signal.coils() > 1 ? " of the first" : "");
    }
}
