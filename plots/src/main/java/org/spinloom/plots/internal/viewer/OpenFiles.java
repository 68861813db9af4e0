package org.spinloom.plots.internal.viewer;

import java.nio.file.Path;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.Callable;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.spinloom.core.MrScanner;

/** Reads sequences, phantoms and data, and reads them again when they change. If that fails, what was read before stays. */
final class OpenFiles implements AutoCloseable {
    private final Workspace workspace;
    private final StudyForm form;
    private final FileWatch watch = new FileWatch(this::reload);
    private final Map<Path, Run> dataRuns = new HashMap<>();
    private final Set<Path> opened = new HashSet<>();

    OpenFiles(Workspace workspace, StudyForm form) {
        this.workspace = workspace;
        this.form = form;
    }

    /** Returns the files that were read, and those that the form names. */
    Stream<Path> inputs() {
        return Stream.concat(opened.stream(), Setup.filesIn(form.setup().fields()));
    }

    /** Reads a file, and hands on the title of the tab that shows it. */
    void open(Path file, Consumer<String> done) {
        read(file, true, done);
    }

    private Callable<Source> reading(Path file) {
        MrScanner scanner = workspace.scene().map(Study.Scene::scanner).orElse(MrScanner.standard());
        return () -> {
            watch.watch(file);
            return Source.read(file, scanner);
        };
    }

    private void read(Path file, boolean chooses, Consumer<String> done) {
        workspace.messages.tell("Reading " + file + "…");
        workspace.tasks.run(file, reading(file), source -> {
            opened.add(file);
            if (source instanceof Source.DataFile data) {
                Run run = new Run(Run.Origin.ofFile(file), data.data(), null);
                Optional.ofNullable(dataRuns.put(file, run))
                        .filter(workspace.allRuns()::contains)
                        .ifPresentOrElse(old -> workspace.replace(old, run), () -> workspace.add(run));
                if (chooses) {
                    workspace.runs.setSelectedItem(run);
                }
            } else {
                form.offer(source, chooses);
            }
            workspace.messages.tell((chooses ? "Opened " : "Reloaded ") + file + ".", source.warnings());
            done.accept(
                    switch (source) {
                        case Source.DataFile data -> data.data().image() == null ? "Signal" : "Image";
                        case Source.PhantomFile _ -> "Phantom";
                        default -> "Sequence";
                    });
        });
    }

    /** Data whose run the user has removed stays away. */
    private void reload(Path file) {
        if (!dataRuns.containsKey(file) || workspace.allRuns().contains(dataRuns.get(file))) {
            read(file, false, _ -> {});
        }
    }

    /** Fills in the form, after reading any of the set-up's files that it lacks. */
    void restore(Setup setup, String news) {
        restore(setup, news, List.of());
    }

    private void restore(Setup setup, String news, List<String> warnings) {
        Optional<String> unknown = Stream.of(setup.sequence(), setup.phantom())
                .filter(id -> !form.knows(id))
                .findFirst();
        if (unknown.isEmpty()) {
            form.restore(setup);
            Map<String, String> now = form.setup().saved();
            workspace.messages.tell(
                    news,
                    Stream.concat(
                                    warnings.stream(),
                                    setup.saved().entrySet().stream()
                                            .filter(file -> !file.getValue()
                                                    .equals(now.getOrDefault(file.getKey(), file.getValue())))
                                            .map(file -> file.getKey() + " has been saved anew since then"))
                            .toList());
            return;
        }
        Path file = Path.of(unknown.get());
        Consumer<String> failed = why -> {
            String other = form.namesake(file)
                    .orElse(
                            unknown.get().equals(setup.sequence())
                                    ? form.setup().sequence()
                                    : form.setup().phantom());
            restore(
                    setup.replacing(unknown.get(), other),
                    news,
                    Stream.concat(warnings.stream(), Stream.of(why + ", so the form has " + other + " in its place"))
                            .toList());
        };
        workspace.tasks.run(
                file,
                reading(file),
                source -> {
                    if (source instanceof Source.DataFile || !source.id().equals(unknown.get())) {
                        failed.accept(file + " is no sequence and no phantom");
                    } else {
                        opened.add(file);
                        form.offer(source, false);
                        restore(setup, news, warnings);
                    }
                },
                failed);
    }

    @Override
    public void close() {
        watch.close();
    }
}
