package org.spinloom.plots.internal.viewer;

import java.awt.Dimension;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JComboBox;
import org.jspecify.annotations.Nullable;

/** What the tabs show: the scene that is set up, and the runs so far. */
final class Workspace {
    final Tasks tasks;

    /** The runs. Its selection is the run that the tabs show, and every chooser of runs shares it. */
    final DefaultComboBoxModel<Run> runs = new DefaultComboBoxModel<>();

    Study.@Nullable Scene scene;

    /** Why there is no scene. */
    String noScene = "Choose a sequence and a phantom.";

    Workspace(Tasks tasks) {
        this.tasks = tasks;
    }

    Optional<Run> run() {
        return Optional.ofNullable((Run) runs.getSelectedItem());
    }

    List<Run> allRuns() {
        return IntStream.range(0, runs.getSize()).mapToObj(runs::getElementAt).toList();
    }

    JComboBox<Run> runChooser(Runnable changed) {
        JComboBox<Run> box = Widgets.choice("Run", List.of(), Run::name, () -> {});
        box.setModel(runs);
        box.addItemListener(_ -> changed.run());
        box.setPreferredSize(new Dimension(190, box.getPreferredSize().height));
        return box;
    }

    ChartTab.Content ofScene(Function<Study.Scene, ChartTab.Content> content) {
        return scene == null ? new ChartTab.Text(noScene) : content.apply(scene);
    }

    ChartTab.Content ofRun(Function<Run, ChartTab.Content> content) {
        return run().map(content).orElse(new ChartTab.Text("Press Simulate, or open raw data."));
    }
}
