package org.spinloom.cli;

import static org.spinloom.cli.Terminal.brief;
import static org.spinloom.cli.Terminal.count;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import org.spinloom.core.Phantom;
import org.spinloom.core.Provenance;
import org.spinloom.core.Result;
import org.spinloom.core.Signal;
import org.spinloom.core.internal.model.DeviceClock;
import org.spinloom.core.internal.model.RunProfile;
import org.spinloom.formats.MrImage;
import org.spinloom.sequences.Sequence;

/** What {@code simulate} prints of one run. */
final class RunSummary {

    private RunSummary() {}

    static void print(
            Terminal terminal,
            SceneOptions scene,
            String phantom,
            Result result,
            Optional<MrImage> image,
            List<Path> outputs) {
        Sequence sequence = result.sequence();
        terminal.row(
                "Sequence",
                scene.sequenceName + ": " + count(sequence.blocks().size(), "block") + ", "
                        + count(sequence.rfPulses(), "pulse") + ", " + brief(sequence.durationSeconds()) + " s");
        terminal.row("Phantom", scene.phantomName + ": " + phantom);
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
        terminal.row(
                result.voxelError().isPresent() ? "Voxels" : "Spins",
                String.format(Locale.ROOT, "estimated error %.1e", result.estimatedError()));
        image.ifPresent(made -> terminal.row("Image", ReconCommand.describe(made)));
        terminal.row("Time", brief(result.elapsedSeconds()) + " s");
        result.notes().forEach(note -> terminal.row("Note", note));
        outputs.forEach(output -> terminal.row("Wrote", output.toString()));
        if (outputs.isEmpty()) {
            terminal.row("Wrote", "nothing; add --out image.png or --out signal.csv");
        }
    }

    static void printProfile(Terminal terminal, Map<RunProfile.Stage, Double> stages, DeviceClock.Times device) {
        Map<String, Double> parts = new LinkedHashMap<>();
        stages.forEach((stage, seconds) -> parts.put(stage.label, seconds));
        double total = parts.values().stream().mapToDouble(Double::doubleValue).sum();
        if (device.deviceSeconds() > 0) {
            parts.put("of all that, the device's kernels", device.kernelSeconds());
            parts.put("and its transfers", device.transferSeconds());
        }
        parts.forEach((label, seconds) -> terminal.row(
                "Profile", String.format(Locale.ROOT, "%8.3f s %3.0f%%  %s", seconds, 100 * seconds / total, label)));
    }

    static String describe(Phantom phantom) {
        return count(phantom.spins(), "spin") + ", "
                + (phantom.motions().isEmpty()
                        ? "still"
                        : count(phantom.motions().size(), "motion")) + (phantom.hasPools() ? ", with pools" : "");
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
