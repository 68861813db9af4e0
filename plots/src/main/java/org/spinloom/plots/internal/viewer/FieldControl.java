package org.spinloom.plots.internal.viewer;

import com.formdev.flatlaf.FlatClientProperties;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.swing.JButton;
import javax.swing.JCheckBox;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JFileChooser;
import javax.swing.JTextField;

/** The component of a {@link Field}. Its text is "" for the default. */
record FieldControl(JComponent component, Supplier<String> text, Consumer<String> setText) {
    private static final String TICKED = "on";

    static FieldControl of(Field field, Runnable changed) {
        FieldControl control = switch (field.kind) {
            case NUMBER -> of(Widgets.hinted(Widgets.field(field.label, "", changed), field.hint));
            case FILE -> of(withChooser(Widgets.hinted(Widgets.field(field.label, "", changed), field.hint)));
            case TICK -> {
                JCheckBox box = Widgets.named(field.label, new JCheckBox());
                box.addItemListener(_ -> changed.run());
                yield new FieldControl(
                        box, () -> box.isSelected() ? TICKED : "", text -> box.setSelected(!text.isEmpty()));
            }
            case CHOICE -> {
                JComboBox<String> box = Widgets.choice(field.label, field.choices, name -> name, changed);
                yield new FieldControl(box, () -> box.getSelectedIndex() == 0 ? "" : Widgets.chosen(box), text -> {
                    String choice = text.isEmpty() ? box.getItemAt(0) : text;
                    Widgets.offer(box, choice);
                    box.setSelectedItem(choice);
                });
            }
        };
        control.component.setToolTipText(field.tip);
        return control;
    }

    static FieldControl of(JTextField field) {
        return new FieldControl(field, () -> field.getText().strip(), text -> {
            field.setText(text);
            field.postActionEvent();
        });
    }

    private static JTextField withChooser(JTextField field) {
        JButton choose = Widgets.button("…", () -> {
            JFileChooser chooser = new JFileChooser(".");
            if (chooser.showOpenDialog(field.getTopLevelAncestor()) == JFileChooser.APPROVE_OPTION) {
                of(field).setText.accept(chooser.getSelectedFile().getAbsolutePath());
            }
        });
        choose.setFocusable(false);
        field.putClientProperty(FlatClientProperties.TEXT_FIELD_TRAILING_COMPONENT, choose);
        return field;
    }
}
