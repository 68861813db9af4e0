package org.spinloom.core;

import java.util.Optional;
import org.spinloom.core.internal.model.Fields;
import org.spinloom.sequences.design.Hardware;

/** The main field and the coils. Immutable: each setter returns a new scanner. */
public final class MrScanner {
    private final double b0Tesla;
    private final Fields fields;

    private MrScanner(double b0Tesla, Fields fields) {
        if (!(b0Tesla > 0 && b0Tesla <= 1000)) {
            throw new IllegalArgumentException("B0 must be above 0 and at most 1000 T, but is " + b0Tesla);
        }
        this.b0Tesla = b0Tesla;
        this.fields = fields;
    }

    /** Returns a scanner for protons at 1.5 T. */
    public static MrScanner standard() {
        return ofTesla(1.5);
    }

    /** Returns a scanner for protons, with γ = 42.576 MHz/T, uniform fields and one coil. B0 matters only for offsets in ppm. */
    public static MrScanner ofTesla(double b0Tesla) {
        return new MrScanner(b0Tesla, Fields.UNIFORM);
    }

    /** Sets a receive array that is fixed to the scanner. The signal gets one row for each coil. */
    public MrScanner withReceiveCoils(CoilMaps maps) {
        return withReceiveCoils(maps, FixedTo.SCANNER);
    }

    /** Sets a receive array. */
    public MrScanner withReceiveCoils(CoilMaps maps, FixedTo frame) {
        return new MrScanner(b0Tesla, new Fields(new Fields.Placed<>(maps, frame), fields.transmit(), fields.b0()));
    }

    /** Sets the B1 map of each transmit channel, fixed to the scanner. A pulse with no shim drives all channels alike. */
    public MrScanner withTransmitCoils(CoilMaps maps) {
        return withTransmitCoils(maps, FixedTo.SCANNER);
    }

    /** Sets the B1 map of each transmit channel. */
    public MrScanner withTransmitCoils(CoilMaps maps, FixedTo frame) {
        return new MrScanner(b0Tesla, new Fields(fields.receive(), new Fields.Placed<>(maps, frame), fields.b0()));
    }

    /** Sets a B0 map that is fixed to the scanner. */
    public MrScanner withB0Map(FieldMap map) {
        return withB0Map(map, FixedTo.SCANNER);
    }

    /** Sets a B0 map. */
    public MrScanner withB0Map(FieldMap map, FixedTo frame) {
        return new MrScanner(b0Tesla, new Fields(fields.receive(), fields.transmit(), new Fields.Placed<>(map, frame)));
    }

    /** Returns the receive array's maps, as for {@code Reconstruction.withCoilMaps}, if one was set. */
    public Optional<CoilMaps> receiveCoils() {
        return Optional.ofNullable(fields.receive()).map(Fields.Placed::map);
    }

    /** Returns the main field. */
    public double b0Tesla() {
        return b0Tesla;
    }

    /** Returns γ·B0. */
    public double larmorHz() {
        return Hardware.HZ_PER_TESLA * b0Tesla;
    }

    Fields fields() {
        return fields;
    }

    @Override
    public String toString() {
        return "MrScanner[" + b0Tesla + " T]";
    }
}
