package org.spinloom.plots.internal.viewer;

import static org.spinloom.plots.internal.viewer.Widgets.chosen;
import static org.spinloom.plots.internal.viewer.Widgets.field;
import static org.spinloom.plots.internal.viewer.Widgets.hinted;
import static org.spinloom.plots.internal.viewer.Widgets.number;

import java.awt.BorderLayout;
import java.awt.Dimension;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.GridLayout;
import java.awt.Insets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.BorderFactory;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JTextField;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.TissueModel;
import org.spinloom.core.internal.catalogue.BuiltInPhantom;
import org.spinloom.formats.ScannerFile;
import org.spinloom.plots.internal.chart.Titles;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/** The controls that choose the sequence, the phantom, its model, the motions and the back end. */
final class StudyForm {
    final JPanel panel = new JPanel(new BorderLayout());

    private final Runnable changed;
    private final Consumer<String> complain;
    private final JPanel rows = new JPanel(new GridBagLayout());
    private final JComboBox<Source> sequences;
    private final JComboBox<Source> phantoms;
    private final JComboBox<String> backends;
    private final JComboBox<TissueModel> model;
    private final JTextField voxel;
    private final JTextField spinsPerVoxel;
    private final JTextField b0;
    private final JTextField scanner;
    private final ModelsForm models;
    private final BodyForm body;

    /** The fields of the sequence's settings or soft delays. An empty one keeps its default. */
    private final Map<String, JTextField> values = new LinkedHashMap<>();

    private final List<SimpleMotion> motions = new ArrayList<>();

    StudyForm(Runnable changed, Consumer<String> complain) {
        this.changed = changed;
        this.complain = complain;
        sequences = Widgets.choice(
                "Sequence",
                Protocol.all().stream().<Source>map(Source.BuiltInSequence::new).toList(),
                Source::label,
                this::sequenceChosen);
        phantoms = Widgets.choice(
                "Phantom",
                Stream.of(BuiltInPhantom.values())
                        .<Source>map(Source.Drawn::new)
                        .toList(),
                Source::label,
                this::edited);
        backends = Widgets.choice(
                "Back end", List.of("auto", "cpu", "reference", "opencl", "aparapi", "tornado"), name -> name, changed);
        model = Widgets.choice(
                "Model",
                List.of(TissueModel.AUTO, TissueModel.SPINS, TissueModel.VOXELS),
                TissueModel::toString,
                changed);
        model.setToolTipText("Point spins, or filled boxes. auto takes voxels where points would mislead");
        voxel = field("Voxel (mm)", "", changed);
        spinsPerVoxel = hinted(field("Spins a voxel", "", changed), "auto");
        b0 = hinted(field("B0 (T)", "", changed), "1.5");
        scanner = ModelsForm.forFile(
                field("Scanner", "", changed),
                "ideal",
                "A scanner's JSON file, with its gradients' faults, or one of "
                        + String.join(", ", ScannerFile.PRESETS));
        body = new BodyForm(changed);
        models = new ModelsForm(changed);
        rows.setBorder(BorderFactory.createEmptyBorder(0, 12, 8, 12));
        panel.add(rows, BorderLayout.NORTH);
    }

    void choose(String sequence) {
        IntStream.range(0, sequences.getItemCount())
                .filter(i -> sequences.getItemAt(i).label().equals(sequence))
                .findFirst()
                .ifPresent(sequences::setSelectedIndex);
    }

    /** Adds an opened file, or replaces what was read from it before. Only a new one is chosen unless {@code chooses}. */
    void offer(Source source, Path file, boolean chooses) {
        JComboBox<Source> box = source instanceof Source.SequenceFile ? sequences : phantoms;
        int old = IntStream.range(0, box.getItemCount())
                .filter(i -> switch (box.getItemAt(i)) {
                    case Source.SequenceFile known -> known.file().equals(file);
                    case Source.PhantomFile known -> known.file().equals(file);
                    default -> false;
                })
                .findFirst()
                .orElse(-1);
        Map<String, String> typed = new HashMap<>();
        values.forEach((key, field) -> typed.put(key, field.getText()));
        boolean wasChosen = old >= 0 && box.getSelectedIndex() == old;
        box.insertItemAt(source, old + 1);
        if (chooses || wasChosen) {
            box.setSelectedIndex(old + 1);
        }
        if (old >= 0) {
            box.removeItemAt(old);
        }
        if (wasChosen) {
            values.forEach((key, field) -> {
                field.setText(typed.getOrDefault(key, ""));
                field.postActionEvent();
            });
            changed.run();
        }
    }

    void offerBackend(String id) {
        if (IntStream.range(0, backends.getItemCount())
                .noneMatch(i -> backends.getItemAt(i).equals(id))) {
            backends.addItem(id);
        }
    }

    private void sequenceChosen() {
        values.clear();
        if (chosen(sequences) instanceof Source.SequenceFile file) {
            file.sequence()
                    .softDelaysSeconds()
                    .forEach((hint, seconds) -> values.put(
                            hint, hinted(field(Titles.safe(hint) + " (s)", "", changed), Decimals.plain(seconds))));
        } else if (chosen(sequences) instanceof Source.BuiltInSequence(Protocol protocol)) {
            protocol.settings()
                    .forEach((setting, value) -> values.put(
                            setting.key(),
                            hinted(
                                    field(
                                            setting.key()
                                                    + (setting.unit().isEmpty()
                                                            ? ""
                                                            : " ("
                                                                    + setting.unit()
                                                                            .replace("degrees", "°") + ")"),
                                            "",
                                            changed),
                                    value == 0 && (setting.unit().equals("s") || setting == Setting.SHOTS)
                                            ? "auto"
                                            : Decimals.plain(value / setting.perUnit()))));
        }
        edited();
    }

    private void edited() {
        rows.removeAll();
        heading("Sequence");
        wide(sequences);
        values.values().forEach(this::row);
        heading("Phantom");
        wide(phantoms);
        if (chosen(phantoms) instanceof Source.Drawn drawn) {
            row(hinted(voxel, Decimals.plain(1e3 * drawn.phantom().usualVoxelMetres())));
        }
        row(model);
        row(spinsPerVoxel);
        for (SimpleMotion motion : motions) {
            JPanel line = new JPanel(new BorderLayout(4, 0));
            JLabel label = Widgets.label(motion.toString());
            label.setToolTipText(motion.toString());
            line.add(label);
            JButton remove = Widgets.button("×", () -> {
                motions.remove(motion);
                edited();
            });
            remove.setToolTipText("Remove this motion");
            line.add(remove, BorderLayout.EAST);
            wide(line);
        }
        wide(Widgets.button("Add motion…", this::askForMotion));
        heading("Run");
        row(b0);
        row(backends);
        heading("Scanner and tissue");
        row(scanner);
        models.controls().forEach(this::row);
        body.controls().forEach(this::row);
        rows.revalidate();
        rows.repaint();
        changed.run();
    }

    private void place(JComponent component, int column, int width, int above) {
        // A long name must not widen the form.
        if (width > 1 || column > 0) {
            component.setPreferredSize(new Dimension(100, component.getPreferredSize().height));
        }
        rows.add(
                component,
                new GridBagConstraints(
                        column,
                        GridBagConstraints.RELATIVE,
                        width,
                        1,
                        1,
                        0,
                        GridBagConstraints.WEST,
                        GridBagConstraints.HORIZONTAL,
                        new Insets(above, 0, 0, 0),
                        0,
                        0));
    }

    private void heading(String text) {
        place(Widgets.styled(text, "h4"), 0, 2, 10);
    }

    private void wide(JComponent component) {
        place(component, 0, 2, 4);
    }

    private void row(JComponent control) {
        JPanel line = new JPanel(new GridLayout(1, 2));
        JLabel label = Widgets.label(control.getName());
        label.setLabelFor(control);
        line.add(label);
        line.add(control);
        place(line, 0, 2, 3);
    }

    private void askForMotion() {
        JLabel units = Widgets.label(SimpleMotion.Kind.TRANSLATE.fields);
        JComboBox<SimpleMotion.Kind> kind =
                Widgets.choice("Kind", List.of(SimpleMotion.Kind.values()), Object::toString, () -> {});
        kind.addItemListener(_ -> units.setText(chosen(kind).fields));
        List<JTextField> fields = List.of(
                field("First", "0", () -> {}),
                field("Second", "10", () -> {}),
                field("Third", "0", () -> {}),
                field("From", "0", () -> {}),
                field("To", "1", () -> {}));
        JCheckBox repeats = Widgets.named("Repeats", new JCheckBox("Go there and back in that time, and repeat", true));
        Object[] form = {
            kind,
            units,
            across(fields.subList(0, 3)),
            Widgets.label("From and to (s)"),
            across(fields.subList(3, 5)),
            repeats
        };
        while (JOptionPane.showConfirmDialog(
                        panel.getTopLevelAncestor(),
                        form,
                        "Add motion",
                        JOptionPane.OK_CANCEL_OPTION,
                        JOptionPane.PLAIN_MESSAGE)
                == JOptionPane.OK_OPTION) {
            try {
                double[] v =
                        fields.stream().mapToDouble(field -> number(field, 0)).toArray();
                SimpleMotion motion =
                        new SimpleMotion(chosen(kind), v[0], v[1], v[2], v[3], v[4], repeats.isSelected());
                Objects.requireNonNull(motion.motion());
                motions.add(motion);
                edited();
                return;
            } catch (IllegalArgumentException e) {
                complain.accept(String.valueOf(e.getMessage()));
            }
        }
    }

    private static JPanel across(List<JTextField> fields) {
        JPanel line = new JPanel(new GridLayout(1, 0, 6, 0));
        fields.forEach(line::add);
        return line;
    }

    /** Returns what is chosen, or throws if a field holds no number. */
    Study study() {
        hinted(b0, scanner.getText().isBlank() ? "1.5" : "its own");
        Map<String, Double> typed = new LinkedHashMap<>();
        values.forEach((key, field) -> {
            double value = number(field, Double.NaN);
            if (!Double.isNaN(value)) {
                typed.put(key, value);
            }
        });
        double count = number(spinsPerVoxel, 0);
        if (count < 0 || count != (int) count) {
            throw new IllegalArgumentException(
                    "Spins a voxel must be a whole number, or empty for as many as the spoilers need");
        }
        double voxelMetres = chosen(phantoms) instanceof Source.Drawn drawn
                ? number(voxel, 1e3 * drawn.phantom().usualVoxelMetres()) / 1e3
                : 0;
        return new Study(
                chosen(sequences),
                typed,
                chosen(phantoms),
                voxelMetres,
                chosen(model),
                (int) count,
                List.copyOf(motions),
                chosen(backends),
                new ChosenScanner(scanner.getText().strip(), number(b0, Double.NaN)),
                models.models(),
                body.body());
    }
}
