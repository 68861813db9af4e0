package org.spinloom.plots.internal.viewer;

import com.formdev.flatlaf.FlatClientProperties;
import com.formdev.flatlaf.util.UIScale;
import java.awt.BorderLayout;
import java.awt.Component;
import java.awt.Dimension;
import java.awt.GridLayout;
import java.awt.event.FocusAdapter;
import java.awt.event.FocusEvent;
import java.awt.event.ItemEvent;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import javax.swing.AbstractButton;
import javax.swing.DefaultListCellRenderer;
import javax.swing.ImageIcon;
import javax.swing.JButton;
import javax.swing.JComboBox;
import javax.swing.JComponent;
import javax.swing.JDialog;
import javax.swing.JLabel;
import javax.swing.JOptionPane;
import javax.swing.JPanel;
import javax.swing.JScrollPane;
import javax.swing.JSlider;
import javax.swing.JTextArea;
import javax.swing.JTextField;
import javax.swing.JToggleButton;
import javax.swing.ListCellRenderer;
import org.spinloom.plots.internal.chart.Logo;

/** Components as the whole window makes them. Each has a name, and none reads its text as HTML. */
final class Widgets {
    private Widgets() {}

    static <T extends JComponent> T named(String name, T component) {
        component.setName(name);
        component.putClientProperty("html.disable", true);
        component.getAccessibleContext().setAccessibleName(name);
        return component;
    }

    static JLabel label(String text) {
        JLabel label = named(text, new JLabel());
        label.setText(text);
        return label;
    }

    static JLabel styled(String text, String style) {
        JLabel label = label(text);
        label.putClientProperty(FlatClientProperties.STYLE_CLASS, style);
        return label;
    }

    static JButton button(String text, Runnable action) {
        JButton button = named(text, new JButton());
        button.setText(text);
        button.addActionListener(_ -> action.run());
        return button;
    }

    static void emphasise(JButton button) {
        button.putClientProperty(
                FlatClientProperties.STYLE,
                "background: #1f6cb5; focusedBackground: #1f6cb5; hoverBackground: #2b7ccb; pressedBackground: #185a98; foreground: #fff; font: bold");
    }

    static <T> ListCellRenderer<T> renderer(Function<T, String> text) {
        DefaultListCellRenderer plain = named("item", new DefaultListCellRenderer());
        return (list, value, index, selected, focused) -> plain.getListCellRendererComponent(
                list, value == null ? " " : text.apply(value), index, selected, focused);
    }

    static <T> JComboBox<T> choice(String name, List<T> items, Function<T, String> text, Runnable changed) {
        JComboBox<T> box = named(name, new JComboBox<T>());
        items.forEach(box::addItem);
        box.setRenderer(renderer(text));
        box.setMaximumRowCount(20);
        box.addItemListener(event -> {
            if (event.getStateChange() == ItemEvent.SELECTED) {
                changed.run();
            }
        });
        return box;
    }

    static <T> T chosen(JComboBox<T> box) {
        return Objects.requireNonNull(box.getItemAt(box.getSelectedIndex()));
    }

    /** Returns a field that reports when the user leaves it or presses Enter, if its text has changed. */
    static JTextField field(String name, String text, Runnable changed) {
        JTextField field = named(name, new JTextField(text, 5));
        AtomicReference<String> known = new AtomicReference<>(text);
        Runnable commit = () -> {
            if (!field.getText().equals(known.getAndSet(field.getText()))) {
                changed.run();
            }
        };
        field.addActionListener(_ -> commit.run());
        field.addFocusListener(new FocusAdapter() {
            @Override
            public void focusLost(FocusEvent e) {
                commit.run();
            }
        });
        return field;
    }

    static JTextField hinted(JTextField field, String placeholder) {
        field.putClientProperty(FlatClientProperties.PLACEHOLDER_TEXT, placeholder);
        return field;
    }

    /** Reads a decimal with a point or a comma, and marks the field if it holds none. */
    static double number(JTextField field, double ifEmpty) {
        field.putClientProperty(FlatClientProperties.OUTLINE, null);
        try {
            return field.getText().isBlank()
                    ? ifEmpty
                    : Typed.number(field.getName(), field.getText()).doubleValue();
        } catch (IllegalArgumentException e) {
            field.putClientProperty(FlatClientProperties.OUTLINE, FlatClientProperties.OUTLINE_ERROR);
            throw e;
        }
    }

    /** Adds an item to a list that lacks it. */
    static void offer(JComboBox<String> box, String item) {
        if (IntStream.range(0, box.getItemCount())
                .noneMatch(i -> box.getItemAt(i).equals(item))) {
            box.addItem(item);
        }
    }

    /** Shows or hides a control of a tab, with any caption. */
    static void show(JComponent control, boolean shown) {
        (control instanceof AbstractButton ? control : control.getParent()).setVisible(shown);
    }

    static JToggleButton toggle(String text, Runnable changed) {
        JToggleButton button = named(text, new JToggleButton(text));
        button.addItemListener(_ -> changed.run());
        return button;
    }

    /** Returns a row of a form. */
    static JPanel row(JComponent control) {
        JPanel line = new JPanel(new GridLayout(1, 2));
        JLabel label = label(control.getName());
        label.setLabelFor(control);
        label.setToolTipText(control.getToolTipText());
        line.add(label);
        line.add(control);
        return line;
    }

    /** Asks until what was typed can be used, or the user gives up. The keyboard starts in the field {@code first}. */
    static <T> Optional<T> ask(
            Component parent, String title, List<JComponent> lines, JTextField first, Supplier<T> read) {
        JLabel complaint = label("");
        JOptionPane pane =
                new JOptionPane(
                        new Object[] {lines.toArray(), complaint},
                        JOptionPane.PLAIN_MESSAGE,
                        JOptionPane.OK_CANCEL_OPTION) {
                    @Override
                    public void selectInitialValue() {
                        super.selectInitialValue();
                        first.requestFocusInWindow();
                        first.selectAll();
                    }
                };
        while (true) {
            JDialog dialog = pane.createDialog(parent, title);
            dialog.setVisible(true);
            dialog.dispose();
            try {
                return Objects.equals(pane.getValue(), JOptionPane.OK_OPTION)
                        ? Optional.of(read.get())
                        : Optional.empty();
            } catch (IllegalArgumentException e) {
                complaint.setText("Error: " + e.getMessage());
            }
        }
    }

    /** Shows a text that can be selected and copied. */
    static void tell(Component parent, String title, String text) {
        JTextArea area = text(title);
        area.setText(text);
        area.setCaretPosition(0);
        area.setColumns(56);
        area.setRows(Math.min(20, area.getLineCount() + 3));
        JOptionPane.showMessageDialog(
                parent, new JScrollPane(area), title, JOptionPane.PLAIN_MESSAGE, new ImageIcon(Logo.of(64)));
    }

    static JSlider slider(String name, int most, int value, Runnable changed) {
        JSlider slider = named(name, new JSlider(0, most, value));
        slider.setPreferredSize(new Dimension(UIScale.scale(110), slider.getPreferredSize().height));
        slider.addChangeListener(_ -> changed.run());
        return slider;
    }

    /** Returns a control with its name before it, which are shown and hidden together. */
    static JPanel captioned(JComponent control) {
        JPanel pair = new JPanel(new BorderLayout(6, 0));
        JLabel caption = label(control.getName());
        caption.setLabelFor(control);
        pair.add(caption, BorderLayout.WEST);
        pair.add(control);
        return pair;
    }

    /** Sets how many values a captioned slider has, and hides it if that is one. */
    static void offer(JSlider slider, int count) {
        slider.setMaximum(count - 1);
        slider.getParent().setVisible(count > 1);
    }

    static JTextArea text(String name) {
        JTextArea area = named(name, new JTextArea());
        area.setEditable(false);
        area.setLineWrap(true);
        area.setWrapStyleWord(true);
        return area;
    }
}
