package org.spinloom.core.internal.catalogue;

import java.util.Optional;
import java.util.stream.Stream;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Phantoms;
import org.spinloom.core.Simulation;
import org.spinloom.core.internal.phantom.ChemicalShifts;
import org.spinloom.sequences.Sequence;

/** A ready-made phantom with its name, its usual voxel, and the Java that makes it. */
public enum BuiltInPhantom {
    BRAIN2D("brain2d", 1e-3, "Phantoms.brain2d(%s)"),
    BRAIN3D("brain3d", 2.5e-3, "Phantoms.brain3d(%s)"),
    SHEPP_LOGAN("shepp-logan", 1e-3, "Phantoms.sheppLogan(%s)"),
    TUBES("tubes", 1e-3, "Phantoms.tubes(%s)"),
    HEART("heart", 1e-3, "Phantoms.heart(%s)"),
    VESSEL("vessel", 1e-3, "Phantoms.vessel(%s, 0.3)");

    private static final double DRAWN_FOR_TESLA = 1.5;

    private static final double MOST_SPINS = 5e6;
    private static final double MOST_SPIN_SAMPLES = 2e11;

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
        return inField(phantom, scanner);
    }

    /** Draws the phantom with its own pools, if it has any. */
    public Optional<Phantom> drawWithPools(double voxel, MrScanner scanner) {
        return switch (this) {
            case BRAIN2D -> Optional.of(inField(Phantoms.brain2dWithPools(voxel), scanner));
            case BRAIN3D -> Optional.of(inField(Phantoms.brain3dWithPools(voxel), scanner));
            default -> Optional.empty();
        };
    }

    private static Phantom inField(Phantom phantom, MrScanner scanner) {
        return ChemicalShifts.protonTesla(scanner) == DRAWN_FOR_TESLA
                ? phantom
                : phantom.withOffResonanceTimes(ChemicalShifts.protonTesla(scanner) / DRAWN_FOR_TESLA);
    }

    /** Returns the spins a voxel that a sequence's spoilers need, or 1 if they need no more or that would take minutes. */
    public static int spinsPerVoxel(Sequence sequence, Phantom drawn, MrScanner scanner) {
        int advised = Simulation.of(sequence, drawn)
                .withScanner(scanner)
                .advisedSpinsPerVoxel()
                .orElse(1);
        double spins = (double) advised * drawn.spins();
        return spins <= Math.min(MOST_SPINS, (double) Runtime.getRuntime().maxMemory() / 400)
                        && spins * sequence.adcSamples() <= MOST_SPIN_SAMPLES
                ? advised
                : 1;
    }

    /** Returns an expression that gives the same phantom as {@link #draw}. */
    public String java(double voxel, MrScanner scanner) {
        return java.replace("%s", Double.toString(voxel))
                + (ChemicalShifts.protonTesla(scanner) == DRAWN_FOR_TESLA
                        ? ""
                        : ".withOffResonanceTimes(" + ChemicalShifts.protonTesla(scanner) + " / " + DRAWN_FOR_TESLA
                                + ")");
    }

    /** Returns an expression that gives the same phantom as {@link #drawWithPools}. */
    public String javaWithPools(double voxel, MrScanner scanner) {
        return java(voxel, scanner).replaceFirst("\\(", "WithPools(");
    }

    @Override
    public String toString() {
        return id;
    }
}
