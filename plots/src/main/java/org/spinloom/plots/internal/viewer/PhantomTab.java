package org.spinloom.plots.internal.viewer;

import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JSlider;
import javax.swing.JTextField;
import javax.swing.JToggleButton;
import javax.swing.Timer;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;
import org.spinloom.gpu.internal.worker.Work;
import org.spinloom.plots.internal.chart.PhantomCharts;
import org.spinloom.sequences.Axis;

/** Maps of the phantom that is set up, at any time of its sequence. */
final class PhantomTab extends ChartTab {
    private static final int TIME_STEPS = 1000;
    private static final int FRAME_MILLIS = 50;
    private static final String MOTION = "Motion curves";

    private static final List<SpinProperty> PROPERTIES = List.of(
            SpinProperty.T1_SECONDS,
            SpinProperty.T2_SECONDS,
            SpinProperty.T2_STAR_SECONDS,
            SpinProperty.DENSITY,
            SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND,
            SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND);

    private final JComboBox<String> property = control(Widgets.choice(
            "Show",
            Stream.concat(PROPERTIES.stream().map(PhantomCharts::label), Stream.of(MOTION))
                    .toList(),
            name -> name,
            this::refresh));
    private final JComboBox<Axis> normal = control(Widgets.choice(
            "Along", List.of(Axis.Z, Axis.Y, Axis.X), axis -> axis.name().toLowerCase(Locale.ROOT), this::turned));
    private final JSlider slice = control(Widgets.slider("Slice", 0, 0, this::refresh));
    private final JSlider time = control(Widgets.slider("Time", TIME_STEPS, 0, this::slid));
    private final JTextField millis = control(Widgets.field("At (ms)", "0", this::refresh));
    private final JToggleButton play = control(Widgets.named("Play", new JToggleButton("Play")));
    private final JCheckBox stripes = control(Widgets.named("Stripes", new JCheckBox("Stripes")));
    private final Timer clock = new Timer(FRAME_MILLIS, _ -> tick());
    private @Nullable Source source;
    private @Nullable Phantom charted;
    private @Nullable PhantomCharts charts;
    /** Whether the slider is being moved to the time that was typed or played. */
    private boolean following;

    PhantomTab(Workspace workspace) {
        super("Phantom", workspace);
        workspace.onScene(this::refresh);
        stripes.setToolTipText("Dark bands that move with the spins");
        stripes.addItemListener(_ -> refresh());
        play.addActionListener(_ -> clock.start());
    }

    /** A motion is shown for as long as the sequence lasts, and at least until its first cycle ends. */
    private static double span(Study.Scene scene) {
        return Math.max(
                Math.max(1e-3, scene.sequence().durationSeconds()),
                scene.shown().motions().stream()
                        .flatMapToDouble(
                                motion -> DoubleStream.of(motion.curve().knotsSeconds()))
                        .max()
                        .orElse(0));
    }

    private void setTime(double seconds) {
        FieldControl.of(millis).setText().accept(Decimals.plain(Math.rint(1e4 * seconds) / 10));
    }

    private void slid() {
        workspace
                .scene()
                .filter(_ -> !following)
                .ifPresent(scene -> setTime(span(scene) * time.getValue() / TIME_STEPS));
    }

    /** Plays in real time, or slower where the eye could not follow, and takes at least two seconds. */
    private void tick() {
        Study.Scene scene = workspace.scene().orElse(null);
        if (scene == null
                || charts == null
                || !play.isSelected()
                || !play.isShowing()
                || !Typed.isNumber(millis.getText())) {
            play.setSelected(false);
            clock.stop();
        } else {
            double step = Math.min(charts.longestStepSeconds(), FRAME_MILLIS / 1e3 * Math.min(1, span(scene) / 2));
            setTime((Widgets.number(millis, 0) / 1e3 + Math.max(1e-4, step)) % span(scene));
        }
    }

    private void turned() {
        if (charts != null) {
            Widgets.offer(slice, charts.slices(Widgets.chosen(normal)));
            slice.setValue((slice.getMaximum() + 1) / 2);
        }
        refresh();
    }

    @Override
    Content content() {
        return workspace.ofScene(scene -> {
            PhantomCharts ready = charts;
            if (ready == null || !scene.shown().equals(charted)) {
                workspace.tasks.run(PhantomCharts.class, () -> new PhantomCharts(scene.shown()), made -> {
                    boolean sameSpins = scene.study().phantom().equals(source)
                            && charts != null
                            && charts.slices(Widgets.chosen(normal)) == made.slices(Widgets.chosen(normal));
                    charted = scene.shown();
                    source = scene.study().phantom();
                    charts = made;
                    if (sameSpins) {
                        refresh();
                    } else {
                        normal.setSelectedItem(made.bestNormal());
                        stripes.setSelected(made.flows());
                        turned();
                    }
                });
                return new Text("");
            }
            boolean curves = Widgets.chosen(property).equals(MOTION);
            boolean plays = !curves && !scene.shown().motions().isEmpty();
            List.of(time, millis, play, stripes).forEach(control -> Widgets.show(control, plays));
            normal.getParent().setVisible(!curves);
            slice.getParent().setVisible(!curves && slice.getMaximum() > 0);
            SpinProperty chosen = PROPERTIES.get(curves ? 0 : property.getSelectedIndex());
            Axis along = Widgets.chosen(normal);
            int index = slice.getValue();
            double seconds = plays ? Widgets.number(millis, 0) / 1e3 : 0;
            boolean striped = plays && stripes.isSelected();
            following = true;
            time.setValue((int) Math.round(TIME_STEPS * seconds / span(scene)));
            following = false;
            return new Work(
                    () -> curves ? ready.motion(span(scene)) : ready.map(chosen, along, index, seconds, striped));
        });
    }
}
