package org.spinloom.plots.internal.viewer;

import java.awt.BorderLayout;
import java.util.List;
import java.util.Locale;
import java.util.stream.DoubleStream;
import javax.swing.JComboBox;
import javax.swing.JList;
import javax.swing.JScrollPane;
import javax.swing.SwingUtilities;
import javax.swing.event.ListDataEvent;
import javax.swing.event.ListDataListener;
import org.spinloom.core.Result;
import org.spinloom.formats.MrImage;
import org.spinloom.motion.Point;
import org.spinloom.plots.internal.chart.ImageCharts;
import org.spinloom.plots.internal.chart.SignalCharts;
import org.spinloom.sequences.internal.Decimals;

/** Overlays the runs that are selected, and shows how far each is from the first of them. */
final class CompareTab extends ChartTab {

    private final JList<Run> list;
    private final JComboBox<String> kind = control(Widgets.choice(
            "Show",
            List.of("Signals by sample", "Signals over time", "Difference of images"),
            name -> name,
            this::refresh));

    CompareTab(Workspace workspace) {
        super("Compare", workspace.tasks);

        list = Widgets.named("Runs", new JList<>(workspace.runs));
        list.setCellRenderer(Widgets.renderer(CompareTab::describe));
        list.setVisibleRowCount(4);
        list.setToolTipText("Hold Ctrl or Shift to select several runs");
        list.addListSelectionListener(_ -> refresh());
        workspace.runs.addListDataListener(new ListDataListener() {
            @Override
            public void intervalAdded(ListDataEvent e) {
                SwingUtilities.invokeLater(() -> list.setSelectionInterval(
                        Math.max(0, workspace.runs.getSize() - 2), workspace.runs.getSize() - 1));
            }

            @Override
            public void intervalRemoved(ListDataEvent e) {
                refresh();
            }

            @Override
            public void contentsChanged(ListDataEvent e) {}
        });
        control(Widgets.button(
                "Remove selected runs", () -> list.getSelectedValuesList().forEach(workspace.runs::removeElement)));
        panel.add(new JScrollPane(list), BorderLayout.SOUTH);
    }

    private static String describe(Run run) {
        Result result = run.result();
        return run.name() + "   —   "
                + String.format(Locale.ROOT, "%,d samples", run.raw().signal().samples())
                + (result == null
                        ? ", from a file"
                        : ", " + result.provenance().getFirst().backend() + ", "
                                + Decimals.rounded(result.elapsedSeconds(), 2) + " s");
    }

    @Override
    Content content() {
        List<Run> runs = list.getSelectedValuesList();
        if (runs.size() < 2) {
            return new Text(
                    "Select two or more runs below. Change the motion or the back end and simulate again to get another.");
        }
        boolean timed = kind.getSelectedIndex() == 1;
        if (kind.getSelectedIndex() < 2) {
            return new Work(() -> SignalCharts.comparison(
                    runs.stream()
                            .map(run -> timed ? run.samples() : run.samples().byIndex())
                            .toList(),
                    0));
        }
        MrImage a = runs.get(0).image();
        MrImage b = runs.get(1).image();
        if (runs.size() > 2 || a == null || b == null || !grid(a).equals(grid(b))) {
            return new Text("Select two runs whose images have the same grid.");
        }
        return new Work(() -> {
            MrImage difference = a.map(
                    "difference",
                    (i, j, k) -> Math.hypot(a.re(i, j, k, 0) - b.re(i, j, k, 0), a.im(i, j, k, 0) - b.im(i, j, k, 0)));
            return ImageCharts.of(
                    "|Difference| of the images",
                    difference,
                    ImageCharts.brightestSlice(difference),
                    0,
                    ImageCharts.Look.WHOLE);
        });
    }

    private static List<Long> grid(MrImage image) {
        Point far = image.position(image.width(), image.height(), image.depth() - 1);
        return DoubleStream.of(
                        image.width(), image.height(), image.depth(), 1e5 * far.x(), 1e5 * far.y(), 1e5 * far.z())
                .mapToObj(Math::round)
                .toList();
    }
}
