package org.spinloom.plots.internal.viewer;

import java.awt.Toolkit;
import java.awt.event.InputEvent;
import javax.swing.JMenu;
import javax.swing.JMenuItem;
import javax.swing.KeyStroke;
import org.jspecify.annotations.Nullable;

/** Builds menus. */
final class Menus {
    private Menus() {}

    /** A null item is a separator. */
    static JMenu menu(String title, int mnemonic, @Nullable JMenuItem... items) {
        JMenu menu = new JMenu(title);
        menu.setMnemonic(mnemonic);
        for (JMenuItem item : items) {
            if (item == null) {
                menu.addSeparator();
            } else {
                menu.add(item);
            }
        }
        return menu;
    }

    /** The shortcut is the key, unless it is 0, with Ctrl or Command. */
    static JMenuItem item(String text, int key, boolean shifted, Runnable action) {
        JMenuItem item = Widgets.named(text, new JMenuItem());
        item.setText(text);
        if (key != 0) {
            item.setAccelerator(KeyStroke.getKeyStroke(
                    key,
                    Toolkit.getDefaultToolkit().getMenuShortcutKeyMaskEx()
                            | (shifted ? InputEvent.SHIFT_DOWN_MASK : 0)));
        }
        item.addActionListener(_ -> action.run());
        return item;
    }
}
