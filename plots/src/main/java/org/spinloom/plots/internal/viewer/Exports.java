package org.spinloom.plots.internal.viewer;

import java.awt.Toolkit;
import java.awt.datatransfer.StringSelection;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.swing.JFileChooser;
import javax.swing.JFrame;
import javax.swing.JOptionPane;
import javax.swing.filechooser.FileNameExtensionFilter;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.Phantom;
import org.spinloom.formats.PhantomFiles;
import org.spinloom.plots.internal.chart.Figure;
import org.spinloom.plots.internal.chart.PlotView;
import org.spinloom.sequences.pulseq.PulseqWriter;

/** Asks for files, and writes charts, data and scripts. */
final class Exports {
    private final JFrame frame;
    private final Workspace workspace;
    private final MessageBar messages;
    private @Nullable File folder = new File(".").getAbsoluteFile();

    Exports(JFrame frame, Workspace workspace, MessageBar messages) {
        this.frame = frame;
        this.workspace = workspace;
        this.messages = messages;
    }

    List<Path> askToOpen() {
        JFileChooser chooser = new JFileChooser(folder);
        chooser.setMultiSelectionEnabled(true);
        chooser.setFileFilter(new FileNameExtensionFilter(
                "Sequences, phantoms and raw data", "seq", "phantom", "h5", "mat", "json", "mrd"));
        if (chooser.showOpenDialog(frame) != JFileChooser.APPROVE_OPTION) {
            return List.of();
        }
        folder = chooser.getCurrentDirectory();
        return Stream.of(chooser.getSelectedFiles()).map(File::toPath).toList();
    }

    /** Each kind is a description that ends in its extension, in brackets. That is added to a name that has none. */
    private Optional<Path> askToSave(String name, String... kinds) {
        JFileChooser chooser = new JFileChooser(folder);
        chooser.setAcceptAllFileFilterUsed(false);
        Function<String, String> extension = kind -> kind.substring(kind.lastIndexOf('(') + 1, kind.length() - 1);
        Stream.of(kinds)
                .forEach(kind -> chooser.addChoosableFileFilter(new FileNameExtensionFilter(
                        kind, kind.substring(kind.lastIndexOf('.') + 1, kind.length() - 1))));
        chooser.setSelectedFile(new File(name));
        if (chooser.showSaveDialog(frame) != JFileChooser.APPROVE_OPTION) {
            return Optional.empty();
        }
        folder = chooser.getCurrentDirectory();
        File given = chooser.getSelectedFile();
        Path file = Path.of(given
                + (given.getName().contains(".")
                        ? ""
                        : extension.apply(chooser.getFileFilter().getDescription())));
        boolean refused = Files.exists(file)
                && JOptionPane.showConfirmDialog(
                                frame, Widgets.label("Replace " + file + "?"), "Export", JOptionPane.YES_NO_OPTION)
                        != JOptionPane.YES_OPTION;
        return refused ? Optional.empty() : Optional.of(file);
    }

    private interface Writing {
        void to(Path file) throws IOException;
    }

    private void write(Path file, Writing writing) {
        workspace.tasks.run(
                file,
                () -> {
                    writing.to(file);
                    return file;
                },
                written -> messages.tell("Wrote " + written));
    }

    void chart(@Nullable PlotView view) {
        Figure figure = view == null ? null : view.snapshot().orElse(null);
        if (view == null || figure == null) {
            messages.complain("there is no chart in view to export");
            return;
        }
        int width = Math.max(800, view.getWidth());
        int height = Math.max(500, view.getHeight());
        askToSave("chart", "Picture (.png)", "Drawing (.svg)")
                .ifPresent(file -> write(file, target -> figure.save(target, width, height)));
    }

    void data() {
        workspace
                .run()
                .ifPresentOrElse(
                        run -> askToSave(
                                        "run",
                                        "ISMRMRD raw data (.mrd)",
                                        "Signal (.csv)",
                                        "Signal and k-space for NumPy (.npy)",
                                        "Signal and k-space for MATLAB (.mat)",
                                        "Image (.nii.gz)",
                                        "Image (.png)")
                                .ifPresent(file -> write(file, run::export)),
                        () -> messages.complain("there is no run to export; press Simulate first"));
    }

    void sequence() {
        Optional.ofNullable(workspace.scene)
                .ifPresent(scene -> askToSave("sequence", "Pulseq 1.5.1 (.seq)")
                        .ifPresent(file -> write(
                                file,
                                target -> PulseqWriter.version15()
                                        .withLarmorHz(scene.scanner().larmorHz())
                                        .write(scene.sequence(), target))));
    }

    void phantom() {
        Optional.ofNullable(workspace.scene)
                .ifPresent(scene -> askToSave("phantom", "KomaMRI (.phantom)")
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
        Optional<Run> run = workspace.run().filter(each -> !each.script().isEmpty());
        run.map(Run::script)
                .or(() -> Optional.ofNullable(workspace.scene).map(Study.Scene::script))
                .ifPresent(script -> {
                    Toolkit.getDefaultToolkit().getSystemClipboard().setContents(new StringSelection(script), null);
                    messages.tell("Copied a script that repeats "
                            + run.map(each -> "run " + each.name()).orElse("this set-up")
                            + ". Save it as Study.java, and start it with: spinloom run Study.java");
                });
    }
}
