package org.spinloom.plots.internal.viewer;

import java.awt.Dimension;
import java.awt.GridBagConstraints;
import java.awt.GridBagLayout;
import java.awt.Insets;
import java.awt.Rectangle;
import java.util.List;
import javax.swing.BorderFactory;
import javax.swing.Box;
import javax.swing.JComponent;
import javax.swing.JPanel;
import javax.swing.Scrollable;

/** A column of rows that is as wide as its viewport, and scrolls only up and down. */
final class FormPage extends JPanel implements Scrollable {
    private static final int SCROLL_STEP = 16;

    FormPage() {
        super(new GridBagLayout());
        setBorder(BorderFactory.createEmptyBorder(2, 10, 4, 10));
    }

    void set(List<? extends JComponent> rows) {
        removeAll();
        GridBagConstraints place = new GridBagConstraints();
        place.gridx = 0;
        place.weightx = 1;
        place.fill = GridBagConstraints.HORIZONTAL;
        place.insets = new Insets(3, 0, 0, 0);
        rows.forEach(row -> add(row, place));
        place.weighty = 1;
        add(Box.createGlue(), place);
        revalidate();
        repaint();
    }

    @Override
    public Dimension getPreferredScrollableViewportSize() {
        return getPreferredSize();
    }

    @Override
    public int getScrollableUnitIncrement(Rectangle visible, int orientation, int direction) {
        return SCROLL_STEP;
    }

    @Override
    public int getScrollableBlockIncrement(Rectangle visible, int orientation, int direction) {
        return visible.height;
    }

    @Override
    public boolean getScrollableTracksViewportWidth() {
        return true;
    }

    @Override
    public boolean getScrollableTracksViewportHeight() {
        return false;
    }
}
