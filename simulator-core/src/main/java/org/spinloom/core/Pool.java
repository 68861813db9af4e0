package org.spinloom.core;

import java.io.Serializable;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.numbers.Decimals;

/**
 * One kind of nuclei in a tissue, such as amide protons, myelin water or a peak of fat. {@link Pools} joins several. Immutable.
 *
 * {@snippet :
 * Pool amide = Pool.of("amide", 0.0009, 1.0, 0.1).withShiftPpm(3.5).withExchangeRate(50);
 * }
 */
public final class Pool implements Serializable {
    static final double MOST_RATE = 1e9;
    private static final double MOST_SIZE = 1e6;

    private record Values(
            String name,
            double size,
            double t1,
            double t2,
            double ppm,
            double hz,
            double rate,
            @Nullable LineShape lineShape,
            @Nullable Double start)
            implements Serializable {}

    private final Values values;

    private Pool(Values values) {
        this.values = values;
    }

    /**
     * Returns a pool on resonance that does not exchange.
     *
     * @param size its magnetisation at equilibrium, as a multiple of the water's
     */
    public static Pool of(String name, double size, double t1Seconds, double t2Seconds) {
        if (name.isBlank()) {
            throw new IllegalArgumentException("a pool needs a name");
        }
        requireWithin("the size of " + name, size, 0, MOST_SIZE);
        SpinProperty.T1_SECONDS.check(-1, t1Seconds);
        SpinProperty.T2_SECONDS.check(-1, t2Seconds);
        return new Pool(new Values(name, size, t1Seconds, t2Seconds, 0, 0, 0, null, null));
    }

    static double requireWithin(String what, double value, double least, double most) {
        if (!(value >= least && value <= most)) {
            throw new IllegalArgumentException(what + " is " + value + ", but must be from " + Decimals.plain(least)
                    + " to " + Decimals.plain(most));
        }
        return value;
    }

    /** Sets the chemical shift from the spin's own frequency. A pulse at +3.5 ppm saturates a pool at +3.5. */
    public Pool withShiftPpm(double ppm) {
        requireWithin("the shift of " + name() + " in ppm", ppm, -1e5, 1e5);
        return new Pool(new Values(
                name(), size(), values.t1, values.t2, ppm, values.hz, values.rate, values.lineShape, values.start));
    }

    /** Sets a shift that is the same in any field. It adds to the one in ppm. */
    public Pool withShiftHz(double hz) {
        requireWithin("the shift of " + name() + " in Hz", hz, -1e8, 1e8);
        return new Pool(new Values(
                name(), size(), values.t1, values.t2, values.ppm, hz, values.rate, values.lineShape, values.start));
    }

    /** Sets the rate k from this pool to water, with no factor of 2π. The rate back is k times the size. */
    public Pool withExchangeRate(double perSecond) {
        requireWithin("the exchange rate of " + name(), perSecond, 0, MOST_RATE);
        return new Pool(new Values(
                name(),
                size(),
                values.t1,
                values.t2,
                values.ppm,
                values.hz,
                perSecond,
                values.lineShape,
                values.start));
    }

    /** Makes the pool semi-solid: it has only Mz, gives no signal, and is saturated at the rate |ω1|² times the line shape. */
    public Pool semiSolid(LineShape lineShape) {
        return new Pool(new Values(
                name(), size(), values.t1, values.t2, values.ppm, values.hz, values.rate, lineShape, values.start));
    }

    /** Sets the Mz with which the pool starts, in the unit of its size. It still recovers to its size. */
    public Pool startingAt(double mz) {
        requireWithin("the start of " + name(), mz, -MOST_SIZE, MOST_SIZE);
        return new Pool(new Values(
                name(), size(), values.t1, values.t2, values.ppm, values.hz, values.rate, values.lineShape, mz));
    }

    /** Returns the name. */
    public String name() {
        return values.name;
    }

    /** Returns the magnetisation at equilibrium, as a multiple of the water's. */
    public double size() {
        return values.size;
    }

    /** Returns the pool's own T1, without exchange. */
    public double t1Seconds() {
        return values.t1;
    }

    /** Returns the pool's own T2, without exchange. */
    public double t2Seconds() {
        return values.t2;
    }

    /** Returns the whole shift in a field whose Larmor frequency is given. */
    public double shiftHz(double larmorHz) {
        return values.ppm * 1e-6 * larmorHz + values.hz;
    }

    /** Returns the rate from this pool to water, per second. */
    public double exchangeRate() {
        return values.rate;
    }

    /** Returns the line shape if the pool is semi-solid. */
    public Optional<LineShape> lineShape() {
        return Optional.ofNullable(values.lineShape);
    }

    /** Returns the Mz with which the pool starts. It is the size unless it was set. */
    public double startMz() {
        return Objects.requireNonNullElse(values.start, values.size);
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Pool that && values.equals(that.values);
    }

    @Override
    public int hashCode() {
        return values.hashCode();
    }

    @Override
    public String toString() {
        return "Pool[" + name() + ", size " + size() + "]";
    }
}
