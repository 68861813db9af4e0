package org.spinloom.plots.internal.viewer;

import java.awt.BorderLayout;
import java.awt.GridLayout;
import java.util.List;
import java.util.Optional;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JPanel;
import javax.swing.JProgressBar;
import javax.swing.SwingUtilities;
import org.spinloom.core.Simulation;

/** Builds what the form describes, and runs it. Its buttons and its progress stand below the form. */
final class Simulator {
    private static final int PROGRESS_STEPS = 1000;

    final JPanel panel = new JPanel(new BorderLayout(0, 4));
    final StudyForm form = new StudyForm(this::setUp);
    private final Workspace workspace;
    private final JButton simulate = Widgets.button("Simulate", this::simulate);
    private final JButton cancel = Widgets.button("Cancel", this::cancel);
    private final JProgressBar progress = Widgets.named("Progress", new JProgressBar(0, PROGRESS_STEPS));
    private int runsSoFar;
    /** What the message bar was last told of the form. The next set-up that differs replaces it. */
    private List<String> remarks = List.of();

    Simulator(Workspace workspace) {
        this.workspace = workspace;
        JPanel buttons = new JPanel(new GridLayout(1, 2, 8, 0));
        buttons.add(simulate);
        buttons.add(cancel);
        Widgets.emphasise(simulate);
        progress.setStringPainted(true);
        panel.setBorder(BorderFactory.createEmptyBorder(4, 10, 2, 10));
        panel.add(buttons);
        panel.add(progress, BorderLayout.SOUTH);
        running(false);
    }

    boolean isRunning() {
        return cancel.isEnabled();
    }

    private Optional<Study> study() {
        try {
            return Optional.of(form.study());
        } catch (IllegalArgumentException e) {
            workspace.tasks.cancel(Study.class);
            complainOfForm(Tasks.explain(e));
            return Optional.empty();
        }
    }

    private void complainOfForm(String why) {
        remarks = List.of(why);
        workspace.messages.complain(why);
        workspace.showNoScene(why);
    }

    private void setUp() {
        study().ifPresent(study -> workspace.tasks.run(
                Study.class,
                study::build,
                scene -> {
                    workspace.show(scene);
                    form.showDefaults(scene);
                    // A file's warnings are told when it is opened.
                    List<String> warnings = study.sequence() instanceof Source.SequenceFile
                            ? List.of()
                            : scene.sequence().warnings();
                    if (!warnings.equals(remarks)) {
                        remarks.forEach(workspace.messages::withdraw);
                        if (!warnings.isEmpty()) {
                            workspace.messages.tell("Ready.", warnings);
                        }
                    }
                    remarks = warnings;
                },
                this::complainOfForm));
    }

    /** Runs what is set up, unless something is running already. */
    void simulate() {
        Study study = isRunning() ? null : study().orElse(null);
        if (study == null) {
            return;
        }
        Setup setup = form.setup().anchored();
        int number = 1
                + workspace.allRuns().stream()
                        .mapToInt(run -> run.origin.number())
                        .reduce(runsSoFar, Math::max);
        long start = System.nanoTime();
        running(true);
        workspace.messages.tell("Simulating…");
        workspace.tasks.run(
                Simulation.class,
                () -> Run.simulate(
                        number,
                        setup,
                        study,
                        share -> SwingUtilities.invokeLater(
                                () -> showProgress(share, (System.nanoTime() - start) / 1e9))),
                finished -> {
                    runsSoFar = number;
                    running(false);
                    workspace.add(finished.run());
                    workspace.messages.tell(
                            "Run " + number + ": " + finished.summary(),
                            finished.run().data.warnings(),
                            finished.notes());
                },
                why -> {
                    running(false);
                    workspace.messages.complain(why);
                });
    }

    private void showProgress(double share, double seconds) {
        if (isRunning()) {
            progress.setValue((int) (PROGRESS_STEPS * share));
            progress.setString(progressText(share, seconds));
        }
    }

    /** The first second says too little of the pace. */
    static String progressText(double share, double seconds) {
        long left = (long) Math.ceil(seconds * (1 - share) / share);
        return Math.round(100 * share) + "%"
                + (seconds < 1 || share < 0.002
                        ? ""
                        : ", about " + (left < 100 ? left + " s" : Math.ceilDiv(left, 60) + " min") + " left");
    }

    void cancel() {
        if (isRunning()) {
            workspace.tasks.cancel(Simulation.class);
            running(false);
            workspace.messages.tell("Cancelled. The earlier runs are kept.");
        }
    }

    private void running(boolean running) {
        simulate.setEnabled(!running);
        cancel.setEnabled(running);
        progress.setValue(0);
        progress.setString("");
    }
}
