package org.spinloom.plots.internal.viewer;

import org.spinloom.gpu.internal.worker.Work;
import org.spinloom.plots.internal.chart.SequenceCharts;

/** The samples of the sequence that is set up. */
final class KSpaceTab extends ChartTab {
    private final Workspace workspace;

    KSpaceTab(Workspace workspace) {
        super("k-space", workspace.tasks);
        this.workspace = workspace;
    }

    @Override
    Content content() {
        return workspace.ofScene(scene -> scene.sequence().adcSamples() == 0
                ? new Text("The sequence has no readout.")
                : new Work(() -> SequenceCharts.kSpace(
                        scene.sequence(),
                        scene.scanner().larmorHz(),
                        scene.scanner().gradientResponse())));
    }
}
