package org.spinloom.plots.internal.chart;

import org.jspecify.annotations.Nullable;
import org.spinloom.core.CoilMaps;
import org.spinloom.formats.MrImage;
import org.spinloom.formats.RawData;
import org.spinloom.formats.internal.raw.RawScan;
import org.spinloom.reconstruction.Reconstruction;

/** The images of a scan with several coils. Each is reconstructed when it is first asked for. Thread-safe. */
public final class CoilImages {
    private final RawScan raw;
    private final MrImage combined;
    private @Nullable MrImage separate;
    private @Nullable MrImage weighted;

    /** Takes the image that a plain reconstruction gives. */
    public CoilImages(RawData raw, MrImage combined) {
        this.raw = RawScan.of(raw);
        this.combined = combined;
    }

    static boolean isRootSumOfSquares(MrImage image) {
        return image.method().contains("root sum of squares");
    }

    public synchronized ImageFrame ofCoil(String name, int coil, int frame) {
        int coils = raw.signal().coils();
        if (coil < 0 || coil >= coils) {
            throw new IllegalArgumentException("there is no coil " + coil + "; the last is " + (coils - 1));
        }
        ImageFrame checked = new ImageFrame(name, combined, frame);
        if (coils == 1) {
            return checked;
        }
        if (separate == null) {
            separate = Reconstruction.of(raw).keepingCoils().run();
        }
        return new ImageFrame(name, separate, frame * coils + coil);
    }

    /** A root sum of squares has no phase in its first frame. There the coils' maps give one, or else the first coil does. */
    public synchronized ImageFrame ofAll(String name, int frame, ImagePart part) {
        CoilMaps maps = raw.maps();
        if (part == ImagePart.MAGNITUDE || frame != 0 || !isRootSumOfSquares(combined)) {
            return new ImageFrame(name, combined, frame);
        }
        if (maps == null) {
            return ofCoil(name, 0, frame);
        }
        if (weighted == null) {
            weighted = Reconstruction.of(raw).withCoilMaps(maps).run();
        }
        return new ImageFrame(name + ", coils combined by their maps", weighted, frame);
    }
}
