package org.spinloom.plots;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Toolkit;
import java.awt.datatransfer.DataFlavor;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import javax.swing.JList;
import org.spinloom.plots.internal.chart.PlotView;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;
import org.spinloom.sequences.pulseq.Pulseq;

/** A session in the viewer, for a JVM that has a display. It leaves its files in the folder given. */
final class ViewerScenario {
    private final WindowDriver user;
    private final Path folder;

    private ViewerScenario(WindowDriver user, Path folder) {
        this.user = user;
        this.folder = folder;
    }

    static void main(String[] args) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((_, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        FutureTask<?> viewer = new FutureTask<>(() -> {
            Viewer.open(List.of());
            return args;
        });
        new Thread(viewer).start();
        ViewerScenario scenario = new ViewerScenario(new WindowDriver(), Path.of(args[0]));
        scenario.demo();
        scenario.openAndReload();
        scenario.compare();
        scenario.zoomTogether();
        scenario.realScanner();
        scenario.export();
        scenario.cancelAndFail();
        scenario.chooseModels();
        scenario.user.menu("Light or Dark");
        scenario.user.awaitTrue(
                "the settings",
                () -> read(scenario.folder.resolve("viewer.properties")).contains("theme=dark"));
        scenario.user.menu("Quit");
        scenario.user.click("Discard");
        viewer.get();
    }

    private static String read(Path file) {
        try {
            return Files.readString(file);
        } catch (IOException e) {
            return e.toString();
        }
    }

    private void demo() {
        user.click("Run the demo");
        user.awaitMessage("Run 1:");
        assertThat(user.chart("Image", "1: spin-echo, brain2d").x().getLabel()).isEqualTo("x (mm)");
        user.type("TE (ms)", "1");
        user.awaitMessage("Error: TE = 1 ms is too short; the shortest possible is");
        user.menu("Sequence Tab");
        PlotView sequence = user.find(PlotView.class, "Sequence chart");
        user.awaitTrue(
                "the chart of the last valid settings to go",
                () -> sequence.figure().isEmpty());
    }

    private void openAndReload() throws IOException {
        Path file = folder.resolve("<html>\"scan\" \\u0041.seq");
        Pulseq.write(Protocol.epi().with(Setting.MATRIX, 16).build().withDefinitions(Map.of("Name", "first")), file);
        user.menu("Open…", file);
        user.chart("Sequence", "first");
        Pulseq.write(Protocol.epi().with(Setting.MATRIX, 32).build().withDefinitions(Map.of("Name", "second")), file);
        user.awaitMessage("Reloaded");
        user.chart("Sequence", "second");
    }

    private void compare() {
        user.click("Simulate");
        user.awaitMessage("Run 2:");
        user.click("Add motion…");
        user.type("To", "20");
        user.click("OK");
        user.chart("Phantom", "brain2d, at 0 ms");
        user.click("Simulate");
        user.awaitMessage("Run 3:");
        user.chart("Compare", "Two images and their difference");
        user.choose("Show", 1);
        String title =
                user.chart("Compare", "Relative difference").chart().getTitle().getText();
        assertThat(Double.parseDouble(title.substring(title.lastIndexOf(' ') + 1)))
                .isBetween(0.01, 2.0);
    }

    private void zoomTogether() {
        double whole = user.chart("Sequence", "second").x().getRange().getLength();
        PlotView view = user.find(PlotView.class, "Sequence chart");
        user.point(view, 0.6);
        user.robot.mouseWheel(-8);
        user.awaitTrue(
                "the zoom", () -> view.figure().orElseThrow().x().getRange().getLength() < whole / 3);
        assertThat(WindowDriver.onEventThread(view::readout))
                .matches("Time [\\d.]+ ms .*Gx \\S+ mT/m.*\nBlock \\d+, .*");
        assertThat(user.chart("Sequence", "second").x().getRange())
                .isEqualTo(user.chart("Signal", "3: ").x().getRange());
    }

    private void realScanner() throws IOException {
        user.type("Receive coils", "none.nii");
        user.awaitMessage("Error: none.nii: is no NIfTI file, and not a number of coils");
        user.type("Receive coils", "3");
        user.type("B1", "0.9");
        user.type("Noise σ", "0.5");
        user.type("Seed", "7");
        user.choose("Model", 1);
        user.tick("T2*");
        user.tick("Diffusion");
        user.type("Scanner", "low-0.55T");
        user.tick("Susceptibility");
        user.tick("T1 follows B0");
        user.type("Heart (/min)", "70");
        user.type("Breath (/min)", "12");
        user.type("Variability (%)", "5");
        user.type(
                "Change in time",
                Files.writeString(folder.resolve("uptake.csv"), "t (s),dR2 (1/s)\n0,0\n0.1,20\n")
                        .toString());
        user.click("Simulate");
        user.awaitMessage("Run 4:");
        assertThat(user.chart("Signal", "4: ").chart().getTitle().getText())
                .contains("T2*, Diffusion, Susceptibility", "uptake.csv", "Heart 70");
    }

    private void export() throws Exception {
        for (String name : List.of("chart.svg", "chart.png", "exported.csv", "exported.mrd")) {
            user.menu(name.startsWith("chart") ? "Export Chart…" : "Export Data…");
            if (name.startsWith("chart")) {
                user.type("Width (mm)", "85");
                user.click("OK");
            }
            user.chooseFile(folder.resolve(name));
            user.awaitMessage("Wrote " + folder.resolve(name));
        }
        user.menu("Copy as Script");
        user.awaitMessage("Copied");
        Files.writeString(folder.resolve("Study.java"), (String)
                Toolkit.getDefaultToolkit().getSystemClipboard().getData(DataFlavor.stringFlavor));
        user.menu("Open…", folder.resolve("exported.mrd"));
        user.chart("Image", "exported.mrd");
        user.menu("Export Data…", folder.resolve("exported.mrd"));
        user.awaitMessage("is an input, so it is not replaced");
    }

    private void cancelAndFail() throws IOException {
        Path table = folder.resolve("uptake.csv");
        Files.setLastModifiedTime(table, FileTime.fromMillis(0));
        user.menu("Image Tab");
        user.choose("Run", 3);
        user.menu("Restore Its Settings");
        user.awaitMessage(table + " has been saved anew");
        user.type("Scanner", "");
        List.of("Heart (/min)", "Breath (/min)", "Change in time").forEach(name -> user.type(name, ""));
        user.tick("Susceptibility");
        user.tick("T1 follows B0");
        user.type("Spins a voxel", "50");
        user.choose("Back end", 2);
        user.clickTogether("Simulate", "Cancel");
        user.awaitMessage("Cancelled");

        user.type("Spins a voxel", "");
        user.choose("Back end", 5);
        user.click("Simulate");
        user.awaitMessage("Error: tornado is not available");

        user.menu(
                "Open…",
                Files.writeString(folder.resolve("broken.seq"), "[VERSION]\nmajor one\nminor 5\nrevision 1\n"));
        user.awaitMessage("broken.seq:2: major must be");
        user.chart("Sequence", "second");
        user.menu("Compare Tab");
        JList<?> runs = user.find(JList.class, "Runs");
        assertThat(WindowDriver.onEventThread(() -> runs.getModel().getSize())).isEqualTo(5);
    }

    private void chooseModels() throws IOException {
        Path file = folder.resolve("gre.seq");
        Pulseq.write(Protocol.gre().with(Setting.MATRIX, 16).build(), file);
        user.menu("Open…", file);
        user.awaitMessage("Opened " + file);
        // Voxels that move through coils would take all of their budget.
        user.press("×");
        user.choose("Back end", 0);
        user.choose("Model", 0);
        user.type("Voxel (mm)", "8");
        user.click("Simulate");
        user.awaitMessage("Run 5:");
        assertThat(user.message()).contains(" voxels and ", "estimated error of", "Note: the model is voxels, since");
        user.chart("Signal", "voxels");

        user.type("Spins a voxel", "2");
        user.click("Simulate");
        user.awaitMessage("Run 6:");
        assertThat(user.message()).contains("spins (2 a voxel)", "Warning:").doesNotContain("estimated error of");
        user.choose("Model", 2);
        user.awaitMessage("Error: The model voxels fills each voxel by itself");
    }
}
