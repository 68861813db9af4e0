package org.spinloom.core.internal.compiler.pools;

import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.spinloom.core.internal.model.Chebyshev;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.pools.Matrix;
import org.spinloom.core.internal.pools.PoolSystem;
import org.spinloom.core.internal.program.PoolShape;
import org.spinloom.core.internal.program.PoolTable;

/**
 * Fits the propagator of a {@link SteadyPulse} by Chebyshev series over boxes. The boxes lie on a fixed grid of detunings, so
 * pulses at other frequencies, and other cohorts of the run, share them. Thread-safe.
 */
public final class PulseCells {
    /** A line shape may need so many orders, however short the pulse is. */
    private static final int ORDERS_OF_A_LINE = 8;

    private record Key(Envelope envelope, double from, double to, double allowed) {}

    /** What came of a box. */
    sealed interface Fit {}

    /** The coefficients are those of the propagator less the identity, as {@link PoolTable} has them. */
    @SuppressWarnings("ArrayRecordComponent") // Cells are known by their identity.
    record Cell(Box box, int frequencyOrders, int amplitudeOrders, float[] coefficients) implements Fit {}

    /** The box is too wide along an axis. */
    record TooWide(int axis) implements Fit {}

    final SteadyPulse pulse;
    private final double allowed;
    private final PoolShape shape;
    private final Map<Box, Fit> fits = new ConcurrentHashMap<>();

    private PulseCells(SteadyPulse pulse, double allowed) {
        this.pulse = pulse;
        this.allowed = allowed;
        shape = new PoolShape(pulse.pools.mobile(), pulse.pools.count());
    }

    /** Returns the cells of a part of a pulse, whose entries err by at most {@code allowed}. */
    public static PulseCells of(PoolSystem pools, Envelope envelope, double from, double to, double allowed) {
        double rounded = Math.scalb(1.0, Math.getExponent(allowed));
        return (PulseCells) pools.workedOut()
                .computeIfAbsent(
                        new Key(envelope, from, to, rounded),
                        _ -> new PulseCells(new SteadyPulse(pools, envelope, from, to), rounded));
    }

    /** Returns how long the pools remember a phase within the pulse, which sets how fast the propagator changes with frequency. */
    double memorySeconds() {
        return Math.min(pulse.seconds, 4 / pulse.pools.slowestR2());
    }

    Fit fit(Box box, Monitor monitor) {
        Fit known = fits.get(box);
        if (known == null) {
            fits.putIfAbsent(box, attempt(box, monitor));
        }
        return known == null ? Objects.requireNonNull(fits.get(box)) : known;
    }

    private int orders(Box box, int axis) {
        double rate = 2 * Math.PI * box.halfWidth(axis) * pulse.seconds * (axis == 0 ? 1 : pulse.strength);
        int least = pulse.pools.mobile() < pulse.pools.count() ? ORDERS_OF_A_LINE : 3;
        return box.halfWidth(axis) == 0
                ? 1
                : Math.clamp(Chebyshev.pointsForRate(rate, allowed / 4) + 2L, least, PoolTable.MOST_ORDERS);
    }

    private Fit attempt(Box box, Monitor monitor) {
        StepProduct steps =
                pulse.converge(box.centre(0), box.strongestHz(), allowed).steps();
        Chebyshev frequencies = new Chebyshev(orders(box, 0));
        Chebyshev amplitudes = new Chebyshev(orders(box, 1));
        // The strongest amplitude comes first, since it shows soonest that the frequencies are too far apart.
        double[][] lines = new double[amplitudes.count()][];
        for (int j = lines.length - 1; j >= 0; j--) {
            double amplitudeHz = box.centre(1) + box.halfWidth(1) * amplitudes.point(j);
            double[][] values = new double[frequencies.count()][];
            for (int i = 0; i < values.length; i++) {
                monitor.poll();
                values[i] = entries(steps.at(box.centre(0) + box.halfWidth(0) * frequencies.point(i), amplitudeHz));
            }
            double[][] series = frequencies.coefficients(values);
            if (!hasConverged(series)) {
                return new TooWide(0);
            }
            lines[j] = Stream.of(series).flatMapToDouble(DoubleStream::of).toArray();
        }
        double[][] series = amplitudes.coefficients(lines);
        return hasConverged(series) ? shortened(box, series, frequencies.count()) : new TooWide(1);
    }

    /** The last two orders stand for all that is left out. */
    private boolean hasConverged(double[][] series) {
        return series.length == 1
                || Stream.of(series)
                        .skip(series.length - 2L)
                        .flatMapToDouble(DoubleStream::of)
                        .allMatch(entry -> Math.abs(entry) <= allowed);
    }

    private double[] entries(Matrix propagator) {
        propagator.addIdentity(-1);
        double[] entries = new double[shape.entries()];
        for (int i = 0; i < shape.width() * (shape.width() + 1); i++) {
            entries[i] = propagator.get(i % shape.width(), i / shape.width());
        }
        return entries;
    }

    /** Drops the highest orders as far as they do not matter. */
    private Cell shortened(Box box, double[][] series, int frequencyOrders) {
        int across = 1;
        int up = 1;
        for (int j = 0; j < series.length; j++) {
            for (int at = 0; at < frequencyOrders * shape.entries(); at++) {
                if (Math.abs(series[j][at]) > allowed / 4) {
                    across = Math.max(across, at / shape.entries() + 1);
                    up = j + 1;
                }
            }
        }
        int line = across * shape.entries();
        float[] coefficients = new float[up * line];
        for (int i = 0; i < coefficients.length; i++) {
            coefficients[i] = (float) series[i / line][i % line];
        }
        return new Cell(box, across, up, coefficients);
    }
}
