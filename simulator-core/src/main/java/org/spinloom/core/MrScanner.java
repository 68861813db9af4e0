package org.spinloom.core;

import java.util.Optional;
import org.spinloom.common.internal.numbers.Checks;
import org.spinloom.core.internal.maps.ScaledMaps;
import org.spinloom.core.internal.maps.ShiftedField;
import org.spinloom.core.internal.model.GradientModel;
import org.spinloom.core.internal.model.ScannerMaps;
import org.spinloom.core.internal.model.ScannerModel;
import org.spinloom.sequences.GradientResponse;
import org.spinloom.sequences.design.Hardware;

/** The main field and the coils. Immutable: each setter returns a new scanner. */
public final class MrScanner {
    private final double b0Tesla;
    private final ScannerMaps maps;
    private final GradientModel gradients;

    private final double hzPerTesla;

    private MrScanner(double b0Tesla, double hzPerTesla, ScannerMaps maps, GradientModel gradients) {
        if (!(b0Tesla > 0 && b0Tesla <= 1000)) {
            throw new IllegalArgumentException("B0 must be above 0 and at most 1000 T, but is " + b0Tesla);
        }
        this.b0Tesla = b0Tesla;
        this.hzPerTesla = hzPerTesla;
        this.maps = maps;
        this.gradients = gradients;
    }

    /** Returns a scanner for protons at 1.5 T. */
    public static MrScanner standard() {
        return ofTesla(1.5);
    }

    /** Returns a scanner for protons, with γ = 42.576 MHz/T, uniform fields and one coil. B0 matters only for offsets in ppm and for concomitant fields. */
    public static MrScanner ofTesla(double b0Tesla) {
        return new MrScanner(b0Tesla, Hardware.HZ_PER_TESLA, ScannerMaps.UNIFORM, GradientModel.IDEAL);
    }

    /** Returns this scanner with another main field. */
    public MrScanner withB0Tesla(double tesla) {
        return new MrScanner(tesla, hzPerTesla, maps, gradients);
    }

    /** Sets γ/2π, which turns shifts in ppm into Hz. Pulses and gradients are given in Hz, and stay as they are. */
    public MrScanner withGammaHzPerTesla(double newHzPerTesla) {
        return new MrScanner(b0Tesla, Pool.requireWithin("γ/2π in Hz/T", newHzPerTesla, 1e5, 1e11), maps, gradients);
    }

    /** Sets a receive array that is fixed to the scanner. The signal gets one row for each coil. */
    public MrScanner withReceiveCoils(CoilMaps maps) {
        return withReceiveCoils(maps, FixedTo.SCANNER);
    }

    /** Sets a receive array. */
    public MrScanner withReceiveCoils(CoilMaps maps, FixedTo frame) {
        return with(new ScannerMaps(new ScannerMaps.Placed<>(maps, frame), this.maps.transmit(), this.maps.b0()));
    }

    /** Sets the B1 map of each transmit channel, fixed to the scanner. A pulse with no shim drives all channels alike. */
    public MrScanner withTransmitCoils(CoilMaps maps) {
        return withTransmitCoils(maps, FixedTo.SCANNER);
    }

    /** Sets the B1 map of each transmit channel. */
    public MrScanner withTransmitCoils(CoilMaps maps, FixedTo frame) {
        return with(new ScannerMaps(this.maps.receive(), new ScannerMaps.Placed<>(maps, frame), this.maps.b0()));
    }

    /** Returns this scanner with its B1 maps times a factor, or if it has none with one channel of that gain. */
    public MrScanner withB1Times(double factor) {
        Checks.finite("the factor on B1", factor);
        ScannerMaps.Placed<CoilMaps> transmit = maps.transmit();
        return transmit == null
                ? withTransmitCoils(CoilMaps.uniform(factor), FixedTo.TISSUE)
                : withTransmitCoils(new ScaledMaps(transmit.map(), factor), transmit.frame());
    }

    /** Returns this scanner tuned off resonance: an offset is added to its B0 map everywhere. */
    public MrScanner withB0OffsetHz(double hz) {
        Checks.finite("the offset of B0", hz);
        ScannerMaps.Placed<FieldMap> b0 = maps.b0();
        return b0 == null ? withB0Map(_ -> hz, FixedTo.TISSUE) : withB0Map(new ShiftedField(b0.map(), hz), b0.frame());
    }

    /** Returns this scanner with its field, its nucleus and its receive coils, and with none of its faults: no B0 or B1 map, and ideal gradients. */
    public MrScanner withoutFaults() {
        return new MrScanner(b0Tesla, hzPerTesla, new ScannerMaps(maps.receive(), null, null), GradientModel.IDEAL);
    }

    /** Sets a B0 map that is fixed to the scanner. */
    public MrScanner withB0Map(FieldMap map) {
        return withB0Map(map, FixedTo.SCANNER);
    }

    /** Sets a B0 map. */
    public MrScanner withB0Map(FieldMap map, FixedTo frame) {
        return with(new ScannerMaps(this.maps.receive(), this.maps.transmit(), new ScannerMaps.Placed<>(map, frame)));
    }

    /**
     * Gives the gradients their concomitant (Maxwell) field, as a symmetric coil has it and to the first order in 1/B0. A spin
     * then precesses faster by ((Gx·z − Gz·x/2)² + (Gy·z − Gz·y/2)²) / (2·γB0), with G in Hz/m and γB0 in Hz.
     */
    public MrScanner withConcomitantFields() {
        return new MrScanner(b0Tesla, hzPerTesla, maps, gradients.withConcomitantField());
    }

    /** Sets the gradients' delays, impulse response and eddy currents. k-space and raw data stay nominal, as on a real scanner. */
    public MrScanner withGradientResponse(GradientResponse response) {
        return new MrScanner(
                b0Tesla,
                hzPerTesla,
                maps,
                new GradientModel(response, gradients.nonlinearity(), gradients.concomitant()));
    }

    /** Sets how far the gradients' fields stray from straight lines. */
    public MrScanner withNonlinearity(GradientNonlinearity coil) {
        return new MrScanner(
                b0Tesla, hzPerTesla, maps, new GradientModel(gradients.response(), coil, gradients.concomitant()));
    }

    /** Returns how the gradients follow those of a sequence. */
    public GradientResponse gradientResponse() {
        return gradients.response();
    }

    /** Returns the receive array's maps, as for {@code Reconstruction.withCoilMaps}, if one was set. */
    public Optional<CoilMaps> receiveCoils() {
        return Optional.ofNullable(maps.receive()).map(ScannerMaps.Placed::map);
    }

    /** Returns the maps of the transmit channels, if any were set. */
    public Optional<CoilMaps> transmitCoils() {
        return Optional.ofNullable(maps.transmit()).map(ScannerMaps.Placed::map);
    }

    /** Returns the B0 map, if one was set. */
    public Optional<FieldMap> b0Map() {
        return Optional.ofNullable(maps.b0()).map(ScannerMaps.Placed::map);
    }

    /** Returns the main field. */
    public double b0Tesla() {
        return b0Tesla;
    }

    /** Returns γ/2π. */
    public double gammaHzPerTesla() {
        return hzPerTesla;
    }

    /** Returns γ·B0. */
    public double larmorHz() {
        return hzPerTesla * b0Tesla;
    }

    private MrScanner with(ScannerMaps other) {
        return new MrScanner(b0Tesla, hzPerTesla, other, gradients);
    }

    ScannerModel model() {
        return new ScannerModel(larmorHz(), maps, gradients);
    }

    @Override
    public String toString() {
        return "MrScanner[" + b0Tesla + " T]";
    }
}
