package org.spinloom.plots;

import static org.assertj.core.api.Assertions.assertThat;

import java.awt.Color;
import java.awt.event.InputEvent;
import java.awt.event.KeyEvent;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.FutureTask;
import java.util.stream.IntStream;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JTabbedPane;
import javax.swing.JTextArea;
import org.spinloom.plots.internal.chart.PlotView;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.pulseq.Pulseq;

/** Daily work in a small window, for a JVM that has a display. It leaves a session in the folder given. */
final class DailyScenario {
    private final WindowDriver user;
    private final Path folder;

    private DailyScenario(WindowDriver user, Path folder) {
        this.user = user;
        this.folder = folder;
    }

    private static FutureTask<?> open(List<Path> files) {
        FutureTask<?> viewer = new FutureTask<>(() -> {
            Viewer.open(files);
            return files;
        });
        new Thread(viewer).start();
        return viewer;
    }

    static void main(String[] args) throws Exception {
        Thread.setDefaultUncaughtExceptionHandler((_, failure) -> {
            failure.printStackTrace();
            Runtime.getRuntime().halt(1);
        });
        FutureTask<?> viewer = open(List.of());
        DailyScenario scenario = new DailyScenario(new WindowDriver(), Path.of(args[0]));
        scenario.user.click("Set up a scan");
        scenario.stepThroughPhantoms();
        scenario.findTheWay();
        scenario.goToAViolation();
        scenario.runTwice();
        scenario.quit();
        viewer.get();
        viewer = open(List.of(scenario.folder.resolve("day.spinloom")));
        scenario.restore();
        viewer.get();
    }

    private void stepThroughPhantoms() {
        JComboBox<?> phantoms = user.find(JComboBox.class, "Phantom");
        user.point(phantoms, 0.5);
        user.robot.mousePress(InputEvent.BUTTON1_DOWN_MASK);
        user.robot.mouseRelease(InputEvent.BUTTON1_DOWN_MASK);
        user.awaitTrue("the list", () -> phantoms.isPopupVisible() && phantoms.isFocusOwner());
        IntStream.of(KeyEvent.VK_DOWN, KeyEvent.VK_DOWN, KeyEvent.VK_DOWN, KeyEvent.VK_ENTER)
                .forEach(user::key);
        user.awaitTrue("the fourth phantom", () -> phantoms.getSelectedIndex() == 3 && phantoms.isFocusOwner());
        assertThat(user.message()).isEqualTo("Ready.");
    }

    private void awaitTime(String what, double from, double to) {
        PlotView view = user.find(PlotView.class, "Sequence chart");
        user.awaitTrue(
                what,
                () -> view.figure()
                        .filter(figure -> Math.abs(figure.x().getLowerBound() - from) < 1e-6
                                && Math.abs(figure.x().getUpperBound() - to) < 1e-6)
                        .isPresent());
    }

    private void findTheWay() {
        user.choose("Sequence", 3);
        user.chart("Sequence", "gre3d");
        user.type("TR", "500");
        awaitTime("the 500th TR", 4990, 5000);
        user.click("▶");
        awaitTime("the next TR", 5000, 5010);
        user.type("TR", "99999");
        user.awaitMessage("Error: there is no TR 99999");
        assertThat(user.groundOf(user.find(JTextArea.class, "Message"))).isEqualTo(new Color(0xfbdcdc));
        assertThat(user.cutOff()).isEmpty();
    }

    private void goToAViolation() throws IOException {
        Pulseq.write(
                Sequence.of(
                                Block.delay(1),
                                Block.builder()
                                        .gradient(Axis.X, Trapezoid.of(1e7, 2e-3, 0))
                                        .build(),
                                Block.delay(1))
                        .withDefinitions(Map.of("Name", "strong")),
                folder.resolve("strong.seq"));
        user.menu("Open…", folder.resolve("strong.seq"));
        user.chart("Sequence", "strong");
        awaitTime("all of the new sequence", 0, 2004);
        user.press("Violations");
        awaitTime("the violation's block", 999, 1005);
        user.key(KeyEvent.VK_ESCAPE);
    }

    private void runTwice() {
        user.choose("Sequence", 2);
        user.type("matrix", "16");
        user.type("Voxel (mm)", "8");
        user.type("Receive coils", "2");
        user.menu("k-space Tab");
        for (int run = 1; run <= 2; run++) {
            user.type("TE (ms)", String.valueOf(40 * run));
            user.menu("Simulate Now");
            user.awaitMessage("Run " + run + ":");
        }
        assertThat(WindowDriver.onEventThread(user.find(JTabbedPane.class, "Tabs")::getSelectedIndex))
                .as("the tab of k-space")
                .isEqualTo(3);
        user.type("Seed", "");
        for (String tab : List.of("k-space", "Phantom", "Signal", "Image", "Compare")) {
            user.chart(tab, "");
            assertThat(user.cutOff()).as(tab).isEmpty();
        }
        user.menu("Rename Run…");
        user.type("Name", "late echo");
        user.click("OK");
        user.chart("Image", "late echo");
    }

    private void quit() {
        user.menu("Quit");
        user.find(JLabel.class, "2 runs are not saved. ");
        user.click("Save…");
        user.chooseFile(folder.resolve("day"));
    }

    private void restore() {
        user.awaitMessage("Opened");
        user.chart("Image", "late echo");
        user.choose("Run", 0);
        user.chart("Image", "1: spin-echo, tubes, TE 40 ms");
        assertThat(user.text("TE (ms)")).isEqualTo("80");
        user.menu("Restore Its Settings");
        assertThat(user.text("TE (ms)")).isEqualTo("40");
        user.menu("Quit");
    }
}
