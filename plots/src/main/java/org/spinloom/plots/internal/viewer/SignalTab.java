package org.spinloom.plots.internal.viewer;

import java.util.List;
import javax.swing.JComboBox;
import javax.swing.JSlider;
import org.spinloom.plots.internal.chart.SignalCharts;

/** A run's signal, or the spectrum of one of its readouts. */
final class SignalTab extends ChartTab {
    private final Workspace workspace;
    private final JComboBox<String> kind;
    private final JSlider coil;
    private final JSlider readout;

    SignalTab(Workspace workspace) {
        super("Signal", workspace.tasks);
        this.workspace = workspace;
        control(workspace.runChooser(this::refresh));
        kind = control(Widgets.choice(
                "Show", List.of("Signal over time", "Signal by sample", "Spectrum"), name -> name, this::refresh));
        coil = control(Widgets.slider("Coil", 0, 0, this::refresh));
        readout = control(Widgets.slider("Readout", 0, 0, this::refresh));
    }

    @Override
    Content content() {
        boolean spectrum = kind.getSelectedIndex() == 2;
        boolean timed = kind.getSelectedIndex() == 0;
        Widgets.offer(
                coil, workspace.run().map(run -> run.raw().signal().coils()).orElse(1));
        Widgets.offer(
                readout,
                workspace
                        .run()
                        .map(run -> spectrum ? Math.max(1, run.raw().readouts()) : 1)
                        .orElse(1));
        int whichCoil = coil.getValue();
        int whichReadout = readout.getValue();
        return workspace.ofRun(run -> run.raw().readouts() == 0
                ? new Text("The run has no readout.")
                : new Work(() -> spectrum
                        ? SignalCharts.spectrum(run.raw(), whichReadout, whichCoil)
                        : SignalCharts.signal(
                                timed ? run.samples() : run.samples().byIndex(), whichCoil)));
    }
}
