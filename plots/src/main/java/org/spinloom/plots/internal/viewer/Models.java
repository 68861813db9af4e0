package org.spinloom.plots.internal.viewer;

import java.io.IOException;
import org.spinloom.core.FixedTo;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Noise;
import org.spinloom.core.Simulation;
import org.spinloom.formats.internal.maps.MapNames;

/** What makes the scanner and the tissue of a study less than ideal. A {@code sigma} of 0 is no noise. */
record Models(MapNames maps, FixedTo frame, boolean t2Star, boolean diffusion, double sigma, long seed) {
    MrScanner addedTo(MrScanner plain) throws IOException {
        return maps.addedTo(plain, frame, frame, frame);
    }

    Simulation apply(Simulation ideal) {
        Simulation simulation = t2Star ? ideal.withT2Star() : ideal;
        simulation = diffusion ? simulation.withDiffusion() : simulation;
        return (sigma == 0 ? simulation : simulation.withNoise(Noise.of(sigma))).withSeed(seed);
    }

    /** Returns the Java calls on a simulation that {@link #apply} makes. */
    String java() {
        return (t2Star ? ".withT2Star()" : "")
                + (diffusion ? ".withDiffusion()" : "")
                + (sigma == 0 ? "" : ".withNoise(Noise.of(" + sigma + "))")
                + (seed == 0 ? "" : ".withSeed(" + seed + "L)");
    }
}
