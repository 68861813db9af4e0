package org.spinloom.plots.internal.viewer;

import java.util.List;
import javax.swing.JComboBox;
import org.spinloom.plots.internal.chart.SequenceCharts;

/** The diagram, the moments or the slew rate of the sequence that is set up. */
final class SequenceTab extends ChartTab {
    private final Workspace workspace;
    private final JComboBox<String> kind =
            control(Widgets.choice("Show", List.of("Diagram", "Moments", "Slew rate"), name -> name, this::refresh));

    SequenceTab(Workspace workspace) {
        super("Sequence", workspace.tasks);
        this.workspace = workspace;
    }

    @Override
    Content content() {
        String chosen = Widgets.chosen(kind);
        return workspace.ofScene(scene -> new Work(() -> switch (chosen) {
            case "Diagram" ->
                SequenceCharts.diagram(scene.sequence(), scene.scanner().larmorHz());
            case "Moments" ->
                SequenceCharts.moments(scene.sequence(), scene.scanner().larmorHz());
            default -> SequenceCharts.slew(scene.sequence());
        }));
    }
}
