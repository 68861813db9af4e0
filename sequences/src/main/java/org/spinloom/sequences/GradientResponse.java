package org.spinloom.sequences;

import java.io.Serializable;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.numbers.Checks;
import org.spinloom.common.internal.numbers.Decimals;

/**
 * How a scanner's gradients follow those that a sequence asks for: through delays or a measured impulse response, and then eddy currents.
 * The axes are the scanner's, after any rotation of a block. Immutable.
 *
 * {@snippet :
 * GradientResponse response = GradientResponse.ideal().withDelaysSeconds(4e-6, 2e-6, 0).withEddyCurrent(Axis.X, Axis.X, 0.01, 1e-3);
 * }
 */
public final class GradientResponse implements Serializable {
    private static final GradientResponse IDEAL = new GradientResponse(List.of(0.0, 0.0, 0.0), List.of(), List.of());
    private static final double LONGEST_DELAY_SECONDS = 1e-3;
    private static final double FARTHEST_TAP_SECONDS = 1;
    private static final int MOST_TAPS = 1 << 17;
    private static final int MOST_EDDY_CURRENTS = 200;

    /** How far the weights of an axis may add up to other than 1. */
    private static final double MOST_GAIN_ERROR = 0.1;

    /** One tap of an impulse response: each axis plays its own gradient so much later, times its weight. */
    public record Tap(double seconds, double x, double y, double z) implements Serializable {
        public Tap {
            requireWithin("a tap's time in seconds", seconds, -FARTHEST_TAP_SECONDS, FARTHEST_TAP_SECONDS);
            Checks.finite("a tap's weight", x, y, z);
        }

        /** Returns the weight on an axis. */
        public double weight(Axis axis) {
            return switch (axis) {
                case X -> x;
                case Y -> y;
                case Z -> z;
            };
        }
    }

    /**
     * Adds −amplitude·∫ (dG/dt′)·exp(−(t − t′)/τ) dt′, where G is the gradient on the axis {@code from}.
     *
     * @param to the axis that gets it, or null for a field that is the same everywhere. The amplitude is then in metres, which gives Hz
     */
    public record EddyCurrent(Axis from, @Nullable Axis to, double amplitude, double tauSeconds)
            implements Serializable {
        public EddyCurrent {
            requireWithin("an eddy current's amplitude", amplitude, -1, 1);
            requireWithin("an eddy current's time constant in seconds", tauSeconds, 1e-7, 100);
        }
    }

    private final List<Double> delaysSeconds;
    private final List<Tap> taps;
    private final List<EddyCurrent> eddyCurrents;

    private GradientResponse(List<Double> delaysSeconds, List<Tap> taps, List<EddyCurrent> eddyCurrents) {
        this.delaysSeconds = delaysSeconds;
        this.taps = taps;
        this.eddyCurrents = eddyCurrents;
    }

    private static void requireWithin(String what, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new IllegalArgumentException(what + " is " + Decimals.plain(value) + ", but must be from "
                    + Decimals.plain(least) + " to " + Decimals.plain(most));
        }
    }

    /** Returns gradients that are played just as they are asked for. */
    public static GradientResponse ideal() {
        return IDEAL;
    }

    /** Lets each axis play late by a time of up to 1 ms, or early if that is negative. */
    public GradientResponse withDelaysSeconds(double x, double y, double z) {
        DoubleStream.of(x, y, z)
                .forEach(delay -> requireWithin(
                        "a gradient's delay in seconds", delay, -LONGEST_DELAY_SECONDS, LONGEST_DELAY_SECONDS));
        return new GradientResponse(List.of(x + 0.0, y + 0.0, z + 0.0), taps, eddyCurrents);
    }

    /**
     * Sets the impulse response. A measured one holds the delays and the eddy currents already.
     *
     * @throws IllegalArgumentException unless the weights of each axis add up to within 10% of 1
     */
    public GradientResponse withImpulseResponse(List<Tap> all) {
        if (all.size() > MOST_TAPS) {
            throw new IllegalArgumentException(
                    "an impulse response has at most " + MOST_TAPS + " taps, not " + all.size());
        }
        for (Axis axis : Axis.values()) {
            double sum = all.stream().mapToDouble(tap -> tap.weight(axis)).sum();
            if (!(Math.abs(sum - 1) <= MOST_GAIN_ERROR)) {
                throw new IllegalArgumentException(
                        "the weights on " + axis.name().toLowerCase(Locale.ROOT) + " add up to "
                                + Decimals.rounded(sum, 4)
                                + ", but must add up to about 1; multiply a response per second by the time between its samples");
            }
        }
        return new GradientResponse(
                delaysSeconds,
                all.stream().sorted(Comparator.comparingDouble(Tap::seconds)).toList(),
                eddyCurrents);
    }

    /** Adds an eddy current from one axis to the same or another. A positive amplitude on the same axis rounds the gradient's corners. */
    public GradientResponse withEddyCurrent(Axis from, Axis to, double amplitude, double tauSeconds) {
        return with(new EddyCurrent(from, to, amplitude, tauSeconds));
    }

    /** Adds an eddy current that shifts B0 everywhere alike, by as much as the gradient would at a distance of −{@code amplitudeMetres}. */
    public GradientResponse withB0EddyCurrent(Axis from, double amplitudeMetres, double tauSeconds) {
        return with(new EddyCurrent(from, null, amplitudeMetres, tauSeconds));
    }

    private GradientResponse with(EddyCurrent more) {
        if (eddyCurrents.size() == MOST_EDDY_CURRENTS) {
            throw new IllegalArgumentException("there can be at most " + MOST_EDDY_CURRENTS + " eddy currents");
        }
        return more.amplitude == 0
                ? this
                : new GradientResponse(
                        delaysSeconds,
                        taps,
                        Stream.concat(eddyCurrents.stream(), Stream.of(more)).toList());
    }

    /** Returns this response with no eddy currents. */
    public GradientResponse withoutEddyCurrents() {
        return new GradientResponse(delaysSeconds, taps, List.of());
    }

    /** Returns the delay of an axis. */
    public double delaySeconds(Axis axis) {
        return delaysSeconds.get(axis.index());
    }

    /** Returns the impulse response in the order of time. It is empty unless one was set. */
    public List<Tap> taps() {
        return taps;
    }

    /** Returns the eddy currents in the order given. */
    public List<EddyCurrent> eddyCurrents() {
        return eddyCurrents;
    }

    /** Returns whether the gradients are played just as they are asked for. */
    public boolean isIdeal() {
        return equals(IDEAL);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GradientResponse that
                && delaysSeconds.equals(that.delaysSeconds)
                && taps.equals(that.taps)
                && eddyCurrents.equals(that.eddyCurrents);
    }

    @Override
    public int hashCode() {
        return Objects.hash(delaysSeconds, taps.size(), eddyCurrents);
    }

    @Override
    public String toString() {
        return "GradientResponse[delays " + delaysSeconds + " s, " + taps.size() + " taps, " + eddyCurrents.size()
                + " eddy currents]";
    }
}
