package org.spinloom.plots.internal.viewer;

import java.awt.BorderLayout;
import java.awt.GridLayout;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.swing.BorderFactory;
import javax.swing.JComboBox;
import javax.swing.JList;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.ScrollPaneConstants;
import org.spinloom.gpu.internal.worker.Work;
import org.spinloom.plots.internal.chart.ImageFrame;
import org.spinloom.plots.internal.chart.SignalCharts;

/** The runs that are selected: their images side by side, or their signals over each other. */
final class CompareTab extends ChartTab {
    private static final int MOST_IMAGES = 6;

    private final JList<Run> list;
    private final JComboBox<String> kind = control(Widgets.choice(
            "Show", List.of("Images", "Signals by sample", "Signals over time"), name -> name, this::refresh));
    private final ImageControls controls = new ImageControls(this, _ -> true);
    private int listed;

    CompareTab(Workspace workspace, RunActions actions) {
        super("Compare", workspace);
        list = Widgets.named("Runs", new JList<>(workspace.runs));
        list.setCellRenderer(Widgets.renderer(Run::name));
        list.setVisibleRowCount(3);
        list.setToolTipText("Hold Ctrl or Shift to select several runs");
        list.addListSelectionListener(_ -> {
            // The menus act on the chosen run, which must be one that is in view.
            lead().filter(_ -> list.isShowing()).ifPresent(workspace.runs::setSelectedItem);
            refresh();
        });
        workspace.onRuns(this::runsChanged);
        JPanel buttons = new JPanel(new GridLayout(2, 2, 4, 4));
        buttons.add(Widgets.button("Rename…", () -> lead().ifPresent(actions::rename)));
        buttons.add(Widgets.button("Inspect…", () -> lead().ifPresent(actions::inspect)));
        buttons.add(Widgets.button("Restore", () -> lead().ifPresent(actions::restore)));
        buttons.add(Widgets.button("Remove", () -> actions.remove(list.getSelectedValuesList())));
        JPanel south = new JPanel(new BorderLayout(4, 0));
        south.setBorder(BorderFactory.createEmptyBorder(2, 0, 2, 6));
        south.add(new JScrollPane(
                list,
                ScrollPaneConstants.VERTICAL_SCROLLBAR_AS_NEEDED,
                ScrollPaneConstants.HORIZONTAL_SCROLLBAR_NEVER));
        south.add(buttons, BorderLayout.EAST);
        panel.add(south, BorderLayout.SOUTH);
    }

    /** Returns the run that was selected last. */
    private Optional<Run> lead() {
        return Optional.ofNullable(workspace.runs.getElementAt(
                list.isSelectedIndex(list.getLeadSelectionIndex())
                        ? list.getLeadSelectionIndex()
                        : list.getSelectedIndex()));
    }

    /** A new run is compared with the one before. */
    private void runsChanged() {
        int count = workspace.runs.getSize();
        if (count > listed) {
            list.setSelectionInterval(Math.max(0, count - 2), count - 1);
            list.ensureIndexIsVisible(count - 1);
        }
        listed = count;
        list.repaint();
        refresh();
    }

    @Override
    Content content() {
        List<Run> runs = list.getSelectedValuesList();
        boolean ofImages = kind.getSelectedIndex() == 0;
        boolean allHaveOne = runs.size() > 1
                && runs.stream()
                        .allMatch(run -> ofImages
                                ? run.image().isPresent()
                                : run.samples().isPresent());
        controls.adaptTo(ofImages && allHaveOne ? runs.getFirst().image() : Optional.empty());
        if (runs.size() < 2) {
            return new Text("Select two or more runs below. Change a setting and simulate again to get another.");
        }
        if (!allHaveOne) {
            return new Text("One of these runs has no "
                    + (ofImages ? "image. Show their signals." : "signal. Show their images."));
        }
        if (!ofImages) {
            List<SignalCharts.Samples> all = runs.stream()
                    .map(run -> run.samples().orElseThrow())
                    .map(samples -> kind.getSelectedIndex() == 2 ? samples : samples.byIndex())
                    .toList();
            return new Work(() -> SignalCharts.comparison(all, 0));
        }
        return runs.size() > MOST_IMAGES ? new Text("Select at most " + MOST_IMAGES + " runs.") : images(runs);
    }

    private Content images(List<Run> runs) {
        ImageControls.Look look = controls.look();
        int frame = controls.frame.getValue();
        int slice = controls.slice.getValue();
        List<String> names = runs.stream().map(run -> run.tellFrom(runs, false)).toList();
        return new Work(() -> {
            List<ImageFrame> images = IntStream.range(0, runs.size())
                    .mapToObj(i -> runs.get(i)
                            .frame(
                                    names.get(i),
                                    Math.min(
                                            frame,
                                            runs.get(i).image().orElseThrow().frames() - 1),
                                    look.part()))
                    .toList();
            return look.of(images, null).sideBySide(images, slice);
        });
    }
}
