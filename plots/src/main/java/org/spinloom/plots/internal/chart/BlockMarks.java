package org.spinloom.plots.internal.chart;

import java.awt.BasicStroke;
import java.awt.geom.Line2D;
import java.awt.geom.Rectangle2D;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jfree.chart.axis.ValueAxis;
import org.jfree.chart.ui.RectangleEdge;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Sequence;

/** What a chart of a sequence shows of its blocks, once few enough are in view. */
final class BlockMarks {
    /** The least mean width of the blocks in view, in units of the graphics. */
    private static final double NARROWEST = 5;

    private BlockMarks() {}

    /** Returns the block at a time in ms, or the nearest. */
    static int blockAt(Sequence sequence, double millis) {
        int low = 0;
        for (int high = sequence.blocks().size() - 1; low < high; ) {
            int middle = (low + high + 1) >>> 1;
            if (1e3 * sequence.startSeconds(middle) <= millis) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        return low;
    }

    private static IntStream inView(Sequence sequence, Rectangle2D area, ValueAxis x) {
        int first = blockAt(sequence, x.getLowerBound());
        int last = blockAt(sequence, x.getUpperBound());
        return sequence.blocks().isEmpty() || (last - first) * NARROWEST > area.getWidth()
                ? IntStream.empty()
                : IntStream.rangeClosed(first, last);
    }

    private static double start(Sequence sequence, int block, Rectangle2D area, ValueAxis x) {
        return x.valueToJava2D(1e3 * sequence.startSeconds(block), area, RectangleEdge.BOTTOM);
    }

    static Curves.Decoration edges(Sequence sequence) {
        return theme -> (graphics, area, x, _, _) -> {
            graphics.setPaint(Theme.faint(theme.ink(), 0.3));
            graphics.setStroke(new BasicStroke(0.8f));
            inView(sequence, area, x)
                    .mapToDouble(block -> start(sequence, block, area, x))
                    .filter(edge -> edge > area.getMinX())
                    .forEach(edge -> graphics.draw(new Line2D.Double(edge, area.getMinY(), edge, area.getMaxY())));
        };
    }

    /** Writes a text at the start of each block, where the one before leaves room. */
    static Curves.Decoration texts(Sequence sequence, Function<Block, String> text) {
        return theme -> (graphics, area, x, _, _) -> {
            graphics.setPaint(theme.ink());
            graphics.setFont(Theme.PLAIN.deriveFont(10f));
            double free = area.getMinX() - 1;
            for (int block : inView(sequence, area, x).toArray()) {
                String words = Titles.safe(text.apply(sequence.blocks().get(block)));
                double left = start(sequence, block, area, x);
                if (!words.isEmpty() && left >= free) {
                    graphics.drawString(words, (float) left + 4, (float) area.getCenterY() + 4);
                    free = left + 8 + graphics.getFontMetrics().stringWidth(words);
                }
            }
        };
    }
}
