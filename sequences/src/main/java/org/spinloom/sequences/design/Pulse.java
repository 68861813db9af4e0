package org.spinloom.sequences.design;

import java.util.Arrays;
import java.util.function.DoubleUnaryOperator;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.common.internal.numbers.Checks;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Offsets;
import org.spinloom.sequences.RfPulse;
import org.spinloom.sequences.RfShape;
import org.spinloom.sequences.RfUse;
import org.spinloom.sequences.Shape;
import org.spinloom.sequences.Trapezoid;
import org.spinloom.sequences.internal.Raster;

/**
 * A designed RF pulse and its bandwidth, ready to be played alone or with a slice gradient. Immutable. Shaped pulses
 * have a sample each microsecond, so their durations must be whole microseconds.
 *
 * {@snippet :
 * Slice slice = Pulse.sinc(Math.PI / 2, 2e-3, 4).slice(0.005, Hardware.standard());
 * Sequence excitation = Sequence.of(slice.block(), slice.rephasingBlock());
 * }
 */
public final class Pulse {
    private static final double RASTER = 1e-6;

    /** An adiabatic pulse is cut off where its amplitude has fallen to 1%. */
    private static final double SECH_CUT_OFF = 5.2983;

    private static final int WURST_ORDER = 40;

    private final RfPulse rf;
    private final double bandwidthHz;

    private Pulse(RfPulse rf, double bandwidthHz) {
        Checks.positive("a pulse's bandwidth", bandwidthHz);
        this.rf = rf;
        this.bandwidthHz = bandwidthHz;
    }

    /** Returns a rectangular excitation. Its bandwidth is taken as 1.2/duration, the full width at half maximum. */
    public static Pulse block(double flipRadians, double durationSeconds) {
        return new Pulse(
                RfPulse.block(flipRadians, durationSeconds).withUse(RfUse.EXCITATION), 1.2067 / durationSeconds);
    }

    /** Returns a sinc excitation under a Hann window. Its bandwidth is {@code timeBandwidth}/duration. */
    public static Pulse sinc(double flipRadians, double durationSeconds, double timeBandwidth) {
        Checks.positive("a time-bandwidth product", timeBandwidth);
        return real(flipRadians, durationSeconds, timeBandwidth, s -> {
            double x = Math.PI * timeBandwidth * s;
            return (x == 0 ? 1 : StrictMath.sin(x) / x) * (1 + StrictMath.cos(2 * Math.PI * s));
        });
    }

    /** Returns a Gaussian excitation whose spectrum is {@code timeBandwidth}/duration wide at half its maximum. */
    public static Pulse gaussian(double flipRadians, double durationSeconds, double timeBandwidth) {
        Checks.positive("a time-bandwidth product", timeBandwidth);
        double rate = Math.PI * Math.PI * timeBandwidth * timeBandwidth / (4 * StrictMath.log(2));
        return real(flipRadians, durationSeconds, timeBandwidth, s -> StrictMath.exp(-rate * s * s));
    }

    /**
     * Returns a linear-phase Shinnar–Le Roux pulse of up to 180°, whose profile keeps its shape at large flip angles.
     * It is an excitation up to 90°, and a refocusing pulse above. The ripples keep a pulse of 180° a few degrees below that.
     *
     * @param timeBandwidth from 3 to 32; the bandwidth is this over the duration
     */
    public static Pulse shinnarLeRoux(double flipRadians, double durationSeconds, double timeBandwidth) {
        double[] flips = ShinnarLeRoux.flips(flipRadians, timeBandwidth);
        Pulse pulse = real(DoubleStream.of(flips).sum(), durationSeconds, timeBandwidth, s -> {
            double place = Math.clamp((s + 0.5) * flips.length - 0.5, 0, flips.length - 1);
            int before = Math.min((int) place, flips.length - 2);
            return flips[before] + (place - before) * (flips[before + 1] - flips[before]);
        });
        return flipRadians > Math.PI / 2 + 1e-9 ? pulse.withUse(RfUse.REFOCUSING) : pulse;
    }

    /** Returns an adiabatic inversion: amplitude sech βt, with a frequency that sweeps the bandwidth as tanh βt. */
    public static Pulse hyperbolicSecant(double peakHz, double durationSeconds, double bandwidthHz) {
        double rate = 2 * SECH_CUT_OFF;
        return swept(
                peakHz,
                durationSeconds,
                bandwidthHz,
                s -> 1 / StrictMath.cosh(rate * s),
                s -> StrictMath.log(StrictMath.cosh(rate * s)) / (2 * rate));
    }

    /** Returns an adiabatic inversion: amplitude 1 − |sin(πt/T)|⁴⁰, with a linear sweep through the bandwidth. */
    public static Pulse wurst(double peakHz, double durationSeconds, double bandwidthHz) {
        return swept(
                peakHz,
                durationSeconds,
                bandwidthHz,
                s -> 1 - StrictMath.pow(StrictMath.sin(Math.PI * s), WURST_ORDER),
                s -> s * s / 2);
    }

    /**
     * Returns an excitation of any shape. Each sample holds for one dwell, and its phase is Pulseq's θ.
     *
     * @param bandwidthHz the width of the band that it acts on, from which a slice's gradient follows
     */
    public static Pulse arbitrary(
            double[] amplitudesHz, double[] phasesRadians, double dwellSeconds, double bandwidthHz) {
        Checks.positive("a pulse's dwell", dwellSeconds);
        Checks.finite("a pulse's amplitude", amplitudesHz);
        if (amplitudesHz.length != phasesRadians.length) {
            throw new IllegalArgumentException(
                    "a pulse has " + amplitudesHz.length + " amplitudes, but " + phasesRadians.length + " phases");
        }
        double peak = DoubleStream.of(amplitudesHz).map(Math::abs).max().orElse(0);
        double[] turns = new double[amplitudesHz.length];
        Arrays.setAll(turns, i -> phasesRadians[i] / (2 * Math.PI) + (amplitudesHz[i] < 0 ? 0.5 : 0));
        Shape magnitude = Shape.of(DoubleStream.of(amplitudesHz)
                .map(a -> a == 0 ? 0 : Math.abs(a) / peak)
                .toArray());
        Shape phase =
                Shape.of(DoubleStream.of(turns).map(t -> t - Math.floor(t)).toArray());
        double cell = Raster.steps(dwellSeconds, RASTER);
        RfShape shape = cell == 1
                ? RfShape.onRaster(magnitude, phase, RASTER)
                : RfShape.atTimes(
                        magnitude,
                        phase,
                        Shape.of(IntStream.range(0, turns.length)
                                .mapToDouble(i -> (i + 0.5) * cell)
                                .toArray()),
                        RASTER);
        return new Pulse(RfPulse.of(peak, shape).withUse(RfUse.EXCITATION), bandwidthHz);
    }

    /** Samples a function of s, which runs from −½ to ½ over the pulse. */
    private static double[] sampled(double durationSeconds, DoubleUnaryOperator function) {
        if (!(durationSeconds >= 2 * RASTER && durationSeconds <= 20 && Raster.holds(durationSeconds, RASTER))) {
            throw new IllegalArgumentException(
                    "a shaped pulse must last a whole number of microseconds, from 2 us to 20 s, but lasts "
                            + durationSeconds + " s");
        }
        int count = (int) Math.round(durationSeconds / RASTER);
        return IntStream.range(0, count)
                .mapToDouble(i -> function.applyAsDouble((2.0 * i + 1 - count) / (2 * count)))
                .toArray();
    }

    private static Pulse real(
            double flipRadians, double durationSeconds, double timeBandwidth, DoubleUnaryOperator envelope) {
        Checks.finite("a flip angle", flipRadians);
        double[] samples = sampled(durationSeconds, envelope);
        Pulse unit = arbitrary(samples, new double[samples.length], RASTER, timeBandwidth / durationSeconds);
        return unit.centred(flipRadians / unit.rf.flipRadians());
    }

    /** The phase is in turns, for a bandwidth and a duration of 1. */
    private static Pulse swept(
            double peakHz,
            double durationSeconds,
            double bandwidthHz,
            DoubleUnaryOperator envelope,
            DoubleUnaryOperator phase) {
        Checks.positive("a pulse's peak", peakHz);
        Checks.positive("a pulse's bandwidth", bandwidthHz);
        double[] radians =
                sampled(durationSeconds, s -> 2 * Math.PI * bandwidthHz * durationSeconds * phase.applyAsDouble(s));
        return arbitrary(sampled(durationSeconds, envelope), radians, RASTER, bandwidthHz)
                .centred(peakHz)
                .withUse(RfUse.INVERSION);
    }

    private Pulse centred(double scale) {
        return new Pulse(
                new RfPulse(
                        rf.amplitudeHz() * scale,
                        rf.shape(),
                        0,
                        rf.shape().durationSeconds() / 2,
                        Offsets.NONE,
                        rf.use()),
                bandwidthHz);
    }

    /** Returns this pulse with another use, which matters for k-space. */
    public Pulse withUse(RfUse use) {
        return new Pulse(rf.withUse(use), bandwidthHz);
    }

    /** Returns this pulse with a frequency and a phase. */
    public Pulse withOffsets(Offsets offsets) {
        return new Pulse(rf.withOffsets(offsets), bandwidthHz);
    }

    /** Returns this pulse with its amplitude multiplied by a factor. */
    public Pulse scaled(double factor) {
        return new Pulse(rf.scaled(factor), bandwidthHz);
    }

    /** Returns the event, with no delay. */
    public RfPulse rf() {
        return rf;
    }

    /** Returns the width of the band that the pulse acts on. */
    public double bandwidthHz() {
        return bandwidthHz;
    }

    /** Returns a block that plays the pulse with no gradient, between the scanner's dead times. */
    public Block alone(Hardware hardware) {
        return hardware.fit(Block.builder()
                .rf(rf.withDelaySeconds(Raster.up(hardware.rfDeadSeconds(), hardware.gradientRasterSeconds()))));
    }

    /** Returns the pulse with the z gradient that selects a slice through the isocentre. */
    public Slice slice(double thicknessMetres, Hardware hardware) {
        Checks.positive("a slice's thickness", thicknessMetres);
        double thinnest = bandwidthHz / hardware.gradientHzPerMetre();
        if (thicknessMetres < thinnest) {
            throw new IllegalArgumentException("a slice of " + Decimals.plain(thicknessMetres)
                    + " m needs too strong a gradient; with this pulse the thinnest is "
                    + Decimals.rounded(thinnest * 1.0005, 4) + " m");
        }
        double raster = hardware.gradientRasterSeconds();
        Trapezoid gradient = Gradients.byAmplitude(
                bandwidthHz / thicknessMetres, Raster.up(rf.shape().durationSeconds(), raster), hardware);
        double start = Math.max(gradient.riseSeconds(), Raster.up(hardware.rfDeadSeconds(), raster));
        return new Slice(
                rf.withDelaySeconds(start),
                gradient.withDelaySeconds(Raster.nearest(start - gradient.riseSeconds(), raster)),
                hardware);
    }

    @Override
    public String toString() {
        return "Pulse[" + Decimals.rounded(1e3 * rf.shape().durationSeconds(), 4) + " ms, "
                + Decimals.rounded(bandwidthHz, 4) + " Hz wide]";
    }
}
