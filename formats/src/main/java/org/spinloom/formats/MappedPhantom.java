package org.spinloom.formats;

import java.util.Optional;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.FixedTo;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;

/** A phantom with the B1 maps that its file holds. They are relative, and fixed to the tissue. Immutable. */
public final class MappedPhantom {
    private final Phantom phantom;
    private final @Nullable CoilMaps transmit;
    private final @Nullable CoilMaps receive;

    MappedPhantom(Phantom phantom, @Nullable CoilMaps transmit, @Nullable CoilMaps receive) {
        this.phantom = phantom;
        this.transmit = transmit;
        this.receive = receive;
    }

    /** Returns a phantom with no maps. */
    public static MappedPhantom of(Phantom phantom) {
        return new MappedPhantom(phantom, null, null);
    }

    MappedPhantom with(UnaryOperator<Phantom> change) {
        return new MappedPhantom(change.apply(phantom), transmit, receive);
    }

    /** Returns the spins. A B0 map of the file is part of their off-resonance. */
    public Phantom phantom() {
        return phantom;
    }

    /** Returns the map of each transmit channel, unless the file has none other than 1. */
    public Optional<CoilMaps> transmitMaps() {
        return Optional.ofNullable(transmit);
    }

    /** Returns the map of each receive coil, unless the file has none other than 1. */
    public Optional<CoilMaps> receiveMaps() {
        return Optional.ofNullable(receive);
    }

    /** Returns a scanner with these maps in place of its own. */
    public MrScanner addMapsTo(MrScanner scanner) {
        MrScanner sending = transmit == null ? scanner : scanner.withTransmitCoils(transmit, FixedTo.TISSUE);
        return receive == null ? sending : sending.withReceiveCoils(receive, FixedTo.TISSUE);
    }

    @Override
    public String toString() {
        return phantom
                + (transmit == null ? "" : " with transmit maps")
                + (receive == null ? "" : " with receive maps");
    }
}
