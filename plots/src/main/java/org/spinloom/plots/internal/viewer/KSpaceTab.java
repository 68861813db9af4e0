package org.spinloom.plots.internal.viewer;

import java.awt.BorderLayout;
import java.util.List;
import java.util.Optional;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JSlider;
import org.jfree.data.Range;
import org.spinloom.gpu.internal.worker.Work;
import org.spinloom.plots.internal.chart.KSpaceCharts;
import org.spinloom.plots.internal.chart.Projection;
import org.spinloom.sequences.Axis;

/** The trajectory of the sequence that is set up, within the shared stretch of time, or the data that a run acquired. */
final class KSpaceTab extends ChartTab {
    private static final List<String> PLANES = List.of("auto", "kx, ky", "kx, kz", "ky, kz", "turned");

    private final JComboBox<String> kind =
            control(Widgets.choice("Show", List.of("Trajectory", "Acquired data"), name -> name, this::refresh));
    private final JComboBox<Run> run = control(workspace.runChooser(this::refresh));
    private final JComboBox<String> plane = control(Widgets.choice("Plane", PLANES, name -> name, this::refresh));
    private final JSlider turn = control(Widgets.slider("Turn", 360, 30, this::refresh));
    private final JSlider tilt = control(Widgets.slider("Tilt", 90, 25, this::refresh));
    private final Navigator navigator = new Navigator(this);
    private final JButton whole = control(
            Widgets.button("Whole scan", () -> workspace.time.set(workspace.time.scan(), workspace.time.scan())));
    private final Kept<KSpaceCharts> charts = new Kept<>();

    KSpaceTab(Workspace workspace) {
        super("k-space", workspace);
        panel.add(navigator.strip, BorderLayout.SOUTH);
        workspace.onScene(this::refresh);
        workspace.time.onChange(this::refresh);
    }

    @Override
    Content content() {
        boolean acquired = kind.getSelectedIndex() == 1;
        Widgets.show(run, acquired);
        navigator.setVisible(!acquired);
        whole.setVisible(!acquired);
        List.of(turn, tilt)
                .forEach(slider -> Widgets.show(slider, Widgets.chosen(plane).equals("turned")));
        Optional<Projection> chosen = switch (Widgets.chosen(plane)) {
            case "auto" -> Optional.empty();
            case "turned" ->
                Optional.of(Projection.turned(Math.toRadians(turn.getValue()), Math.toRadians(tilt.getValue())));
            default ->
                Optional.of(Projection.along(List.of(Axis.Z, Axis.Y, Axis.X).get(plane.getSelectedIndex() - 1)));
        };
        return acquired
                ? workspace.ofRun(each -> data(each, chosen))
                : workspace.ofScene(scene -> trajectory(scene, chosen));
    }

    private Content trajectory(Study.Scene scene, Optional<Projection> chosen) {
        Range millis = workspace.time.of(scene.guide().whole());
        return scene.sequence().adcSamples() == 0
                ? new Text("The sequence has no readout.")
                : new Work(() -> {
                    KSpaceCharts ready =
                            charts.of(scene.guide(), () -> new KSpaceCharts(scene.sequence(), scene.scanner()));
                    return ready.trajectory(chosen.orElseGet(ready::bestView), millis);
                });
    }

    private static Content data(Run run, Optional<Projection> chosen) {
        return run.samples()
                .<Content>map(samples -> new Work(() -> {
                    double[][] k =
                            run.data.k().orElseThrow(() -> new IllegalArgumentException("The file holds no k-space."));
                    return KSpaceCharts.magnitudes(
                            samples.name(), samples.signal(), k, chosen.orElseGet(() -> Projection.flattest(k)));
                }))
                .orElse(new Text("The file holds only an image."));
    }
}
