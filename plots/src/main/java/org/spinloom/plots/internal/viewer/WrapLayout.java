package org.spinloom.plots.internal.viewer;

import java.awt.Component;
import java.awt.Container;
import java.awt.Dimension;
import java.awt.FlowLayout;

/** A row of controls that goes on in further lines, and asks for their height. */
final class WrapLayout extends FlowLayout {
    WrapLayout() {
        super(LEFT, 8, 4);
    }

    @Override
    public Dimension preferredLayoutSize(Container row) {
        int room = row.getParent().getWidth() - 2 * getHgap();
        int height = 0;
        int lineWidth = 0;
        int lineHeight = 0;
        for (Component control : row.getComponents()) {
            if (control.isVisible()) {
                Dimension size = control.getPreferredSize();
                if (lineWidth > 0 && lineWidth + size.width > room) {
                    height += lineHeight;
                    lineWidth = 0;
                    lineHeight = 0;
                }
                lineWidth += size.width + getHgap();
                lineHeight = Math.max(lineHeight, size.height + getVgap());
            }
        }
        return new Dimension(room, height + lineHeight + getVgap());
    }
}
