package org.spinloom.core.internal.catalogue;

import java.util.Optional;
import java.util.stream.Stream;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;

/** A ready-made phantom with its name, its usual voxel, and the Java that makes it. */
public enum BuiltInPhantom {
    BRAIN2D("brain2d", 1e-3, "Phantoms.brain2d(%s)"),
    BRAIN3D("brain3d", 2.5e-3, "Phantoms.brain3d(%s)"),
    SHEPP_LOGAN("shepp-logan", 1e-3, "Phantoms.sheppLogan(%s)"),
    TUBES("tubes", 1e-3, "Phantoms.tubes(%s)"),
    HEART("heart", 1e-3, "Phantoms.heart(%s)"),
    VESSEL("vessel", 1e-3, "Phantoms.vessel(%s, 0.3)");

    private static final double DRAWN_FOR_TESLA = 1.5;

    private final String id;
    private final double voxelMetres;
    private final String java;

    BuiltInPhantom(String id, double voxelMetres, String java) {
        this.id = id;
        this.voxelMetres = voxelMetres;
        this.java = java;
    }

    public static Optional<BuiltInPhantom> named(String name) {
        return Stream.of(values()).filter(each -> each.id.equals(name)).findFirst();
    }

    public double usualVoxelMetres() {
        return voxelMetres;
    }

    /** Draws the phantom, with the chemical shift of the scanner's field. */
    public Phantom draw(double voxel, MrScanner scanner) {
        Phantom phantom = switch (this) {
            case BRAIN2D -> Phantoms.brain2d(voxel);
            case BRAIN3D -> Phantoms.brain3d(voxel);
            case SHEPP_LOGAN -> Phantoms.sheppLogan(voxel);
            case TUBES -> Phantoms.tubes(voxel);
            case HEART -> Phantoms.heart(voxel);
            case VESSEL -> Phantoms.vessel(voxel, 0.3);
        };
        return scanner.b0Tesla() == DRAWN_FOR_TESLA
                ? phantom
                : phantom.withOffResonanceTimes(scanner.b0Tesla() / DRAWN_FOR_TESLA);
    }

    /** Returns an expression that gives the same phantom as {@link #draw}. */
    public String java(double voxel, MrScanner scanner) {
        return java.replace("%s", Double.toString(voxel))
                + (scanner.b0Tesla() == DRAWN_FOR_TESLA
                        ? ""
                        : ".withOffResonanceTimes(" + scanner.b0Tesla() + " / " + DRAWN_FOR_TESLA + ")");
    }

    @Override
    public String toString() {
        return id;
    }
}
