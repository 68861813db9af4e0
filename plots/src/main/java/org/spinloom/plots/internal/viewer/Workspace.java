package org.spinloom.plots.internal.viewer;

import java.awt.Dimension;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JComboBox;
import org.jspecify.annotations.Nullable;
import org.spinloom.plots.internal.chart.TimeWindow;

/** What the tabs show: the scene that is set up, the runs so far, and a stretch of time. */
final class Workspace {
    final Tasks tasks;
    final MessageBar messages;
    final TimeWindow time = new TimeWindow();
    /** The runs. Its selection is the run that the tabs show, and every chooser of runs shares it. */
    final DefaultComboBoxModel<Run> runs = new DefaultComboBoxModel<>();

    private final List<Runnable> sceneListeners = new ArrayList<>();
    private final List<Runnable> runListeners = new ArrayList<>();
    private Study.@Nullable Scene scene;
    private String noScene = "Choose a sequence and a phantom.";

    Workspace(MessageBar messages) {
        this.messages = messages;
        tasks = new Tasks(messages::complain);
    }

    Optional<Study.Scene> scene() {
        return Optional.ofNullable(scene);
    }

    void onScene(Runnable listener) {
        sceneListeners.add(listener);
    }

    void show(Study.Scene next) {
        scene = next;
        sceneListeners.forEach(Runnable::run);
    }

    void showNoScene(String why) {
        scene = null;
        noScene = why;
        sceneListeners.forEach(Runnable::run);
    }

    Optional<Run> run() {
        return Optional.ofNullable((Run) runs.getSelectedItem());
    }

    List<Run> allRuns() {
        return IntStream.range(0, runs.getSize()).mapToObj(runs::getElementAt).toList();
    }

    /** Calls back when a run comes, goes or gets another name. */
    void onRuns(Runnable listener) {
        runListeners.add(listener);
    }

    void add(Run run) {
        runs.addElement(run);
        runs.setSelectedItem(run);
        nameRuns();
    }

    /** The new run takes the old one's place and name. */
    void replace(Run old, Run run) {
        boolean wasChosen = old.equals(runs.getSelectedItem());
        run.given = old.given;
        runs.insertElementAt(run, runs.getIndexOf(old));
        if (wasChosen) {
            runs.setSelectedItem(run);
        }
        remove(old);
    }

    void remove(Run run) {
        runs.removeElement(run);
        nameRuns();
    }

    void nameRuns() {
        List<Run> all = allRuns();
        all.forEach(run -> run.nameAmong(all));
        runListeners.forEach(Runnable::run);
    }

    JComboBox<Run> runChooser(Runnable changed) {
        JComboBox<Run> box = Widgets.choice("Run", List.of(), Run::name, () -> {});
        box.setModel(runs);
        box.addItemListener(_ -> changed.run());
        onRuns(box::repaint);
        onRuns(changed);
        box.setPreferredSize(new Dimension(17 * box.getFont().getSize(), box.getPreferredSize().height));
        return box;
    }

    ChartTab.Content ofScene(Function<Study.Scene, ChartTab.Content> content) {
        return scene == null ? new ChartTab.Text(noScene) : content.apply(scene);
    }

    ChartTab.Content ofRun(Function<Run, ChartTab.Content> content) {
        return run().map(content).orElse(new ChartTab.Text("Press Simulate, or open raw data."));
    }
}
