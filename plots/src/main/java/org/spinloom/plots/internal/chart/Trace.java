package org.spinloom.plots.internal.chart;

import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A curve in pieces that follow one another along x, such as a sequence's blocks. Each piece's lowest and highest value
 * is known, so one that is narrower than a pixel is drawn without visiting its points, and no spike is lost.
 */
final class Trace {
    /** Takes the points of a curve in order. A y of NaN lifts the pen. */
    interface Sink {
        void point(double x, double y);
    }

    /** Gives a piece's points, within its bounds. */
    interface Points {
        void of(int piece, Sink sink);
    }

    private static final int POINTS_A_PIECE = 64;

    final String name;

    private final double[] starts;
    private final double[] ends;
    private final float[] lows;
    private final float[] highs;
    private final Points points;

    /** Visits every point once, except in a piece whose {@code key} an earlier one had: that has the same values. */
    Trace(
            String name,
            int pieces,
            IntToDoubleFunction start,
            IntToDoubleFunction end,
            IntFunction<@Nullable Object> key,
            Points points) {
        this.name = name;
        this.points = points;
        starts = IntStream.range(0, pieces).mapToDouble(start).toArray();
        ends = IntStream.range(0, pieces).mapToDouble(end).toArray();
        lows = new float[pieces];
        highs = new float[pieces];
        Map<Object, Integer> firsts = new HashMap<>();
        for (int i = 0; i < pieces; i++) {
            int piece = i;
            Object own = key.apply(piece);
            Integer earlier = own == null ? null : firsts.putIfAbsent(own, piece);
            lows[piece] = earlier == null ? Float.POSITIVE_INFINITY : lows[earlier];
            highs[piece] = earlier == null ? Float.NEGATIVE_INFINITY : highs[earlier];
            if (earlier == null) {
                points.of(piece, (_, y) -> {
                    lows[piece] = y < lows[piece] && Double.isFinite(y) ? (float) y : lows[piece];
                    highs[piece] = y > highs[piece] && Double.isFinite(y) ? (float) y : highs[piece];
                });
            }
        }
    }

    /** Returns the curve through points whose x does not decrease. It breaks before each index in {@code breaks}. */
    static Trace of(String name, int count, IntToDoubleFunction x, IntToDoubleFunction y, BitSet breaks) {
        IntStream.Builder builder = IntStream.builder();
        for (int i = 0; i < count; ) {
            builder.add(i);
            int next = breaks.nextSetBit(i + 1);
            i = Math.min(i + POINTS_A_PIECE, next < 0 ? count : next);
        }
        int[] firsts = builder.add(count).build().toArray();
        return new Trace(
                name,
                firsts.length - 1,
                piece -> x.applyAsDouble(firsts[piece]),
                piece -> x.applyAsDouble(firsts[piece + 1] - 1),
                _ -> null,
                (piece, sink) -> {
                    for (int i = firsts[piece]; i < firsts[piece + 1]; i++) {
                        sink.point(x.applyAsDouble(i), y.applyAsDouble(i));
                    }
                    if (breaks.get(firsts[piece + 1])) {
                        sink.point(x.applyAsDouble(firsts[piece + 1] - 1), Double.NaN);
                    }
                });
    }

    static Trace of(String name, int count, IntToDoubleFunction x, IntToDoubleFunction y) {
        return of(name, count, x, y, new BitSet());
    }

    double from() {
        return starts.length == 0 ? 0 : starts[0];
    }

    double to() {
        return ends.length == 0 ? 0 : ends[ends.length - 1];
    }

    double lowest() {
        return IntStream.range(0, lows.length).mapToDouble(i -> lows[i]).min().orElse(Double.POSITIVE_INFINITY);
    }

    double highest() {
        return IntStream.range(0, highs.length).mapToDouble(i -> highs[i]).max().orElse(Double.NEGATIVE_INFINITY);
    }

    private int pieceAt(double x) {
        int found = Arrays.binarySearch(starts, x);
        return Math.max(0, found >= 0 ? found : -found - 2);
    }

    /** Draws the pieces from {@code from} to {@code to}, and one more on each side. */
    void draw(double from, double to, Pen pen) {
        int last = Math.min(starts.length - 1, pieceAt(to) + 1);
        for (int piece = Math.max(0, pieceAt(from) - 1); piece <= last; piece++) {
            if (!(lows[piece] <= highs[piece])) {
                pen.point(starts[piece], Double.NaN);
            } else if (ends[piece] > starts[piece] && pen.isNarrow(starts[piece], ends[piece])) {
                pen.span(starts[piece], ends[piece], lows[piece], highs[piece]);
            } else {
                points.of(piece, pen);
            }
        }
    }

    /** Returns the value at x, on the line between the points around it, or NaN in a gap. */
    double at(double x) {
        double[] state = {Double.NaN, Double.NaN, Double.NaN};
        for (int piece = pieceAt(x); piece < Math.min(starts.length, pieceAt(x) + 2); piece++) {
            points.of(piece, (px, py) -> {
                if (state[0] <= x && x < px) {
                    state[2] = state[1] + (py - state[1]) * (x - state[0]) / (px - state[0]);
                }
                state[0] = px;
                state[1] = py;
            });
        }
        return state[2];
    }
}
