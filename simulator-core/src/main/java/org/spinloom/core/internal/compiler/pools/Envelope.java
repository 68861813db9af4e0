package org.spinloom.core.internal.compiler.pools;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.internal.model.Phasor;
import org.spinloom.sequences.RfShape;
import org.spinloom.sequences.Shape;
import org.spinloom.sequences.internal.RfWaveform;

/** The channels of an RF shape as straight pieces, with equal neighbours merged. Times count from the start of the shape. Immutable. */
public final class Envelope {
    private static final double SAME_TIME = 1e-13;

    /** A piece has, for each channel, the real and imaginary part at its start and at its end. */
    private static final int NUMBERS = 4;

    private final int channels;
    private final double[] edges;
    private final double[] values;

    /** For a staircase, the length of which all inner steps are multiples, and otherwise 0. */
    private final double cell;

    private final int hash;

    /** Means over a span in which τ runs from −½ to ½: of the field b, of b·τ and of |b|². */
    public record Moments(double re, double im, double firstRe, double firstIm, double power) {
        /** Returns the mean square distance from the straight line that fits best. */
        double squaredResidual() {
            return power - re * re - im * im - 12 * (firstRe * firstRe + firstIm * firstIm);
        }
    }

    /** An envelope of one channel, and the complex weights, parts in turn, with which every channel is a multiple of it. */
    public record Factored(Envelope common, List<Double> weights) {}

    private Envelope(int channels, double[] edges, double[] values, double rasterSeconds) {
        this.channels = channels;
        this.edges = edges;
        this.values = values;
        long cells = 0;
        for (int piece = 1; rasterSeconds > 0 && cells != 1 && piece + 1 < pieces(); piece++) {
            cells = BigInteger.valueOf(cells)
                    .gcd(BigInteger.valueOf(Math.round((edges[piece + 1] - edges[piece]) / rasterSeconds)))
                    .longValue();
        }
        cell = cells * rasterSeconds;
        hash = 31 * Arrays.hashCode(edges) + Arrays.hashCode(values);
    }

    /** Returns a field of 1 that lasts for a time. */
    public static Envelope flat(double seconds) {
        return new Envelope(1, new double[] {0, seconds}, new double[] {1, 0, 1, 0}, 0);
    }

    /** Takes waveforms that were made from a shape. */
    public static Envelope of(List<RfWaveform> channels, RfShape shape) {
        RfWaveform first = channels.getFirst();
        Builder builder = new Builder(channels.size());
        double[] numbers = new double[NUMBERS * channels.size()];
        for (int piece = 0; piece < first.pieces(); piece++) {
            for (int i = 0; i < numbers.length; i += 2) {
                double t = first.edge(piece + i / 2 % 2);
                numbers[i] = channels.get(i / NUMBERS).re(piece, t);
                numbers[i + 1] = channels.get(i / NUMBERS).im(piece, t);
            }
            if (first.edge(piece + 1) > first.edge(piece)) {
                builder.add(first.edge(piece), numbers);
            }
        }
        return builder.build(first.edge(first.pieces()), rasterOf(shape));
    }

    /** Takes a staircase of one channel without making its waveform, since a long block pulse may have millions of equal samples. */
    public static Envelope ofStaircase(RfShape shape) {
        Builder builder = new Builder(1);
        Shape magnitudes = shape.magnitude();
        Shape turns = shape.phaseTurns();
        Phasor phasor = new Phasor();
        for (int i = 0; i < magnitudes.size(); i++) {
            if (i == 0 || magnitudes.get(i) != magnitudes.get(i - 1) || turns.get(i) != turns.get(i - 1)) {
                phasor.set(-turns.get(i));
                double re = phasor.re(magnitudes.get(i), 0);
                double im = phasor.im(magnitudes.get(i), 0);
                builder.add(shape.durationSeconds() * i / magnitudes.size(), new double[] {re, im, re, im});
            }
        }
        return builder.build(shape.durationSeconds(), rasterOf(shape));
    }

    private static double rasterOf(RfShape shape) {
        return shape.interpolation() == RfShape.Interpolation.HELD
                ? shape.durationSeconds() / shape.samplesPerChannel()
                : 0;
    }

    private static final class Builder {
        private final int channels;
        private final DoubleStream.Builder edges = DoubleStream.builder();
        private final DoubleStream.Builder values = DoubleStream.builder();
        private double[] last = {};

        Builder(int channels) {
            this.channels = channels;
        }

        void add(double start, double[] numbers) {
            boolean same = last.length > 0;
            for (int i = 0; same && i < numbers.length; i++) {
                same = numbers[i] == last[i] && numbers[i] == last[i ^ 2];
            }
            if (!same) {
                edges.add(start);
                last = numbers.clone();
                for (double number : numbers) {
                    values.add(number);
                }
            }
        }

        Envelope build(double end, double rasterSeconds) {
            return new Envelope(
                    channels, edges.add(end).build().toArray(), values.build().toArray(), rasterSeconds);
        }
    }

    /** Returns this envelope with the opposite phase. */
    public Envelope conjugate() {
        return new Envelope(
                channels,
                edges,
                IntStream.range(0, values.length)
                        .mapToDouble(i -> i % 2 == 0 ? values[i] : -values[i])
                        .toArray(),
                cell);
    }

    /** Returns the channels as multiples of one, if they are. */
    public Optional<Factored> factored() {
        if (channels == 1) {
            return Optional.of(new Factored(this, List.of(1.0, 0.0)));
        }
        int strongest = 0;
        for (int i = 0; i < values.length; i += 2) {
            strongest = size(i) > size(strongest) ? i : strongest;
        }
        int stride = NUMBERS * channels;
        int offset = strongest % stride / NUMBERS * NUMBERS;
        double[] common = IntStream.range(0, NUMBERS * pieces())
                .mapToDouble(i -> values[i / NUMBERS * stride + offset + i % NUMBERS])
                .toArray();
        double power = size(strongest) * size(strongest);
        List<Double> weights = new ArrayList<>();
        for (int channel = 0; channel < channels; channel++) {
            int at = strongest - offset + NUMBERS * channel;
            double re = (values[at] * values[strongest] + values[at + 1] * values[strongest + 1]) / power;
            double im = (values[at + 1] * values[strongest] - values[at] * values[strongest + 1]) / power;
            for (int i = 0; i < common.length; i += 2) {
                int own = i / NUMBERS * stride + NUMBERS * channel + i % NUMBERS;
                if (Math.hypot(
                                values[own] - re * common[i] + im * common[i + 1],
                                values[own + 1] - re * common[i + 1] - im * common[i])
                        > 1e-10 * size(strongest)) {
                    return Optional.empty();
                }
            }
            weights.addAll(List.of(re, im));
        }
        return Optional.of(new Factored(new Envelope(1, edges, common, cell), weights));
    }

    private double size(int at) {
        return Math.sqrt(values[at] * values[at] + values[at + 1] * values[at + 1]);
    }

    public int channels() {
        return channels;
    }

    int pieces() {
        return edges.length - 1;
    }

    public double start() {
        return edges[0];
    }

    public double end() {
        return edges[pieces()];
    }

    /** Returns the largest magnitude in any channel. */
    double peak() {
        double peak = 0;
        for (int i = 0; i < values.length; i += 2) {
            peak = Math.max(peak, size(i));
        }
        return peak;
    }

    private int pieceAt(double t) {
        int found = Arrays.binarySearch(edges, t);
        return Math.clamp(found >= 0 ? found : -found - 2, 0, pieces() - 1);
    }

    /** Returns the corners strictly between two times. */
    double[] corners(double from, double to) {
        int first = pieceAt(from + SAME_TIME) + 1;
        return Arrays.copyOfRange(edges, first, Math.max(first, pieceAt(to - SAME_TIME) + 1));
    }

    boolean isConstant(double from, double to) {
        int piece = pieceAt(from + SAME_TIME);
        boolean constant = piece + 1 == pieces() || to - SAME_TIME <= edges[piece + 1];
        for (int i = piece * NUMBERS * channels; constant && i < (piece + 1) * NUMBERS * channels; i++) {
            constant = values[i] == values[i ^ 2];
        }
        return constant;
    }

    /** Returns whether a span of a staircase is so short that playing each of its steps costs no more than approximating it. */
    boolean hasFewCells(double from, double to) {
        return to - from < 4.5 * cell;
    }

    /** Returns where to cut a span. A staircase is cut at a multiple of as large a power of two cells as may be, so that spans have few lengths. */
    double cut(double from, double to) {
        double middle = (from + to) / 2;
        if (cell > 0) {
            double origin = edges[1] - Math.ceil(edges[1] / cell - 1e-6) * cell;
            long before = (long) Math.floor((from - origin) / cell + 1e-6);
            long last = (long) Math.ceil((to - origin) / cell - 1e-6) - 1;
            return last > before ? origin + (double) (last & -Long.highestOneBit(before ^ last)) * cell : middle;
        }
        int piece = pieceAt(middle);
        return DoubleStream.of(edges[piece], edges[piece + 1])
                .filter(t -> t > from + SAME_TIME && t < to - SAME_TIME)
                .boxed()
                .min(Comparator.comparingDouble(t -> Math.abs(t - middle)))
                .orElse(middle);
    }

    public Moments moments(int channel, double from, double to) {
        double[] sums = new double[5];
        for (int piece = pieceAt(from); piece < pieces() && edges[piece] < to; piece++) {
            double a = Math.max(from, edges[piece]);
            double b = Math.min(to, edges[piece + 1]);
            double share = (b - a) / (to - from);
            double tau = ((a + b) / 2 - from) / (to - from) - 0.5;
            for (int part = 0; part < 2; part++) {
                int at = (piece * channels + channel) * NUMBERS + part;
                double slope = (values[at + 2] - values[at]) / (edges[piece + 1] - edges[piece]);
                double mean = values[at] + slope * ((a + b) / 2 - edges[piece]);
                double rise = slope * (b - a);
                sums[part] += share * mean;
                sums[2 + part] += share * (mean * tau + rise * share / 12);
                sums[4] += share * (mean * mean + rise * rise / 12);
            }
        }
        return new Moments(sums[0], sums[1], sums[2], sums[3], sums[4]);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Envelope that
                && hash == that.hash
                && Arrays.equals(edges, that.edges)
                && Arrays.equals(values, that.values);
    }

    @Override
    public int hashCode() {
        return hash;
    }
}
