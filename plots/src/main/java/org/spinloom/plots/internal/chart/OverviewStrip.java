package org.spinloom.plots.internal.chart;

import java.awt.Color;
import java.awt.Dimension;
import java.awt.Graphics;
import java.awt.event.MouseAdapter;
import java.awt.event.MouseEvent;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.swing.JPanel;
import org.jfree.data.Range;
import org.jspecify.annotations.Nullable;
import org.spinloom.sequences.Axis;
import org.spinloom.sequences.Block;

/** A whole sequence in a thin strip, with its violations and the stretch in view. A click or a drag moves that stretch. */
public final class OverviewStrip extends JPanel {
    private static final int STRIP_HEIGHT = 30;
    private static final int MARGIN = 12;
    /** The colours of RF, gradients and ADC in the diagram. */
    private static final List<Integer> LANE_COLOURS = List.of(3, 0, 4);

    private final transient TimeWindow time;
    private transient @Nullable SequenceGuide guide;
    private transient List<BitSet> lanes = List.of();
    private int columns;
    private Theme theme = Theme.LIGHT;

    public OverviewStrip(TimeWindow time) {
        this.time = time;
        time.onChange(this::repaint);
        setPreferredSize(new Dimension(200, STRIP_HEIGHT));
        MouseAdapter mouse = new MouseAdapter() {
            @Override
            public void mousePressed(MouseEvent e) {
                centreOn(e.getX());
            }

            @Override
            public void mouseDragged(MouseEvent e) {
                centreOn(e.getX());
            }
        };
        addMouseListener(mouse);
        addMouseMotionListener(mouse);
    }

    public void show(@Nullable SequenceGuide next) {
        guide = next;
        columns = 0;
        repaint();
    }

    public void setTheme(Theme next) {
        theme = next;
        repaint();
    }

    /** While all is in view, there is nothing to move, so it zooms in. */
    private void centreOn(int column) {
        if (guide != null) {
            Range whole = guide.whole();
            double length = time.of(whole).equals(whole)
                    ? whole.getLength() / 20
                    : time.of(whole).getLength();
            double middle = whole.getLength() * (column - MARGIN) / (getWidth() - 2 * MARGIN);
            time.set(whole, new Range(middle - length / 2, middle + length / 2));
        }
    }

    private int column(SequenceGuide shown, double millis) {
        return (int) (millis / shown.whole().getLength() * (columns - 1));
    }

    /** Marks the columns that have RF, gradients, an ADC and violations. */
    private List<BitSet> findLanes(SequenceGuide shown) {
        List<BitSet> found = Stream.generate(BitSet::new).limit(4).toList();
        for (int b = 0; b < shown.sequence.blocks().size(); b++) {
            Block block = shown.sequence.blocks().get(b);
            int from = column(shown, shown.block(b).getLowerBound());
            int to = column(shown, shown.block(b).getUpperBound()) + 1;
            boolean[] plays = {
                block.rf().isPresent(),
                block.gradient(Axis.X)
                        .or(() -> block.gradient(Axis.Y))
                        .or(() -> block.gradient(Axis.Z))
                        .isPresent(),
                block.adc().isPresent()
            };
            IntStream.range(0, 3)
                    .filter(lane -> plays[lane])
                    .forEach(lane -> found.get(lane).set(from, to));
        }
        shown.violations.forEach(violation ->
                found.getLast().set(column(shown, shown.block(violation.block()).getCentralValue())));
        return found;
    }

    @Override
    protected void paintComponent(Graphics graphics) {
        graphics.setColor(theme.paper());
        graphics.fillRect(0, 0, getWidth(), getHeight());
        SequenceGuide shown = guide;
        if (shown == null || getWidth() <= 2 * MARGIN) {
            return;
        }
        if (columns != getWidth() - 2 * MARGIN) {
            columns = getWidth() - 2 * MARGIN;
            lanes = findLanes(shown);
        }
        for (int lane = 0; lane < lanes.size(); lane++) {
            boolean isViolation = lane == LANE_COLOURS.size();
            graphics.setColor(isViolation ? Color.RED : Theme.faint(theme.line(LANE_COLOURS.get(lane)), 0.55));
            for (int column : lanes.get(lane).stream().toArray()) {
                graphics.fillRect(MARGIN + column, 4 + 6 * lane, isViolation ? 2 : 1, 5);
            }
        }
        Range part = time.of(shown.whole());
        int left = column(shown, part.getLowerBound());
        graphics.setColor(theme.ink());
        graphics.drawRect(MARGIN + left - 1, 1, column(shown, part.getUpperBound()) - left + 2, STRIP_HEIGHT - 3);
    }
}
