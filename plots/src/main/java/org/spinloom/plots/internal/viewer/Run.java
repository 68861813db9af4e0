package org.spinloom.plots.internal.viewer;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.DoubleConsumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Result;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.RawData;
import org.spinloom.plots.internal.chart.CoilImages;
import org.spinloom.plots.internal.chart.ImageFrame;
import org.spinloom.plots.internal.chart.ImagePart;
import org.spinloom.plots.internal.chart.SignalCharts;

/** A finished simulation, or data from a file. Its name changes on the event thread. */
final class Run {
    /**
     * Where a run came from.
     *
     * @param number it counts simulations from 1, and is 0 for a file
     * @param subject the sequence and the phantom, or the file's name
     * @param words what {@link Setup#describe} gave
     * @param report what the run did, with its notes
     * @param script what repeats the run, or ""
     */
    record Origin(
            int number,
            String subject,
            @Nullable Setup setup,
            Map<String, String> words,
            String report,
            String script) {
        Origin {
            Stream.of(subject, words, report, script).forEach(Objects::requireNonNull);
        }

        static Origin ofFile(Path file) {
            return new Origin(
                    0,
                    String.valueOf(file.getFileName()),
                    null,
                    Map.of("folder of " + file.getFileName(), "in " + file.getParent()),
                    "Read from " + file,
                    "");
        }
    }

    final Origin origin;
    final RunData data;
    /** What was simulated, unless the run comes from a file or a session. */
    final Study.@Nullable Scene scene;

    final @Nullable CoilImages coils;
    /** What the user has called it, or "". */
    String given = "";

    private String name = "";

    Run(Origin origin, RunData data, Study.@Nullable Scene scene) {
        this.origin = origin;
        this.data = data;
        this.scene = scene;
        RawData raw = data.raw();
        MrImage image = data.image();
        coils = raw == null || image == null ? null : new CoilImages(raw, image);
    }

    record Finished(Run run, String summary, List<String> notes) {}

    /** Runs a study, and reconstructs its image. It takes long. */
    static Finished simulate(int number, Setup setup, Study study, DoubleConsumer progress) throws IOException {
        Study.Scene scene = study.build();
        Result result = scene.simulation().onProgress(progress).run();
        Origin origin = new Origin(
                number,
                study.sequence().label() + ", " + study.phantom().label(),
                setup,
                setup.describe(scene, result),
                scene.summary(result)
                        + (result.notes().isEmpty() ? "" : "\nNote: " + String.join("; ", result.notes())),
                StudyScript.of(scene));
        return new Finished(new Run(origin, RunData.of(result), scene), scene.summary(result), result.notes());
    }

    String name() {
        return name;
    }

    void nameAmong(List<Run> all) {
        name = tellFrom(all, true);
    }

    /** Returns the name that sets this run apart from others, which without {@code inFull} lacks a subject that all share. */
    String tellFrom(List<Run> all, boolean inFull) {
        List<String> differences = origin.words.entrySet().stream()
                .filter(own -> !own.getValue().isEmpty()
                        && all.stream()
                                .anyMatch(other -> !other.origin
                                        .words
                                        .getOrDefault(own.getKey(), own.getValue())
                                        .equals(own.getValue())))
                .map(Map.Entry::getValue)
                .toList();
        boolean needsSubject = inFull
                || differences.isEmpty()
                || all.stream().anyMatch(other -> !other.origin.subject.equals(origin.subject));
        return !given.isEmpty()
                ? given
                : (origin.number == 0 ? "" : origin.number + ": ")
                        + Stream.concat(Stream.of(origin.subject).filter(_ -> needsSubject), differences.stream())
                                .collect(Collectors.joining(", "));
    }

    Optional<SignalCharts.Samples> samples() {
        return Optional.ofNullable(data.samples()).map(samples -> samples.named(name));
    }

    Optional<MrImage> image() {
        return Optional.ofNullable(data.image());
    }

    /** Returns a frame of the image, in which several coils have a phase. It may take long. */
    ImageFrame frame(String caption, int frame, ImagePart part) {
        return coils == null
                ? new ImageFrame(caption, image().orElseThrow(), frame)
                : coils.ofAll(caption, frame, part);
    }

    /** Returns all that is known of the run. */
    String details() {
        return Stream.of(
                        origin.subject + "\n" + origin.report,
                        origin.words.values().stream()
                                .filter(words -> !words.isEmpty())
                                .collect(Collectors.joining(", ")),
                        image().map(image -> "Image: " + image.width() + " × " + image.height() + " × " + image.depth()
                                        + ", " + image.method())
                                .orElse("No image: " + data.noImage()),
                        data.warnings().stream()
                                .map(warning -> "Warning: " + warning)
                                .collect(Collectors.joining("\n")),
                        origin.script)
                .filter(part -> !part.isEmpty())
                .collect(Collectors.joining("\n\n"));
    }

    @Override
    public String toString() {
        return name;
    }
}
