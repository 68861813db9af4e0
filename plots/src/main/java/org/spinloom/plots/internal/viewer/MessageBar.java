package org.spinloom.plots.internal.viewer;

import com.formdev.flatlaf.FlatClientProperties;
import com.formdev.flatlaf.FlatLaf;
import java.awt.Dimension;
import java.util.List;
import javax.swing.BorderFactory;
import javax.swing.JScrollPane;
import javax.swing.JTextArea;

/** The strip that tells the latest news, warning or error. It never blocks the window, and scrolls if it has much to say. */
final class MessageBar {
    private static final int MOST_CHARACTERS = 10_000;
    private static final int MOST_LINES = 3;

    /** The colours of the ground in the light and the dark theme. */
    private enum Tone {
        PLAIN("$Panel.background", "$Panel.background"),
        WARNING("#fff3cd", "#54461a"),
        ERROR("#fbdcdc", "#5e2a2a");

        private final String light;
        private final String dark;

        Tone(String light, String dark) {
            this.light = light;
            this.dark = dark;
        }
    }

    private final JTextArea area = Widgets.text("Message");
    final JScrollPane panel = new Strip(area);
    private Tone tone = Tone.PLAIN;

    private static final class Strip extends JScrollPane {
        private final JTextArea text;

        Strip(JTextArea text) {
            super(text);
            this.text = text;
            setBorder(BorderFactory.createEmptyBorder());
        }

        @Override
        public Dimension getPreferredSize() {
            int most = MOST_LINES * text.getFontMetrics(text.getFont()).getHeight() + text.getInsets().top;
            return new Dimension(0, Math.min(most, text.getPreferredSize().height));
        }

        @Override
        public boolean isValidateRoot() {
            return false;
        }
    }

    MessageBar() {
        tell("Ready.");
    }

    void tell(String text) {
        show(text, Tone.PLAIN);
    }

    /** Tells of success, and of any warnings with it. */
    void tell(String text, List<String> warnings) {
        tell(text, warnings, List.of());
    }

    void tell(String text, List<String> warnings, List<String> notes) {
        show(
                text
                        + (warnings.isEmpty() ? "" : " Warning: " + String.join("; ", warnings))
                        + (notes.isEmpty() ? "" : "\nNote: " + String.join("; ", notes)),
                warnings.isEmpty() ? Tone.PLAIN : Tone.WARNING);
    }

    /** Takes back a complaint or a warning that no longer holds, if it is still on show. */
    void withdraw(String text) {
        if (!text.isEmpty() && area.getText().contains(text)) {
            tell("Ready.");
        }
    }

    void complain(String text) {
        show("Error: " + text, Tone.ERROR);
    }

    private void show(String text, Tone next) {
        tone = next;
        followTheme();
        area.setText(text.length() > MOST_CHARACTERS ? text.substring(0, MOST_CHARACTERS) + "…" : text);
        area.setCaretPosition(0);
    }

    void followTheme() {
        String ground = FlatLaf.isLafDark() ? tone.dark : tone.light;
        area.putClientProperty(
                FlatClientProperties.STYLE,
                "margin: 5,10,5,10; background: " + ground + "; inactiveBackground: " + ground);
    }
}
