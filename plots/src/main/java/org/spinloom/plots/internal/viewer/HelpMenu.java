package org.spinloom.plots.internal.viewer;

import java.awt.event.KeyEvent;
import java.util.Objects;
import javax.swing.JFrame;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.KeyStroke;

/** The menu that says how the window works, and what it is. */
final class HelpMenu {
    private static final String HELP = """
            Choose a sequence and a phantom on the left, and press Simulate. An empty field keeps the default that it shows. \
            A dot marks a page on which something is set.

            In any chart, scroll to zoom, drag to pan, and double-click to show all. All charts of time zoom together.

            Sequence: type a TR, a block or a time and press Enter. Page Up and Page Down step by one TR. \
            Drag with Shift to measure Δt, area and slope.

            Image and Compare: "Drag" says what the left button does: pan, set the window, draw a region or draw a profile.

            File, Export Chart writes what is in view as PNG, PDF or SVG, with a size in millimetres. \
            File, Save Session keeps the form and all runs.

            The menus show their shortcuts. The manual's page on the viewer is docs/viewer.md.""";

    private HelpMenu() {}

    static JMenu of(JFrame frame) {
        JMenuItem help = Menus.item("How to Use", 0, false, () -> Widgets.tell(frame, "Help", HELP));
        help.setAccelerator(KeyStroke.getKeyStroke(KeyEvent.VK_F1, 0));
        String about = "Spinloom "
                + Objects.requireNonNullElse(HelpMenu.class.getPackage().getImplementationVersion(), "(unpackaged)")
                + "\nAn MRI physics simulator\n\nJava " + Runtime.version() + " on " + System.getProperty("os.name")
                + "\nIt draws with JFreeChart, FlatLaf, Batik and PDFBox.";
        return Menus.menu(
                "Help",
                KeyEvent.VK_H,
                help,
                Menus.item("About Spinloom", 0, false, () -> Widgets.tell(frame, "About", about)));
    }
}
