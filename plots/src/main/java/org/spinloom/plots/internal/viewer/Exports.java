package org.spinloom.plots.internal.viewer;

import java.awt.Toolkit;
import java.awt.datatransfer.StringSelection;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import javax.swing.JCheckBox;
import javax.swing.JComponent;
import javax.swing.JFrame;
import javax.swing.JTextField;
import javax.swing.SwingUtilities;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Phantom;
import org.spinloom.formats.PhantomFiles;
import org.spinloom.plots.internal.chart.Figure;
import org.spinloom.plots.internal.chart.FigureFiles;
import org.spinloom.plots.internal.chart.Page;
import org.spinloom.plots.internal.chart.PlotView;
import org.spinloom.plots.internal.chart.Theme;
import org.spinloom.plots.internal.chart.Titles;
import org.spinloom.sequences.pulseq.PulseqWriter;

/** Writes charts, data and scripts. */
final class Exports {
    private final JFrame frame;
    private final Workspace workspace;
    private final MessageBar messages;
    private final FileDialogs dialogs;
    private final JTextField width = Widgets.named("Width (mm)", new JTextField("170"));
    private final JTextField height = Widgets.hinted(Widgets.named("Height (mm)", new JTextField()), "auto");
    private final JTextField resolution = Widgets.named("Resolution (dpi)", new JTextField("600"));
    private final JCheckBox dark = Widgets.named("Dark ground", new JCheckBox());

    Exports(JFrame frame, Workspace workspace, FileDialogs dialogs) {
        this.frame = frame;
        this.workspace = workspace;
        this.messages = workspace.messages;
        this.dialogs = dialogs;
    }

    private interface Writing {
        void to(Path file) throws IOException;
    }

    private void write(Path file, Writing writing) {
        write(file, "", writing);
    }

    private void write(Path file, String source, Writing writing) {
        workspace.tasks.run(
                file,
                () -> {
                    writing.to(file);
                    return file;
                },
                written -> messages.tell("Wrote " + written + source));
    }

    /** Asks for a title and a size, which stays for the next figure, and then for a file. */
    void chart(@Nullable PlotView view) {
        Figure shown = view == null ? null : view.snapshot(Theme.LIGHT).orElse(null);
        if (view == null || shown == null) {
            messages.complain("there is no chart in view to export");
            return;
        }
        JTextField title =
                Widgets.named("Title", new JTextField(shown.chart().getTitle().getText(), 30));
        List<JComponent> rows = Stream.concat(
                        Stream.of(Widgets.captioned(title)),
                        Stream.of(width, height, resolution, dark).map(Widgets::row))
                .<JComponent>map(row -> row)
                .toList();
        rows.forEach(SwingUtilities::updateComponentTreeUI);

        Widgets.ask(frame, "Export Chart", rows, width, () -> {
                    double across = Widgets.number(width, 0);
                    return Page.ofMillimetres(
                            across,
                            Widgets.number(height, shown.heightMillimetres(across)),
                            Widgets.number(resolution, 0));
                })
                .ifPresent(page -> {
                    Figure figure =
                            dark.isSelected() ? view.snapshot(Theme.DARK).orElse(shown) : shown;
                    figure.chart().setTitle(Titles.safe(title.getText()));
                    dialogs.askToSave("chart", "Picture (.png)", "Document (.pdf)", "Drawing (.svg)")
                            .ifPresent(file -> write(file, target -> FigureFiles.write(figure, page, target)));
                });
    }

    void data() {
        workspace
                .run()
                .ifPresentOrElse(
                        run -> dialogs.askToSave(
                                        "run",
                                        "ISMRMRD raw data (.mrd)",
                                        "Signal (.csv)",
                                        "Signal and k-space for NumPy (.npy)",
                                        "Signal and k-space for MATLAB (.mat)",
                                        "Image (.nii.gz)",
                                        "Image (.nii)",
                                        "Image (.png)")
                                .ifPresent(file -> write(file, " from " + run.name(), run.data::export)),
                        () -> messages.complain("there is no run to export; press Simulate first"));
    }

    void sequence() {
        workspace
                .scene()
                .ifPresent(scene -> dialogs.askToSave("sequence", "Pulseq 1.5.1 (.seq)")
                        .ifPresent(file -> write(
                                file,
                                target -> PulseqWriter.version15()
                                        .withLarmorHz(scene.scanner().larmorHz())
                                        .write(scene.sequence(), target))));
    }

    void phantom() {
        workspace
                .scene()
                .ifPresent(scene -> dialogs.askToSave("phantom", "KomaMRI (.phantom)")
                        .ifPresent(file -> workspace.tasks.run(
                                file,
                                () -> {
                                    Phantom shown = scene.shown();
                                    PhantomFiles.write(shown.withoutPools(), file);
                                    return shown.hasPools()
                                            ? List.of(
                                                    "a .phantom file cannot hold pools, so only the water of each spin is written")
                                            : List.<String>of();
                                },
                                warnings -> messages.tell("Wrote " + file, warnings))));
    }

    /** Copies the script of the chosen run, or else of what is set up. */
    void copyScript() {
        Optional<Run> run = workspace.run().filter(each -> !each.origin.script().isEmpty());
        run.map(each -> each.origin.script())
                .or(() -> workspace.scene().map(StudyScript::of))
                .ifPresent(script -> {
                    Toolkit.getDefaultToolkit().getSystemClipboard().setContents(new StringSelection(script), null);
                    messages.tell("Copied a script that repeats "
                            + run.map(each -> "run " + each.name()).orElse("this set-up")
                            + ". Save it as Study.java, and start it with: spinloom run Study.java");
                });
    }
}
