package org.spinloom.plots.internal.viewer;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.swing.JFrame;
import javax.swing.JOptionPane;
import javax.swing.JTabbedPane;
import org.jfree.data.Range;

/** Saves and opens sessions, and asks before simulated runs are lost. */
final class Sessions {
    private static final List<String> ANSWERS = List.of("Save…", "Discard", "Cancel");

    private final JFrame frame;
    private final Workspace workspace;
    private final StudyForm form;
    private final OpenFiles files;
    private final FileDialogs dialogs;
    private final JTabbedPane tabs;
    /** The runs and their given names when a session was last saved or opened. */
    private Map<Run, String> kept = Map.of();

    private String name = "session";

    Sessions(
            JFrame frame, Workspace workspace, StudyForm form, OpenFiles files, FileDialogs dialogs, JTabbedPane tabs) {
        this.frame = frame;
        this.workspace = workspace;
        this.form = form;
        this.files = files;
        this.dialogs = dialogs;
        this.tabs = tabs;
    }

    private static Map<Run, String> names(List<Run> runs) {
        return runs.stream().collect(Collectors.toMap(run -> run, run -> run.given));
    }

    /** Asks for a file, and hands it on once it is written. */
    void save(Consumer<Path> done) {
        dialogs.askToSave(name, "Session (" + SessionFile.EXTENSION + ")").ifPresent(file -> {
            List<Run> runs = workspace.allRuns();
            Range scan = workspace.time.scan();
            SessionFile.Session session = new SessionFile.Session(
                    form.setup().anchored(),
                    new SessionFile.View(
                            tabs.getTitleAt(tabs.getSelectedIndex()),
                            workspace.run().map(runs::indexOf).orElse(-1),
                            scan.getLength(),
                            workspace.time.of(scan).getLowerBound(),
                            workspace.time.of(scan).getUpperBound()),
                    runs);
            Map<Run, String> saved = names(runs);
            workspace.messages.tell("Saving " + file + "…");
            workspace.tasks.run(
                    file,
                    () -> {
                        SessionFile.write(session, file);
                        return file;
                    },
                    _ -> {
                        kept = saved;
                        name = String.valueOf(file.getFileName());
                        workspace.messages.tell("Wrote " + file);
                        done.accept(file);
                    });
        });
    }

    /** Goes on at once if nothing would be lost, and otherwise as the user says. */
    void beforeLosingRuns(boolean isSimulating, Consumer<Path> saved, Runnable goOn) {
        long unsaved = workspace.allRuns().stream()
                .filter(run -> run.origin.number() > 0 && !run.given.equals(kept.get(run)))
                .count();
        String question =
                (unsaved == 0 ? "" : unsaved == 1 ? "1 run is not saved. " : unsaved + " runs are not saved. ")
                        + (isSimulating ? "A simulation is still running." : "");
        int answer = question.isEmpty()
                ? ANSWERS.indexOf("Discard")
                : JOptionPane.showOptionDialog(
                        frame,
                        Widgets.label(question),
                        "Spinloom",
                        JOptionPane.DEFAULT_OPTION,
                        JOptionPane.QUESTION_MESSAGE,
                        null,
                        ANSWERS.toArray(),
                        ANSWERS.getFirst());
        if (answer == 0) {
            save(saved.andThen(_ -> goOn.run()));
        } else if (answer == 1) {
            goOn.run();
        }
    }

    /** Reads a session, and then lets it replace the runs. It hands on the title of its tab. */
    void open(Path file, Consumer<Path> saved, Consumer<String> done) {
        workspace.messages.tell("Reading " + file + "…");
        workspace.tasks.run(file, () -> SessionFile.read(file), session -> {
            workspace.messages.tell("Ready.");
            beforeLosingRuns(false, saved, () -> {
                workspace.allRuns().forEach(workspace::remove);
                session.runs().forEach(workspace::add);
                SessionFile.View view = session.view();
                Optional.ofNullable(workspace.runs.getElementAt(view.chosenRun()))
                        .ifPresent(workspace.runs::setSelectedItem);
                workspace.time.set(new Range(0, view.scanMillis()), new Range(view.fromMillis(), view.toMillis()));
                kept = names(session.runs());
                name = String.valueOf(file.getFileName());
                files.restore(session.setup(), "Opened " + file + ".");
                done.accept(view.tab());
            });
        });
    }
}
