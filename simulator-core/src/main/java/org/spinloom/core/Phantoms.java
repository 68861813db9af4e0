package org.spinloom.core;

import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.spinloom.core.internal.phantom.Anatomies;
import org.spinloom.core.internal.phantom.BrainPools;
import org.spinloom.core.internal.phantom.BuiltInTissues;
import org.spinloom.core.internal.phantom.PhantomSampler;
import org.spinloom.core.internal.phantom.Selection;
import org.spinloom.motion.Action;
import org.spinloom.motion.Motion;
import org.spinloom.motion.SpinSpan;
import org.spinloom.motion.TimeCurve;

/**
 * Ready-made phantoms, drawn on a grid of any size with one spin a voxel; {@link Phantom#withSpinsPerVoxel} adds more.
 * Their tissues have typical values at 1.5 T, with fat at −220 Hz. The flat ones lie in the plane z = 0.
 */
public final class Phantoms {
    private static final double HEART_INNER = 0.020;
    private static final double HEART_OUTER = 0.032;
    private static final double VESSEL_RADIUS = 0.006;
    private static final double VESSEL_LENGTH = 0.064;
    private static final int VESSEL_STEPS = 16;
    private static final int VESSEL_SHELLS = 48;

    private Phantoms() {}

    /** Returns {@link #brain2d(double)} on a grid of 1 mm. */
    public static Phantom brain2d() {
        return brain2d(1e-3);
    }

    /** Returns the axial slice through the middle of {@link #brain3d}. */
    public static Phantom brain2d(double voxelMetres) {
        return PhantomSampler.sample(voxelMetres, 0.09, 0.1, 0, Anatomies::head).toPhantom("brain2d");
    }

    /** Returns a head of 160 × 200 × 170 mm: skin, fat, fluid, grey and white matter, and a lesion at its left front. */
    public static Phantom brain3d(double voxelMetres) {
        return PhantomSampler.sample(voxelMetres, 0.09, 0.1, 0.085, Anatomies::head)
                .toPhantom("brain3d");
    }

    /** Returns {@link #brain2d(double)} with the pools of {@link #brain3dWithPools}. */
    public static Phantom brain2dWithPools(double voxelMetres) {
        return PhantomSampler.sample(voxelMetres, 0.09, 0.1, 0, BrainPools::head)
                .toPhantom("brain2d");
    }

    /** Returns {@link #brain3d} with the pools "amide" and "mt_pool" in all but fluid and fat. The lesion has the most amide. */
    public static Phantom brain3dWithPools(double voxelMetres) {
        return PhantomSampler.sample(voxelMetres, 0.09, 0.1, 0.085, BrainPools::head)
                .toPhantom("brain3d");
    }

    /**
     * Returns a phantom of the built-in tissues with their T1 at another field, by power laws. T2 and chemical shifts stay.
     *
     * @throws IllegalArgumentException if it has none of those tissues at their values for 1.5 T
     */
    public static Phantom relaxingAt(Phantom phantom, MrScanner scanner) {
        return BuiltInTissues.relaxingAt(phantom, scanner.b0Tesla());
    }

    /**
     * Returns a phantom whose built-in fat has six peaks, as {@link Pools} that do not exchange. It must come before {@link #relaxingAt}.
     *
     * @throws IllegalArgumentException if it has no such fat
     */
    public static Phantom withSixPeakFat(Phantom phantom) {
        return BuiltInTissues.withSixPeakFat(phantom);
    }

    /** Returns the modified Shepp–Logan phantom, 202 mm high, as densities. T1 is 1 s and T2 is 0.1 s. */
    public static Phantom sheppLogan(double voxelMetres) {
        return PhantomSampler.sample(voxelMetres, 0.08, 0.11, 0, (x, y, _) -> Anatomies.sheppLogan(x / 0.11, y / 0.11))
                .toPhantom("shepp-logan");
    }

    /** Returns 3 × 3 tubes of 40 mm, 60 mm apart. T1 is 0.3, 0.8 and 1.6 s along x, and T2 is 40, 80 and 200 ms along y. */
    public static Phantom tubes(double voxelMetres) {
        return PhantomSampler.sample(voxelMetres, 0.08, 0.08, 0, (x, y, _) -> Anatomies.tubes(x, y))
                .toPhantom("tubes");
    }

    /**
     * Returns a short-axis slice of a left ventricle in a still chest wall. It beats once a second: by 0.35 s the cavity's
     * radius shrinks from 20 to 14 mm, and the wall thickens. No blood leaves, so the cavity grows brighter.
     */
    public static Phantom heart(double voxelMetres) {
        TimeCurve beat = TimeCurve.periodic(1, 0.35);
        Phantom cavity = ring(voxelMetres, -1, HEART_INNER, Anatomies.BLOOD)
                .with(Motion.heartBeat(-0.3, -0.3, 0).during(beat));
        Phantom wall = ring(voxelMetres, HEART_INNER, HEART_OUTER, Anatomies.MUSCLE)
                .with(Motion.heartBeat(-0.12, 0.18, 0).during(beat));
        return cavity.plus(wall)
                .plus(PhantomSampler.sample(voxelMetres, 0.11, 0.08, 0, (x, y, _) -> Anatomies.chestWall(x, y))
                        .toPhantom("heart"))
                .named("heart");
    }

    private static Phantom ring(double voxelMetres, double inner, double outer, Tissue tissue) {
        return PhantomSampler.sample(
                        voxelMetres,
                        outer,
                        outer,
                        0,
                        (x, y, _) ->
                                Anatomies.norm(x, y, 0) > inner && Anatomies.norm(x, y, 0) <= outer ? tissue : null)
                .toPhantom("the heart");
    }

    /**
     * Returns a vessel of 12 mm along z, 64 mm long, in a still sleeve of muscle. Blood flows towards +z at peak·(1 −
     * r²/R²). A spin that leaves at one end comes in fresh at the other, within 4 mm of it.
     */
    public static Phantom vessel(double voxelMetres, double peakMetresPerSecond) {
        if (!(peakMetresPerSecond >= 1e-6 && peakMetresPerSecond <= 100)) {
            throw new IllegalArgumentException(
                    "the peak velocity must be from 1e-6 to 100 m/s, but is " + peakMetresPerSecond);
        }
        double half = VESSEL_LENGTH / 2;
        double inside = VESSEL_RADIUS * (1 - 1e-6);
        Phantom all = PhantomSampler.sample(
                        voxelMetres,
                        0.016,
                        0.016,
                        half,
                        (x, y, z) -> Anatomies.norm(x, y, 0) > 0.016 || z > half - 1e-9
                                ? null
                                : Anatomies.norm(x, y, 0) < inside ? Anatomies.BLOOD : Anatomies.MUSCLE)
                .toPhantom("vessel");
        IntToDoubleFunction radius =
                spin -> Anatomies.norm(all.get(SpinProperty.X_METRES, spin), all.get(SpinProperty.Y_METRES, spin), 0);
        // The spins of a thin shell share a velocity, and so the period in which they come round.
        Map<Integer, List<Integer>> shells = IntStream.range(0, all.spins())
                .boxed()
                .collect(Collectors.groupingBy(
                        spin -> radius.applyAsDouble(spin) < inside
                                ? (int) (VESSEL_SHELLS * square(radius.applyAsDouble(spin) / VESSEL_RADIUS) + 1e-6)
                                : VESSEL_SHELLS,
                        TreeMap::new,
                        Collectors.toList()));
        Phantom sorted = Selection.of(
                all,
                shells.values().stream()
                        .flatMap(List::stream)
                        .mapToInt(spin -> spin)
                        .toArray());
        int first = 0;
        for (Map.Entry<Integer, List<Integer>> shell : shells.entrySet()) {
            int count = shell.getValue().size();
            if (shell.getKey() < VESSEL_SHELLS) {
                double share = 1
                        - shell.getValue().stream()
                                .mapToDouble(spin -> square(radius.applyAsDouble(spin) / VESSEL_RADIUS))
                                .average()
                                .orElseThrow();
                sorted = sorted.with(lap(sorted, first, count)
                        .during(TimeCurve.periodic(VESSEL_LENGTH / (peakMetresPerSecond * share), 1))
                        .on(SpinSpan.range(first, first + count)));
            }
            first += count;
        }
        return sorted;
    }

    private static double square(double value) {
        return value * value;
    }

    /** Returns the path that takes spins once along the vessel. Each is held at equilibrium on its way back to the inlet. */
    private static Action lap(Phantom phantom, int first, int count) {
        double[][] none = new double[VESSEL_STEPS + 1][count];
        double[][] dz = new double[VESSEL_STEPS + 1][count];
        boolean[][] returning = new boolean[VESSEL_STEPS + 1][count];
        for (int node = 1; node <= VESSEL_STEPS; node++) {
            for (int i = 0; i < count; i++) {
                double travelled = VESSEL_LENGTH * node / VESSEL_STEPS;
                boolean left = phantom.get(SpinProperty.Z_METRES, first + i) + travelled > VESSEL_LENGTH / 2 - 1e-9;
                dz[node][i] = left ? travelled - VESSEL_LENGTH : travelled;
                returning[node][i] = dz[node][i] < dz[node - 1][i];
            }
        }
        return Motion.flowPath(none, none, dz, returning);
    }

    /**
     * Returns one spin for each voxel of a label map, which is indexed {@code [z][y][x]} and centred on the origin.
     *
     * @param tissues the tissue of each label; label 0 is empty unless it has one
     * @throws IllegalArgumentException if another label has no tissue
     */
    public static Phantom fromLabels(
            int[][][] labels, double dxMetres, double dyMetres, double dzMetres, Map<Integer, Tissue> tissues) {
        if (!(dxMetres > 0 && dyMetres > 0 && dzMetres > 0)) {
            throw new IllegalArgumentException("a voxel's sizes must be above 0");
        }
        PhantomSampler voxels = new PhantomSampler(Voxel.of(dxMetres, dyMetres, dzMetres), Map.of());
        for (int z = 0; z < labels.length; z++) {
            for (int y = 0; y < labels[z].length; y++) {
                if (labels[z].length != labels[0].length || labels[z][y].length != labels[0][0].length) {
                    throw new IllegalArgumentException("the rows and slices of a label map must have equal lengths");
                }
                for (int x = 0; x < labels[z][y].length; x++) {
                    if (labels[z][y][x] != 0 && !tissues.containsKey(labels[z][y][x])) {
                        throw new IllegalArgumentException("label " + labels[z][y][x] + " has no tissue");
                    }
                    voxels.add(
                            (x - (labels[z][y].length - 1) / 2.0) * dxMetres,
                            (y - (labels[z].length - 1) / 2.0) * dyMetres,
                            (z - (labels.length - 1) / 2.0) * dzMetres,
                            tissues.get(labels[z][y][x]),
                            labels[z][y][x]);
                }
            }
        }
        return voxels.toPhantom("the label map").named("labels");
    }
}
