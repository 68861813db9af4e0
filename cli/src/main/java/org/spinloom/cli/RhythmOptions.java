package org.spinloom.cli;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Phantom;
import org.spinloom.core.Rhythm;
import org.spinloom.formats.RhythmFiles;
import org.spinloom.motion.TimeCurve;
import org.spinloom.sequences.Extension;
import org.spinloom.sequences.Sequence;
import picocli.CommandLine.Option;

/** The options that give the body a heart beat and a breath. */
final class RhythmOptions {
    private static final double USUAL_BREATHS = 15;

    @Option(
            names = "--heart",
            paramLabel = "RATE[,SD]|TABLE",
            description =
                    "Beats a minute, perhaps with the intervals' relative deviation, or a table of their times. Triggers wait for them, and the built-in heart and vessel follow.")
    private @Nullable String heart;

    @Option(
            names = "--breath",
            paramLabel = "RATE[,SD]|TABLE",
            description = "The same for breaths. Triggers wait for them on channel 2, or on any without --heart.")
    private @Nullable String breath;

    private static Optional<Rhythm> rhythm(String option, @Nullable String text, long seed) throws IOException {
        if (text == null || Inputs.isFile(text)) {
            return text == null ? Optional.empty() : Optional.of(RhythmFiles.read(Path.of(text)));
        }
        double[] numbers = MotionOption.numbers(option + " is no file", text, text.contains(",") ? 2 : 1);
        return Optional.of(Rhythm.perMinute(numbers[0]).withVariability(numbers.length > 1 ? numbers[1] : 0, seed));
    }

    private Optional<Rhythm> heart(long seed) throws IOException {
        return rhythm("--heart", heart, seed);
    }

    private Optional<Rhythm> breath(long seed) throws IOException {
        return rhythm("--breath", breath, ~seed);
    }

    Sequence gate(Sequence sequence, long seed) throws IOException {
        Optional<Rhythm> breaths = breath(seed);
        return heart(seed)
                .or(() -> breaths)
                .map(first -> first.gate(sequence, breaths.orElse(first)))
                .orElse(sequence);
    }

    /** Lets a phantom's own heart beats and flow follow the heart. */
    Phantom applyTo(Phantom phantom, Sequence sequence, long seed) throws IOException {
        return heart(seed)
                .map(rhythm -> rhythm.pulsing(rhythm.beating(phantom), sequence.durationSeconds()))
                .orElse(phantom);
    }

    /** Warns of a rhythm that changes nothing. */
    List<String> unused(Sequence gated, Phantom beating, Phantom steady, List<String> motions) {
        boolean waits = gated.blocks().stream()
                .flatMap(block -> block.extensions().stream())
                .anyMatch(each ->
                        each instanceof Extension.Trigger trigger && trigger.kind() == Extension.Trigger.Kind.WAIT);
        Predicate<String> isNamed = name -> motions.stream().anyMatch(motion -> motion.endsWith("@" + name));
        return Stream.of(
                        heart != null && beating.motions().equals(steady.motions()) ? "heart" : "",
                        breath != null ? "breath" : "")
                .filter(name -> !name.isEmpty() && !waits && !isNamed.test(name))
                .map(name -> "--" + name + " changes nothing, since no trigger waits and no motion follows it; see @"
                        + name + " under --motion")
                .toList();
    }

    boolean areGiven() {
        return heart != null || breath != null;
    }

    /** Returns the curves that a motion can name. */
    Map<String, TimeCurve> curves(long seed) throws IOException {
        return Map.of(
                "heart",
                heart(seed).orElse(Rhythm.perMinute(60)).drive(TimeCurve.periodic(1, 0.35)),
                "breath",
                breath(seed).orElse(Rhythm.perMinute(USUAL_BREATHS)).drive(TimeCurve.breathing(1)));
    }
}
