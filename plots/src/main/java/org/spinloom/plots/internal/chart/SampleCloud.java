package org.spinloom.plots.internal.chart;

import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.OptionalInt;
import java.util.function.IntToDoubleFunction;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;

/** Samples in k-space as a projection shows them. Of many that fall on one spot, only the foremost is kept. */
final class SampleCloud {
    /** Up to this many samples are all kept, so that they can be told apart at any zoom. */
    static final int FEW = 60_000;

    private static final int CELLS = 1024;

    private final double[][] k;
    private final Projection view;
    private final double half;
    /** The samples to draw, the foremost last. */
    final int[] samples;
    /** The usual distance between neighbours. */
    final double spacing;
    /** Whether most samples lie behind others. */
    final boolean hidesMost;

    /** Takes the samples from one index up to another. A higher {@code rank}, which is never negative, lies in front. */
    SampleCloud(double[][] k, Projection view, double half, int from, int to, IntToDoubleFunction rank) {
        this.k = k;
        this.view = view;
        this.half = half;
        int[] foremost = new int[CELLS * CELLS];
        Arrays.fill(foremost, -1);
        for (int i = from; i < to; i++) {
            int cell = cell(view.x(k, i)) + CELLS * cell(view.y(k, i));
            if (foremost[cell] < 0 || rank.applyAsDouble(i) >= rank.applyAsDouble(foremost[cell])) {
                foremost[cell] = i;
            }
        }
        int[] distinct = IntStream.of(foremost).filter(i -> i >= 0).toArray();
        // The rank and the index share a long, which sorts without boxing.
        samples = (to - from <= FEW ? IntStream.range(from, to) : IntStream.of(distinct))
                .mapToLong(i -> (long) Float.floatToIntBits((float) rank.applyAsDouble(i)) << 32 | i)
                .sorted()
                .mapToInt(both -> (int) both)
                .toArray();
        hidesMost = 1.5 * distinct.length < to - from;
        DoubleSummaryStatistics xs =
                IntStream.of(distinct).mapToDouble(i -> view.x(k, i)).summaryStatistics();
        DoubleSummaryStatistics ys =
                IntStream.of(distinct).mapToDouble(i -> view.y(k, i)).summaryStatistics();
        double width = xs.getMax() - xs.getMin();
        double height = ys.getMax() - ys.getMin();
        spacing = distinct.length < 2
                ? half / 20
                : Math.max(
                        Math.max(width, height) / (distinct.length - 1),
                        Math.sqrt(width * height) / (Math.sqrt(distinct.length) - 1));
    }

    private int cell(double perMetre) {
        return Math.clamp((int) (CELLS * (perMetre + half) / (2 * half)), 0, CELLS - 1);
    }

    /** Returns the size of dots that leave room between them. */
    int dotSize(Canvas canvas) {
        return (int) Math.round(Math.clamp(0.55 * spacing * canvas.scale, canvas.density, 7 * canvas.density));
    }

    void paint(Canvas canvas, int size, IntUnaryOperator argb) {
        for (int i : samples) {
            canvas.box(view.x(k, i), view.y(k, i), size, size, argb.applyAsInt(i));
        }
    }

    /** Returns the foremost sample near a point. */
    OptionalInt near(double x, double y) {
        return IntStream.range(0, samples.length)
                .map(i -> samples[samples.length - 1 - i])
                .filter(i -> Math.max(Math.abs(view.x(k, i) - x), Math.abs(view.y(k, i) - y)) <= spacing / 2)
                .findFirst();
    }
}
