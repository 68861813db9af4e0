package org.spinloom.core.internal.phantom;

import org.spinloom.motion.Point;

/** Where the built-in head has air: around it, in a frontal sinus, and behind both ears. The cavities lie below the slice of {@code brain2d}. */
public final class HeadAir {
    /** The skin is taken to lie this far out, so that no spin sits on the jump of the field. */
    private static final double SKIN_DEPTH = 1.06;

    private HeadAir() {}

    /** Returns how far inside the nearest cavity a point lies, roughly and in metres. It is negative outside. */
    private static double withinCavity(Point p) {
        return Math.max(
                0.014 * (1 - Anatomies.norm(p.x() / 0.020, (p.y() - 0.058) / 0.016, (p.z() + 0.026) / 0.014)),
                0.009
                        * (1
                                - Anatomies.norm(
                                        (Math.abs(p.x()) - 0.060) / 0.011,
                                        (p.y() + 0.008) / 0.011,
                                        (p.z() + 0.022) / 0.009)));
    }

    public static boolean isInACavity(Point point) {
        return withinCavity(point) > 0;
    }

    /** Returns the share of tissue about a point. It changes over twice a width, which keeps a grid from showing in the field. */
    public static double shareOfTissue(Point p, double widthMetres) {
        double withinSkin = 0.085 * (SKIN_DEPTH - Anatomies.depthInHead(p.x(), p.y(), p.z()));
        return (1
                        + StrictMath.sin(
                                Math.PI / 2 * Math.clamp(Math.min(withinSkin, -withinCavity(p)) / widthMetres, -1, 1)))
                / 2;
    }
}
