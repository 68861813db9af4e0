package org.spinloom.plots.internal.viewer;

import com.formdev.flatlaf.FlatClientProperties;
import java.awt.BorderLayout;
import java.awt.event.KeyEvent;
import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.JTextField;
import javax.swing.KeyStroke;
import org.jfree.data.Range;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.plots.internal.chart.OverviewStrip;
import org.spinloom.plots.internal.chart.SequenceGuide;
import org.spinloom.plots.internal.chart.TickAxis;

/** The controls that move the shared stretch of time: by TR, to a block or a time, and along an overview. */
final class Navigator {
    final OverviewStrip strip;
    private final Workspace workspace;
    private final JTextField repetition;
    private final JTextField block;
    private final JTextField time;
    private String complaint = "";

    Navigator(ChartTab tab) {
        workspace = tab.workspace;
        strip = Widgets.named("Overview", new OverviewStrip(workspace.time));
        strip.setToolTipText("The whole sequence: RF, gradients, ADC, and violations in red");
        tab.onTheme(strip::setTheme);
        repetition = goTo(
                "TR",
                "The repetitions count from 1, dummies included",
                (guide, number) -> guide.repetition(index("TR", number, guide.repetitions())));
        JPanel stepper = new JPanel(new BorderLayout());
        stepper.add(Widgets.captioned(repetition), BorderLayout.WEST);
        stepper.add(stepButton(tab, "◀", -1, KeyEvent.VK_PAGE_UP, "The TR before (Page Up)"));
        stepper.add(stepButton(tab, "▶", 1, KeyEvent.VK_PAGE_DOWN, "The next TR (Page Down)"), BorderLayout.EAST);
        tab.control(stepper);
        block = tab.control(goTo(
                "Block",
                "The blocks count from 1",
                (guide, number) -> around(guide.block(
                        index("block", number, guide.sequence.blocks().size())))));
        time = tab.control(goTo("Time (ms)", "Puts a time in the middle", this::centredOn));
        workspace.onScene(() -> {
            strip.show(guide().orElse(null));
            showPlace();
        });
        workspace.time.onChange(this::showPlace);
    }

    void setVisible(boolean shown) {
        List.of(strip, repetition.getParent().getParent(), block.getParent(), time.getParent())
                .forEach(part -> part.setVisible(shown));
    }

    private Optional<SequenceGuide> guide() {
        return workspace.scene().map(Study.Scene::guide);
    }

    private JButton stepButton(ChartTab tab, String text, int by, int key, String tip) {
        JButton button = Widgets.button(
                text, () -> guide().filter(guide -> guide.repetitions() > 0).ifPresent(guide -> step(guide, by)));
        button.setToolTipText(tip);
        button.putClientProperty(FlatClientProperties.BUTTON_TYPE, FlatClientProperties.BUTTON_TYPE_TOOLBAR_BUTTON);
        tab.panel.registerKeyboardAction(
                _ -> button.doClick(), KeyStroke.getKeyStroke(key, 0), JComponent.WHEN_IN_FOCUSED_WINDOW);
        return button;
    }

    private JTextField goTo(String name, String tip, BiFunction<SequenceGuide, Double, Range> find) {
        JTextField field = Widgets.named(name, new JTextField(6));
        field.setToolTipText(tip);
        field.addActionListener(_ -> guide().filter(_ -> !field.getText().isBlank())
                .ifPresent(guide -> {
                    try {
                        workspace.time.set(guide.whole(), find.apply(guide, Widgets.number(field, 0)));
                        field.setText("");
                        workspace.messages.withdraw(complaint);
                    } catch (IllegalArgumentException e) {
                        complaint = Tasks.explain(e);
                        workspace.messages.complain(complaint);
                    }
                }));
        return field;
    }

    private static int index(String what, double number, int count) {
        if (number != Math.rint(number) || number < 1 || number > count) {
            throw new IllegalArgumentException(
                    "there is no " + what + " " + Decimals.plain(number) + "; the sequence has " + count);
        }
        return (int) number - 1;
    }

    /** Returns a stretch with some room on both sides. */
    static Range around(Range part) {
        double room = Math.max(0.01, part.getLength() / 4);
        return new Range(part.getLowerBound() - room, part.getUpperBound() + room);
    }

    private Range centredOn(SequenceGuide guide, double millis) {
        if (!guide.whole().contains(millis)) {
            throw new IllegalArgumentException(
                    "the sequence lasts " + TickAxis.time(guide.whole().getLength()));
        }
        double repeat = guide.repetitions() == 0
                ? guide.whole().getLength() / 20
                : guide.repetition(guide.repetitionAt(millis)).getLength();
        double half = Math.min(repeat, workspace.time.of(guide.whole()).getLength()) / 2;
        return new Range(millis - half, millis + half);
    }

    /** A view of about one TR or less keeps its place within the TR. A wider one narrows to a TR. */
    private void step(SequenceGuide guide, int by) {
        Range part = workspace.time.of(guide.whole());
        int now = guide.repetitionAt(part.getCentralValue());
        Range next = guide.repetition(Math.clamp(now + by, 0, guide.repetitions() - 1));
        workspace.time.set(
                guide.whole(),
                part.getLength() < 2 * guide.repetition(now).getLength() && !part.equals(guide.whole())
                        ? Range.shift(
                                part,
                                next.getLowerBound() - guide.repetition(now).getLowerBound(),
                                true)
                        : guide.repetition(guide.repetitionAt(part.getLowerBound())));
    }

    /** The empty fields show what lies in the middle of the view. */
    private void showPlace() {
        guide().ifPresent(guide -> {
            Range part = workspace.time.of(guide.whole());
            boolean all = part.equals(guide.whole());
            Widgets.hinted(
                    repetition,
                    all
                            ? "of " + guide.repetitions()
                            : String.valueOf(
                                    Math.min(guide.repetitions(), guide.repetitionAt(part.getCentralValue()) + 1)));
            Widgets.hinted(
                    block,
                    all
                            ? "of " + guide.sequence.blocks().size()
                            : String.valueOf(guide.blockAt(part.getCentralValue()) + 1));
            Widgets.hinted(time, all ? "" : Decimals.rounded(part.getCentralValue(), 7));
        });
    }
}
