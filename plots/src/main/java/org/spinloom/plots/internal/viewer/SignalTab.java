package org.spinloom.plots.internal.viewer;

import java.util.List;
import java.util.Optional;
import javax.swing.JComboBox;
import javax.swing.JSlider;
import org.spinloom.formats.RawData;
import org.spinloom.gpu.internal.worker.Work;
import org.spinloom.plots.internal.chart.SignalCharts;

/** A run's signal, or the spectrum of one of its readouts. */
final class SignalTab extends ChartTab {
    private final JComboBox<String> kind;
    private final JSlider coil;
    private final JSlider readout;

    SignalTab(Workspace workspace) {
        super("Signal", workspace);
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
        Optional<RawData> raw = workspace.run().flatMap(run -> Optional.ofNullable(run.data.raw()));
        Widgets.offer(coil, workspace.run().map(run -> run.data.coils()).orElse(1));
        Widgets.offer(
                readout,
                raw.filter(_ -> spectrum)
                        .map(data -> Math.max(1, data.readouts()))
                        .orElse(1));
        int whichCoil = coil.getValue();
        int whichReadout = readout.getValue();
        return workspace.ofRun(run -> run.samples()
                .filter(samples -> samples.signal().samples() > 0)
                .map(samples -> !spectrum
                        ? new Work(() -> SignalCharts.signal(timed ? samples : samples.byIndex(), whichCoil))
                        : raw.<Content>map(data -> new Work(() -> SignalCharts.spectrum(data, whichReadout, whichCoil)))
                                .orElse(new Text("A spectrum needs raw data, which tells the readouts apart.")))
                .orElse(new Text("The run has no signal.")));
    }
}
