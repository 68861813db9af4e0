package org.spinloom.core;

import java.util.ArrayList;
import java.util.List;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/** Ready-made phantoms. */
public final class Phantoms {
    /** Typical values at 1.5 T. */
    private enum Tissue {
        FLUID(1, 2.6, 0.33, 0),
        GREY_MATTER(0.86, 0.83, 0.083, 0),
        WHITE_MATTER(0.77, 0.5, 0.07, 0),
        FAT(1, 0.35, 0.07, -220);

        private final double density;
        private final double t1;
        private final double t2;
        private final double shiftHz;

        Tissue(double density, double t1, double t2, double shiftHz) {
            this.density = density;
            this.t1 = t1;
            this.t2 = t2;
            this.shiftHz = shiftHz;
        }
    }

    private record Spin(double x, double y, Tissue tissue) {}

    private Phantoms() {}

    /** Returns a drawn axial slice of a head at 1.5 T: scalp fat, fluid, cortex and white matter on a 1.5 mm grid. */
    public static Phantom brain2d() {
        double spacing = 1.5e-3;
        List<Spin> spins = new ArrayList<>();
        for (int row = -70; row <= 70; row++) {
            for (int column = -70; column <= 70; column++) {
                Tissue tissue = headTissueAt(column * spacing, row * spacing);
                if (tissue != null) {
                    spins.add(new Spin(column * spacing, row * spacing, tissue));
                }
            }
        }
        return Phantom.builder(spins.size())
                .name("brain2d")
                .set(SpinProperty.X_METRES, each(spins, Spin::x))
                .set(SpinProperty.Y_METRES, each(spins, Spin::y))
                .set(SpinProperty.DENSITY, each(spins, spin -> spin.tissue.density))
                .set(SpinProperty.T1_SECONDS, each(spins, spin -> spin.tissue.t1))
                .set(SpinProperty.T2_SECONDS, each(spins, spin -> spin.tissue.t2))
                .set(
                        SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND,
                        each(spins, spin -> 2 * Math.PI * spin.tissue.shiftHz))
                .build();
    }

    private static double[] each(List<Spin> spins, ToDoubleFunction<Spin> property) {
        return spins.stream().mapToDouble(property).toArray();
    }

    private static @Nullable Tissue headTissueAt(double x, double y) {
        double depth = radius(x / 0.080, y / 0.100);
        if (depth > 0.94) {
            return depth > 1 ? null : Tissue.FAT;
        }
        if (depth > 0.85) {
            // The skull gives no signal.
            return depth > 0.88 ? null : Tissue.FLUID;
        }
        if (radius((Math.abs(x) - 0.009 - 6 * y * y) / 0.005, y / 0.028) < 1) {
            return Tissue.FLUID;
        }
        double cortex = 0.70 + 0.06 * StrictMath.cos(15 * StrictMath.atan2(y, x));
        return depth > cortex ? Tissue.GREY_MATTER : Tissue.WHITE_MATTER;
    }

    private static double radius(double a, double b) {
        return Math.sqrt(a * a + b * b);
    }
}
