package org.spinloom.plots.internal.viewer;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import javax.swing.JComboBox;
import javax.swing.JSlider;
import org.jspecify.annotations.Nullable;
import org.spinloom.formats.MrImage;
import org.spinloom.plots.internal.chart.ImageCharts;
import org.spinloom.reconstruction.Reconstruction;

/** A run's image, with its window and level. */
final class ImageTab extends ChartTab {
    private static final int STEPS = 100;

    private final Workspace workspace;
    private final JComboBox<String> part;
    private final JSlider window;
    private final JSlider level;
    private final JSlider slice;
    private final JSlider frame;
    private final JSlider coil;

    /** The last run whose coils were reconstructed one by one, and their image. Only the tab's task uses them. */
    private final AtomicReference<Map.@Nullable Entry<Run, MrImage>> byCoil = new AtomicReference<>();

    ImageTab(Workspace workspace) {
        super("Image", workspace.tasks);
        this.workspace = workspace;
        control(workspace.runChooser(this::refresh));
        part = control(Widgets.choice("Show", List.of("Magnitude", "Phase"), name -> name, this::refresh));
        window = control(Widgets.slider("Window", STEPS, STEPS, this::refresh));
        level = control(Widgets.slider("Level", STEPS, STEPS / 2, this::refresh));
        nextRow();
        slice = control(Widgets.slider("Slice", 0, 0, this::refresh));
        frame = control(Widgets.slider("Echo or frame", 0, 0, this::refresh));
        coil = control(Widgets.slider("Coil", 0, 0, this::refresh));
    }

    @Override
    Content content() {
        Optional<MrImage> found = workspace.run().flatMap(run -> Optional.ofNullable(run.image()));
        int coils = workspace.run().map(run -> run.raw().signal().coils()).orElse(1);
        int depth = found.map(MrImage::depth).orElse(1);
        boolean otherDepth = slice.getMaximum() != depth - 1;
        Widgets.offer(slice, depth);
        Widgets.offer(frame, found.map(MrImage::frames).orElse(1));
        // The first place of the slider is all coils together.
        Widgets.offer(coil, found.isPresent() && coils > 1 ? coils + 1 : 1);
        if (otherDepth) {
            slice.setValue(depth / 2);
        }
        ImageCharts.Look look = new ImageCharts.Look(
                part.getSelectedIndex() == 1,
                Math.max(1, window.getValue()) / (double) STEPS,
                level.getValue() / (double) STEPS);
        window.setEnabled(!look.phase());
        level.setEnabled(!look.phase());
        int whichSlice = slice.getValue();
        int whichFrame = frame.getValue();
        int whichCoil = coil.getValue() - 1;
        return workspace.ofRun(run -> found.<Content>map(image -> new Work(() -> whichCoil < 0
                        ? ImageCharts.of(run.name(), image, whichSlice, whichFrame, look)
                        : ImageCharts.of(run.name(), coilsOf(run), whichSlice, whichFrame * coils + whichCoil, look)))
                .orElse(new Text("No image: " + run.noImage().replace("the scan holds no image: ", "") + ".")));
    }

    private MrImage coilsOf(Run run) {
        Map.Entry<Run, MrImage> kept = byCoil.get();
        if (kept == null || !kept.getKey().equals(run)) {
            kept = Map.entry(run, Reconstruction.of(run.raw()).keepingCoils().run());
            byCoil.set(kept);
        }
        return kept.getValue();
    }
}
