package org.spinloom.plots.internal.viewer;

import java.awt.BorderLayout;
import java.awt.Insets;
import java.util.List;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.function.Function;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JPopupMenu;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;
import javax.swing.JToggleButton;
import javax.swing.SwingUtilities;
import org.jfree.data.Range;
import org.spinloom.gpu.internal.worker.Work;
import org.spinloom.plots.internal.chart.PlotView;
import org.spinloom.plots.internal.chart.SequenceCharts;
import org.spinloom.plots.internal.chart.SequenceGuide;
import org.spinloom.plots.internal.chart.TickAxis;
import org.spinloom.sequences.design.Violation;

/** The diagram, the moments or the slew rate of the sequence that is set up, with its figures and a ruler. */
final class SequenceTab extends ChartTab {
    private static final String RULER_HINT = "Drag with Shift, or with Ruler on, to measure Δt and area";
    /** The ruler's ends snap to corners within so many pixels. */
    private static final int SNAP = 8;

    private final JComboBox<String> kind =
            control(Widgets.choice("Show", List.of("Diagram", "Moments", "Slew rate"), name -> name, this::refresh));
    private final Navigator navigator = new Navigator(this);
    private final JToggleButton ruler = control(Widgets.toggle("Ruler", this::armRuler));
    private final JButton echo = fact("Real TE", "Go to the echo", SequenceTab::toEcho);
    private final JButton repetition = fact(
            "Real TR",
            "Go to the TR of the echo",
            guide -> guide.repetition(
                    guide.repetitionAt(1e3 * guide.summary.echoSeconds().orElse(0))));
    private final JButton duration = fact("Duration", "Show all", SequenceGuide::whole);
    private final JButton violations = control(Widgets.button("Violations", this::listViolations));
    private final JTextArea measured = Widgets.text("Measured");

    SequenceTab(Workspace workspace) {
        super("Sequence", workspace);
        measured.setMargin(new Insets(2, 12, 2, 12));
        JPanel south = new JPanel(new BorderLayout());
        south.add(navigator.strip);
        south.add(measured, BorderLayout.SOUTH);
        panel.add(south, BorderLayout.SOUTH);
        armRuler();
        workspace.onScene(this::sceneChanged);
    }

    private JButton fact(String name, String tip, Function<SequenceGuide, Range> place) {
        JButton button = Widgets.button(name, () -> go(place));
        button.setToolTipText(tip);
        return control(button);
    }

    private void go(Function<SequenceGuide, Range> place) {
        workspace
                .scene()
                .map(Study.Scene::guide)
                .ifPresent(guide -> workspace.time.set(guide.whole(), place.apply(guide)));
    }

    private static Range toEcho(SequenceGuide guide) {
        double echo = 1e3 * guide.summary.echoSeconds().orElse(0);
        return Navigator.around(new Range(
                echo - 1e3 * guide.summary.teSeconds().orElse(0),
                guide.block(guide.blockAt(echo)).getUpperBound()));
    }

    private static void showTime(JButton button, String name, OptionalDouble seconds) {
        button.setVisible(seconds.isPresent());
        button.setText(name + " " + TickAxis.time(1e3 * seconds.orElse(0)));
    }

    private void sceneChanged() {
        Optional<SequenceGuide> guide = workspace.scene().map(Study.Scene::guide);
        showTime(echo, "TE", guide.map(each -> each.summary.teSeconds()).orElse(OptionalDouble.empty()));
        showTime(repetition, "TR", guide.map(each -> each.summary.trSeconds()).orElse(OptionalDouble.empty()));
        showTime(
                duration,
                "Duration",
                guide.stream()
                        .mapToDouble(each -> each.sequence.durationSeconds())
                        .findFirst());
        int count = guide.map(each -> each.violations.size()).orElse(0);
        violations.setVisible(guide.isPresent());
        violations.setEnabled(count > 0);
        violations.setText(count == 0 ? "No violations" : count + (count == 1 ? " violation…" : " violations…"));
        view.setBand(null);
        measured.setText(RULER_HINT);
        refresh();
    }

    /** The list stays open below the chart, which follows its selection. */
    private void listViolations() {
        List<Violation> all =
                workspace.scene().map(scene -> scene.guide().violations).orElse(List.of());
        JList<Violation> list = Widgets.named("Violation list", new JList<>(all.toArray(Violation[]::new)));
        list.setCellRenderer(Widgets.renderer(Violation::toString));
        list.setVisibleRowCount(Math.min(4, all.size()));
        list.addListSelectionListener(_ -> Optional.ofNullable(list.getSelectedValue())
                .ifPresent(violation -> go(guide -> Navigator.around(guide.block(violation.block())))));
        JPopupMenu popup = new JPopupMenu();
        popup.add(new JScrollPane(list));
        popup.show(measured, 0, measured.getHeight() - popup.getPreferredSize().height);
        list.setSelectedIndex(0);
        SwingUtilities.invokeLater(list::requestFocus);
    }

    private void armRuler() {
        view.setTool(this::measure, !ruler.isSelected());
    }

    private void measure(PlotView.Gesture drag) {
        workspace.scene().map(Study.Scene::guide).ifPresent(guide -> {
            double from = guide.snap(drag.from().getX(), SNAP * drag.pixel());
            double to = guide.snap(drag.to().getX(), SNAP * drag.pixel());
            Range span = new Range(Math.min(from, to), Math.max(from, to));
            view.setBand(span);
            measured.setText(guide.measure(span));
        });
    }

    @Override
    Content content() {
        String chosen = Widgets.chosen(kind);
        return workspace.ofScene(scene -> new Work(() -> switch (chosen) {
            case "Diagram" -> SequenceCharts.diagram(scene.sequence(), scene.scanner());
            case "Moments" -> SequenceCharts.moments(scene.sequence(), scene.scanner());
            default -> SequenceCharts.slew(scene.sequence(), scene.scanner());
        }));
    }
}
