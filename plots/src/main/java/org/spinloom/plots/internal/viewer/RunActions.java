package org.spinloom.plots.internal.viewer;

import java.util.List;
import java.util.Optional;
import javax.swing.JFrame;
import javax.swing.JOptionPane;
import javax.swing.JTextField;

/** What can be done to a run, besides showing it. */
final class RunActions {
    private final JFrame frame;
    private final Workspace workspace;
    private final OpenFiles files;

    RunActions(JFrame frame, Workspace workspace, OpenFiles files) {
        this.frame = frame;
        this.workspace = workspace;
        this.files = files;
    }

    void rename(Run run) {
        JTextField name = Widgets.named("Name", new JTextField(run.name(), 30));

        Widgets.ask(
                        frame,
                        "Rename",
                        List.of(name, Widgets.label("Without a name, a run is called by what sets it apart.")),
                        name,
                        () -> name.getText().strip())
                .filter(given -> !given.equals(run.name()))
                .ifPresent(given -> {
                    run.given = given;
                    workspace.nameRuns();
                });
    }

    void inspect(Run run) {
        Widgets.tell(frame, "Run", run.name() + "\n\n" + run.details());
    }

    void restore(Run run) {
        Optional.ofNullable(run.origin.setup())
                .ifPresentOrElse(
                        setup -> files.restore(setup, "The form has the settings of " + run.name() + "."),
                        () -> workspace.messages.complain(run.name() + " comes from a file, and has no settings"));
    }

    void remove(List<Run> runs) {
        if (!runs.isEmpty()
                && JOptionPane.showConfirmDialog(
                                frame,
                                Widgets.label("Remove "
                                        + (runs.size() == 1 ? runs.getFirst().name() : runs.size() + " runs") + "?"),
                                "Remove",
                                JOptionPane.OK_CANCEL_OPTION)
                        == JOptionPane.OK_OPTION) {
            runs.forEach(workspace::remove);
        }
    }
}
