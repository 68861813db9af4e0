package org.spinloom.core.internal.phantom;

import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.Tissue;

/** The drawings behind the ready-made phantoms. x points right, y to the front and z up; all lengths are in metres. */
public final class Anatomies {
    // Typical values at 1.5 T and body temperature.
    public static final Tissue FLUID = tissue(1, 2.6, 0.33, 0.2, 3e-9);
    public static final Tissue GREY_MATTER = tissue(0.86, 0.83, 0.083, 0.069, 0.85e-9);
    public static final Tissue DEEP_GREY_MATTER = tissue(0.82, 0.7, 0.075, 0.05, 0.75e-9);
    public static final Tissue WHITE_MATTER = tissue(0.77, 0.5, 0.07, 0.061, 0.7e-9);
    public static final Tissue LESION = tissue(0.95, 1.2, 0.18, 0.12, 0.45e-9);
    public static final Tissue MUSCLE = tissue(0.8, 0.9, 0.047, 0.03, 1.5e-9);
    public static final Tissue BLOOD = tissue(0.95, 1.44, 0.25, 0.18, 1.4e-9);
    public static final Tissue FAT = tissue(1, 0.35, 0.07, 0.058, 0.015e-9)
            .with(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, -2 * Math.PI * 220);

    /** The modified Shepp–Logan phantom: each ellipse's intensity in tenths, half-axes, centre and angle in degrees. */
    private static final double[][] ELLIPSES = {
        {10, 0.69, 0.92, 0, 0, 0},
        {-8, 0.6624, 0.874, 0, -0.0184, 0},
        {-2, 0.11, 0.31, 0.22, 0, -18},
        {-2, 0.16, 0.41, -0.22, 0, 18},
        {1, 0.21, 0.25, 0, 0.35, 0},
        {1, 0.046, 0.046, 0, 0.1, 0},
        {1, 0.046, 0.046, 0, -0.1, 0},
        {1, 0.046, 0.023, -0.08, -0.605, 0},
        {1, 0.023, 0.023, 0, -0.606, 0},
        {1, 0.023, 0.046, 0.06, -0.605, 0}
    };

    static final List<Tissue> TENTHS = IntStream.rangeClosed(0, 10)
            .mapToObj(i -> tissue(i / 10.0, 1, 0.1, 0.05, 1e-9))
            .toList();

    static final List<Tissue> TUBES = DoubleStream.of(0.04, 0.08, 0.2)
            .boxed()
            .flatMap(t2 -> DoubleStream.of(0.3, 0.8, 1.6).mapToObj(t1 -> tissue(1, t1, t2, 1 / (1 / t2 + 5), 2.2e-9)))
            .toList();

    private Anatomies() {}

    private static Tissue tissue(double density, double t1, double t2, double t2Star, double diffusion) {
        return Tissue.of(density, t1, t2)
                .with(SpinProperty.T2_STAR_SECONDS, t2Star)
                .with(SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND, diffusion);
    }

    public static double norm(double a, double b, double c) {
        return Math.sqrt(a * a + b * b + c * c);
    }

    /** Returns 0 in the middle of the head and 1 on its skin. It narrows towards the forehead. */
    static double depthInHead(double x, double y, double z) {
        return norm(x / (0.080 - 0.06 * y), y / 0.100, z / 0.085);
    }

    public static @Nullable Tissue head(double x, double y, double z) {
        double depth = depthInHead(x, y, z);
        if (depth > 0.93) {
            return depth > 1 ? null : depth > 0.975 ? MUSCLE : FAT;
        }
        if (depth > 0.85) {
            // The skull gives no signal.
            return depth > 0.88 ? null : FLUID;
        }
        double side = Math.abs(x);
        if (norm((side - 0.007 - 9 * y * y) / 0.005, y / 0.030, z / 0.016) < 1) {
            return FLUID;
        }
        if (norm((side - 0.026) / 0.008, (y - 0.004) / 0.017, (z + 0.004) / 0.014) < 1) {
            return DEEP_GREY_MATTER;
        }
        if (norm(x + 0.030, y - 0.040, z) < 0.006) {
            return LESION;
        }
        double angle = StrictMath.atan2(y, x);
        double fold = StrictMath.cos(
                21 * angle + 2.5 * StrictMath.sin(4 * angle + 1) + 9 * depth + 2 * StrictMath.sin(120 * z));
        double groove = 0.09 + 0.04 * StrictMath.sin(5 * angle);
        double crest = Math.max(0, fold);
        boolean fissure = Math.abs(y) > 0.036 || z > 0.024;
        if ((fold > 0.9 && depth > 0.83 - groove) || (fissure && side < 0.0011)) {
            return FLUID;
        }
        return depth > 0.79 - (groove + 0.04) * Math.sqrt(crest) || (fissure && side < 0.0045)
                ? GREY_MATTER
                : WHITE_MATTER;
    }

    /** Takes coordinates in units of half the picture. */
    public static Tissue sheppLogan(double x, double y) {
        int tenths = 0;
        for (double[] e : ELLIPSES) {
            double cos = StrictMath.cos(Math.toRadians(e[5]));
            double sin = StrictMath.sin(Math.toRadians(e[5]));
            tenths +=
                    norm(((x - e[3]) * cos + (y - e[4]) * sin) / e[1], ((y - e[4]) * cos - (x - e[3]) * sin) / e[2], 0)
                                    <= 1
                            ? (int) e[0]
                            : 0;
        }
        return TENTHS.get(Math.clamp(tenths, 0, 10));
    }

    public static @Nullable Tissue tubes(double x, double y) {
        int column = Math.clamp(Math.round(x / 0.06), -1, 1);
        int row = Math.clamp(Math.round(y / 0.06), -1, 1);
        return norm(x - 0.06 * column, y - 0.06 * row, 0) <= 0.02 ? TUBES.get(3 * row + column + 4) : null;
    }

    public static @Nullable Tissue chestWall(double x, double y) {
        double depth = norm((x - 0.02) / 0.09, (y + 0.01) / 0.07, 0);
        return depth > 1 || depth < 0.82 ? null : depth > 0.93 ? FAT : MUSCLE;
    }
}
