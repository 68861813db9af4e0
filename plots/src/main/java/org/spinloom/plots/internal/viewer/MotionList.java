package org.spinloom.plots.internal.viewer;

import java.awt.BorderLayout;
import java.awt.GridLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JLabel;
import javax.swing.JPanel;
import javax.swing.JTextField;

/** The motions that the form adds to a phantom. */
final class MotionList {
    final JPanel panel = new JPanel(new GridLayout(0, 1, 0, 3));
    private final List<SimpleMotion> motions = new ArrayList<>();
    private final Runnable changed;

    MotionList(Runnable changed) {
        this.changed = changed;
        panel.add(Widgets.button("Add motion…", this::ask));
    }

    List<SimpleMotion> motions() {
        return List.copyOf(motions);
    }

    void set(List<SimpleMotion> next) {
        motions.clear();
        motions.addAll(next);
        while (panel.getComponentCount() > 1) {
            panel.remove(1);
        }
        for (int i = 0; i < next.size(); i++) {
            List<SimpleMotion> others = new ArrayList<>(next);
            JLabel label = Widgets.label(others.remove(i).toString());
            label.setToolTipText(label.getText());
            JButton remove = Widgets.button("×", () -> {
                panel.getComponent(0).requestFocusInWindow();
                set(others);
            });
            remove.setToolTipText("Remove this motion");
            JPanel line = new JPanel(new BorderLayout(4, 0));
            line.add(label);
            line.add(remove, BorderLayout.EAST);
            panel.add(line);
        }
        panel.revalidate();
        changed.run();
    }

    private void ask() {
        JLabel units = Widgets.label(SimpleMotion.Kind.TRANSLATE.fields);
        JComboBox<SimpleMotion.Kind> kind =
                Widgets.choice("Kind", List.of(SimpleMotion.Kind.values()), Object::toString, () -> {});
        kind.addItemListener(_ -> units.setText(Widgets.chosen(kind).fields));
        JComboBox<SimpleMotion.Course> course =
                Widgets.choice("Course", List.of(SimpleMotion.Course.values()), Object::toString, () -> {});
        List<JTextField> fields = List.of(
                field("First", "0"),
                field("Second", "10"),
                field("Third", "0"),
                field("From", "0"),
                field("To", "1000"));
        course.addItemListener(
                _ -> fields.subList(3, 5).forEach(time -> time.setEnabled(course.getSelectedIndex() < 2)));
        Widgets.ask(
                        panel.getTopLevelAncestor(),
                        "Add motion",
                        List.of(
                                kind,
                                units,
                                across(fields.subList(0, 3)),
                                course,
                                Widgets.label("From and to (ms)"),
                                across(fields.subList(3, 5))),
                        fields.getFirst(),
                        () -> {
                            double[] v = fields.stream()
                                    .mapToDouble(field -> Widgets.number(field, 0))
                                    .toArray();
                            if (course.getSelectedIndex() < 2 && v[4] < v[3]) {
                                throw new IllegalArgumentException("a motion cannot end before it starts");
                            }
                            return new SimpleMotion(
                                    Widgets.chosen(kind),
                                    v[0],
                                    v[1],
                                    v[2],
                                    Widgets.chosen(course),
                                    v[3] / 1e3,
                                    v[4] / 1e3);
                        })
                .ifPresent(motion ->
                        set(Stream.concat(motions.stream(), Stream.of(motion)).toList()));
    }

    private static JTextField field(String name, String text) {
        return Widgets.named(name, new JTextField(text, 5));
    }

    private static JPanel across(List<JTextField> fields) {
        JPanel line = new JPanel(new GridLayout(1, 0, 6, 0));
        fields.forEach(line::add);
        return line;
    }
}
