package org.spinloom.sequences.design;

import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.DoubleStream;
import org.spinloom.common.internal.numbers.Checks;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.sequences.Block;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.internal.Raster;

/**
 * What a scanner can play: its largest fields, its time rasters and its dead times. Immutable. The gradient limits hold
 * for each axis alone.
 *
 * {@snippet :
 * Hardware strong = Hardware.standard().withGradientTeslaPerMetre(0.08).withSlewTeslaPerMetreSecond(200);
 * strong.check(sequence).forEach(System.out::println);
 * }
 */
public final class Hardware {
    /** γ/2π of the proton, which converts tesla to hertz. */
    public static final double HZ_PER_TESLA = 42.576e6;

    private enum Limit {
        GRADIENT,
        SLEW,
        B1,
        GRADIENT_RASTER,
        RF_RASTER,
        ADC_RASTER,
        BLOCK_RASTER,
        RF_DEAD,
        RINGDOWN,
        ADC_DEAD,
        HZ_PER_TESLA
    }

    private final Map<Limit, Double> limits;

    private Hardware(Map<Limit, Double> limits) {
        this.limits = limits;
    }

    /**
     * Returns a clinical scanner: 40 mT/m, 170 T/m/s and 25 µT; rasters of 10 µs for gradients and blocks, 1 µs for RF
     * and 100 ns for the ADC; 100 µs of dead time before a pulse, 30 µs of ringdown after it, and 10 µs around an ADC.
     */
    public static Hardware standard() {
        return new Hardware(Map.of(Limit.HZ_PER_TESLA, HZ_PER_TESLA))
                .withGradientTeslaPerMetre(0.04)
                .withSlewTeslaPerMetreSecond(170)
                .withB1Tesla(25e-6)
                .withRastersSeconds(1e-5, 1e-6, 1e-7, 1e-5)
                .withDeadTimesSeconds(100e-6, 30e-6, 10e-6);
    }

    private Hardware with(Limit limit, double value) {
        Map<Limit, Double> changed = new EnumMap<>(Limit.class);
        changed.putAll(limits);
        changed.put(limit, value);
        return new Hardware(changed);
    }

    private double get(Limit limit) {
        return Objects.requireNonNull(limits.get(limit));
    }

    /** Returns this scanner for a nucleus with another γ/2π. Its limits stay the same in tesla. */
    public Hardware withGammaHzPerTesla(double hzPerTesla) {
        Checks.positive("γ/2π", hzPerTesla);
        double factor = hzPerTesla / gammaHzPerTesla();
        return with(Limit.HZ_PER_TESLA, hzPerTesla)
                .with(Limit.GRADIENT, factor * gradientHzPerMetre())
                .with(Limit.SLEW, factor * slewHzPerMetreSecond())
                .with(Limit.B1, factor * b1Hz());
    }

    /** Returns γ/2π, which is the proton's unless it was set. */
    public double gammaHzPerTesla() {
        return get(Limit.HZ_PER_TESLA);
    }

    /** Sets the largest gradient. */
    public Hardware withGradientTeslaPerMetre(double largest) {
        Checks.positive("the largest gradient", largest);
        return with(Limit.GRADIENT, largest * gammaHzPerTesla());
    }

    /** Sets the largest slew rate. */
    public Hardware withSlewTeslaPerMetreSecond(double largest) {
        Checks.positive("the largest slew rate", largest);
        return with(Limit.SLEW, largest * gammaHzPerTesla());
    }

    /** Sets the largest RF field. */
    public Hardware withB1Tesla(double largest) {
        Checks.positive("the largest B1", largest);
        return with(Limit.B1, largest * gammaHzPerTesla());
    }

    /** Sets the grids of gradient times, of RF times and ADC delays, of dwell times, and of block durations. */
    public Hardware withRastersSeconds(double gradient, double rf, double adc, double block) {
        DoubleStream.of(gradient, rf, adc, block).forEach(raster -> Checks.positive("a raster", raster));
        return with(Limit.GRADIENT_RASTER, gradient)
                .with(Limit.RF_RASTER, rf)
                .with(Limit.ADC_RASTER, adc)
                .with(Limit.BLOCK_RASTER, block);
    }

    /** Takes over the rasters that a sequence's definitions declare, as those of a Pulseq file do. */
    public Hardware withRastersOf(Sequence sequence) {
        return withRastersSeconds(
                Raster.declared(sequence, "GradientRasterTime", gradientRasterSeconds()),
                Raster.declared(sequence, "RadiofrequencyRasterTime", rfRasterSeconds()),
                Raster.declared(sequence, "AdcRasterTime", adcRasterSeconds()),
                Raster.declared(sequence, "BlockDurationRaster", blockRasterSeconds()));
    }

    /** Sets the time that a block must leave before a pulse, after a pulse, and on each side of an ADC. */
    public Hardware withDeadTimesSeconds(double beforeRf, double afterRf, double aroundAdc) {
        Checks.time("a dead time", beforeRf, afterRf, aroundAdc);
        return with(Limit.RF_DEAD, beforeRf).with(Limit.RINGDOWN, afterRf).with(Limit.ADC_DEAD, aroundAdc);
    }

    /** Returns the largest gradient. */
    public double gradientHzPerMetre() {
        return get(Limit.GRADIENT);
    }

    /** Returns the largest slew rate. */
    public double slewHzPerMetreSecond() {
        return get(Limit.SLEW);
    }

    /** Returns the largest RF field. */
    public double b1Hz() {
        return get(Limit.B1);
    }

    /** Returns the grid of gradient times. */
    public double gradientRasterSeconds() {
        return get(Limit.GRADIENT_RASTER);
    }

    /** Returns the grid of RF times and ADC delays. */
    public double rfRasterSeconds() {
        return get(Limit.RF_RASTER);
    }

    /** Returns the grid of dwell times. */
    public double adcRasterSeconds() {
        return get(Limit.ADC_RASTER);
    }

    /** Returns the grid of block durations. */
    public double blockRasterSeconds() {
        return get(Limit.BLOCK_RASTER);
    }

    /** Returns the time that a block must leave before a pulse. */
    public double rfDeadSeconds() {
        return get(Limit.RF_DEAD);
    }

    /** Returns the time that a block must leave after a pulse. */
    public double rfRingdownSeconds() {
        return get(Limit.RINGDOWN);
    }

    /** Returns the time that a block must leave on each side of an ADC. */
    public double adcDeadSeconds() {
        return get(Limit.ADC_DEAD);
    }

    /** Builds a block, lengthened to hold the dead times after its events and to end on the raster. No event moves. */
    public Block fit(Block.Builder builder) {
        Block block = builder.build();
        double end = Math.max(
                block.rf().map(rf -> rf.endSeconds() + rfRingdownSeconds()).orElse(0.0),
                block.adc().map(adc -> adc.endSeconds() + adcDeadSeconds()).orElse(0.0));
        return block.toBuilder()
                .durationSeconds(Raster.up(Math.max(end, block.durationSeconds()), blockRasterSeconds()))
                .build();
    }

    /** Returns all that this scanner could not play, in the order of the blocks. */
    public List<Violation> check(Sequence sequence) {
        return new HardwareCheck(this).run(sequence);
    }

    @Override
    public String toString() {
        return Decimals.rounded(1e3 * gradientHzPerMetre() / gammaHzPerTesla(), 4) + " mT/m, "
                + Decimals.rounded(slewHzPerMetreSecond() / gammaHzPerTesla(), 4) + " T/m/s, "
                + Decimals.rounded(1e6 * b1Hz() / gammaHzPerTesla(), 4) + " uT";
    }
}
