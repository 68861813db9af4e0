package org.spinloom.plots.internal.viewer;

import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.DefaultComboBoxModel;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import org.spinloom.core.SpinProperty;
import org.spinloom.formats.GroundTruth;
import org.spinloom.formats.MrImage;
import org.spinloom.gpu.internal.worker.Work;
import org.spinloom.plots.internal.chart.ImageCharts;
import org.spinloom.plots.internal.chart.ImageFrame;
import org.spinloom.plots.internal.chart.PlotView;
import org.spinloom.plots.internal.chart.TickAxis;
import org.spinloom.plots.internal.chart.TruthOverlay;

/** A run's image: a slice or three planes, of all coils or of one, perhaps under its ground truth. */
final class ImageTab extends ChartTab {
    private static final String ALL_COILS = "all";
    private static final List<String> TRUTHS = List.of("none", "tissues", "T1", "T2", "density");

    private final ImageControls controls;
    private final JComboBox<String> coil;
    private final JComboBox<String> truth;
    private final JCheckBox planes = Widgets.named("Three planes", new JCheckBox("Three planes"));
    private final Kept<TruthOverlay> overlay = new Kept<>();
    /** The voxel through which the three planes go. */
    private int[] voxel = {-1, -1, 0};

    ImageTab(Workspace workspace) {
        super("Image", workspace);
        control(workspace.runChooser(this::refresh));
        coil = control(Widgets.choice("Coil", List.of(ALL_COILS), name -> name, this::refresh));
        controls = new ImageControls(this, pane -> pane == 0);
        control(planes).addItemListener(_ -> refresh());
        planes.setToolTipText("A click moves the planes");
        truth = control(Widgets.choice("Truth", TRUTHS, name -> name, this::refresh));
        view.onClick(this::movePlanes);
    }

    private void movePlanes(PlotView.Gesture click) {
        workspace
                .run()
                .flatMap(Run::image)
                .filter(_ -> click.isMap() && planes.isVisible() && planes.isSelected())
                .ifPresent(image -> {
                    voxel = ImageCharts.voxelAt(image, voxel, click.pane(), click.to());
                    controls.slice.setValue(voxel[2]);
                    refresh();
                });
    }

    private void offerCoils(int coils) {
        if (coil.getItemCount() != coils + 1) {
            coil.setModel(new DefaultComboBoxModel<>(Stream.concat(
                            Stream.of(ALL_COILS), IntStream.range(0, coils).mapToObj(String::valueOf))
                    .toArray(String[]::new)));
        }
        Widgets.show(coil, coils > 1);
    }

    @Override
    Content content() {
        Optional<MrImage> found = workspace.run().flatMap(Run::image);
        controls.adaptTo(found);
        offerCoils(workspace
                .run()
                .filter(run -> run.coils != null)
                .map(run -> run.data.coils())
                .orElse(1));
        planes.setVisible(found.map(MrImage::depth).orElse(1) > 1);
        Widgets.show(
                truth,
                found.isPresent()
                        && workspace.run().filter(run -> run.scene != null).isPresent());
        return workspace.ofRun(run -> found.map(image -> work(run, image))
                .orElse(new Text("No image: " + run.data.noImage().replace("the scan holds no image: ", "") + ".")));
    }

    private Content work(Run run, MrImage image) {
        boolean fits = voxel[0] >= 0 && voxel[0] < image.width() && voxel[1] < image.height();
        int[] through = {
            fits ? voxel[0] : image.width() / 2, fits ? voxel[1] : image.height() / 2, controls.slice.getValue()
        };
        voxel = through;
        ImageControls.Look look = controls.look();
        boolean inPlanes = planes.isVisible() && planes.isSelected();
        int frame = controls.frame.getValue();
        int whichCoil = coil.getSelectedIndex() - 1;
        String name = run.name();
        String whichTruth = Widgets.chosen(truth);
        return new Work(() -> {
            ImageFrame shown = whichCoil < 0 || run.coils == null
                    ? run.frame(name, frame, look.part())
                    : run.coils.ofCoil(name, whichCoil, frame);
            Study.Scene scene = run.scene;
            ImageCharts charts = look.of(
                    List.of(shown),
                    scene == null || whichTruth.equals("none")
                            ? null
                            : overlay.of(List.of(run, whichTruth), () -> truthOf(scene, image, whichTruth)));
            return inPlanes ? charts.planes(shown, through) : charts.slice(shown, through[2]);
        });
    }

    /** Tissue that moves or changes is shown as it is when the centre of k-space is read. */
    private static TruthOverlay truthOf(Study.Scene scene, MrImage image, String kind) {
        double seconds = scene.guide().summary.echoSeconds().orElse(0);
        boolean steady =
                scene.shown().motions().isEmpty() && scene.shown().changes().isEmpty();
        GroundTruth truth = GroundTruth.of(scene.simulation(), image).at(seconds);
        String when = steady
                ? ""
                : " at " + TickAxis.time(Math.rint(1e3 * seconds))
                        + (image.frames() > 1 ? ", not at this frame's time" : "");
        return switch (kind) {
            case "T1" -> TruthOverlay.of(truth, SpinProperty.T1_SECONDS, when);
            case "T2" -> TruthOverlay.of(truth, SpinProperty.T2_SECONDS, when);
            case "density" -> TruthOverlay.of(truth, SpinProperty.DENSITY, when);
            default -> TruthOverlay.ofTissues(truth, when);
        };
    }
}
