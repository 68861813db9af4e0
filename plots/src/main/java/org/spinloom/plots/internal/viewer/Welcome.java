package org.spinloom.plots.internal.viewer;

import java.awt.FlowLayout;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import javax.swing.ImageIcon;
import javax.swing.JButton;
import javax.swing.JComponent;
import javax.swing.JLabel;
import javax.swing.JPanel;
import org.spinloom.plots.internal.chart.Logo;

/** The first screen. */
final class Welcome {
    private Welcome() {}

    static JPanel panel(
            Runnable runDemo, Runnable askToOpen, Runnable setUp, List<String> recent, Consumer<Path> open) {
        JPanel buttons = new JPanel(new FlowLayout(FlowLayout.CENTER, 10, 14));
        JButton demo = Widgets.button("Run the demo", runDemo);
        Widgets.emphasise(demo);
        List.of(demo, Widgets.button("Open…", askToOpen), Widgets.button("Set up a scan", setUp))
                .forEach(buttons::add);
        JPanel panel = new JPanel(new GridBagLayout());
        List<JComponent> lines = new ArrayList<>(List.of(
                new JLabel(new ImageIcon(Logo.of(96))),
                Widgets.styled("Spinloom", "h00"),
                Widgets.label("The demo plays a spin echo on a head, and shows its image."),
                buttons,
                Widgets.label("Or drop a sequence, a phantom, data or a session here.")));
        recent.stream().limit(5).forEach(name -> {
            JButton link = Widgets.button(name, () -> open.accept(Path.of(name)));
            link.putClientProperty("JButton.buttonType", "borderless");
            lines.add(link);
        });
        lines.forEach(line -> panel.add(
                line,
                new GridBagConstraints(
                        0,
                        GridBagConstraints.RELATIVE,
                        1,
                        1,
                        0,
                        0,
                        GridBagConstraints.CENTER,
                        GridBagConstraints.NONE,
                        new Insets(3, 0, 3, 0),
                        0,
                        0)));
        return panel;
    }
}
