package org.spinloom.core.internal.phantom;

import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.spinloom.core.Phantom;
import org.spinloom.core.Pool;
import org.spinloom.core.Pools;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.Tissue;
import org.spinloom.core.internal.model.CounterRandom;

/** Finds the built-in tissues in a phantom by their T1 and T2, and gives them what depends on the field. */
public final class BuiltInTissues {
    private static final double DRAWN_FOR_TESLA = 1.5;

    /**
     * T1 goes as B0 to these powers. Those of white matter, grey matter and blood, and none for fluid, are from Rooney et al. 2007
     * (doi:10.1002/mrm.21122). Muscle and the lesion take grey matter's, and fat's is Spinloom's own.
     */
    private static final Map<Tissue, Double> POWERS = Map.of(
            Anatomies.WHITE_MATTER,
            0.382,
            Anatomies.GREY_MATTER,
            0.376,
            Anatomies.DEEP_GREY_MATTER,
            0.376,
            Anatomies.BLOOD,
            0.340,
            Anatomies.MUSCLE,
            0.376,
            Anatomies.LESION,
            0.376,
            Anatomies.FAT,
            0.17);

    /** The lesser peaks of fat, each as ppm from the main one and its share of all, from Hamilton et al. 2011 (doi:10.1002/nbm.1622). */
    private static final double[][] FAT_PEAKS = {{-0.4, 0.088}, {0.8, 0.12}, {1.45, 0.006}, {2.9, 0.039}, {4.0, 0.047}};

    private static final double MAIN_PEAK = 0.7;

    private BuiltInTissues() {}

    private static boolean is(Tissue tissue, Phantom phantom, int spin) {
        return phantom.get(SpinProperty.T1_SECONDS, spin) == tissue.get(SpinProperty.T1_SECONDS)
                && phantom.get(SpinProperty.T2_SECONDS, spin) == tissue.get(SpinProperty.T2_SECONDS);
    }

    private static double power(Phantom phantom, int spin) {
        return POWERS.entrySet().stream()
                .filter(entry -> is(entry.getKey(), phantom, spin))
                .mapToDouble(Map.Entry::getValue)
                .findFirst()
                .orElse(0);
    }

    /** Returns whether a field is far from the one for which some of a phantom's tissues relax. A few spins stand for all. */
    public static boolean relaxForAnotherField(Phantom phantom, double tesla) {
        return Math.abs(tesla / DRAWN_FOR_TESLA - 1) > 0.25
                && IntStream.of(CounterRandom.scattered(phantom.spins(), 64, 0))
                                        .filter(spin -> power(phantom, spin) > 0)
                                        .count()
                                * 4
                        > Math.min(64, phantom.spins());
    }

    public static Phantom relaxingAt(Phantom phantom, double tesla) {
        if (IntStream.range(0, phantom.spins()).noneMatch(spin -> power(phantom, spin) > 0)) {
            throw new IllegalArgumentException(
                    phantom.name()
                            + " has none of the built-in tissues at their values for 1.5 T, so its relaxation cannot follow the field");
        }
        Phantom relaxing = phantom.with(
                SpinProperty.T1_SECONDS,
                spin -> Math.max(
                        phantom.get(SpinProperty.T1_SECONDS, spin)
                                * StrictMath.pow(tesla / DRAWN_FOR_TESLA, power(phantom, spin)),
                        power(phantom, spin) > 0 ? phantom.get(SpinProperty.T2_SECONDS, spin) : 0));
        Optional<Pools> asDrawn = Optional.of(fatPeaks(Anatomies.FAT.get(SpinProperty.T1_SECONDS)));
        Map<Double, Optional<Pools>> byT1 = new HashMap<>();
        return Selection.withPools(
                relaxing,
                phantom.hasPools(),
                spin -> phantom.pools(spin).equals(asDrawn)
                        ? byT1.computeIfAbsent(
                                relaxing.get(SpinProperty.T1_SECONDS, spin), t1 -> Optional.of(fatPeaks(t1)))
                        : phantom.pools(spin));
    }

    public static Phantom withSixPeakFat(Phantom phantom) {
        IntPredicate isFat =
                spin -> is(Anatomies.FAT, phantom, spin) && phantom.pools(spin).isEmpty();
        if (IntStream.range(0, phantom.spins()).noneMatch(isFat)) {
            throw new IllegalArgumentException(phantom.name() + " has none of the built-in fat");
        }
        Optional<Pools> fat = Optional.of(fatPeaks(Anatomies.FAT.get(SpinProperty.T1_SECONDS)));
        return Selection.withPools(phantom, true, spin -> isFat.test(spin) ? fat : phantom.pools(spin))
                .with(
                        SpinProperty.DENSITY,
                        spin -> phantom.get(SpinProperty.DENSITY, spin) * (isFat.test(spin) ? MAIN_PEAK : 1));
    }

    private static Pools fatPeaks(double t1) {
        double t2 = Anatomies.FAT.get(SpinProperty.T2_SECONDS);
        Pools peaks = Pools.of(Pool.of("methylene", 1, t1, t2));
        for (double[] peak : FAT_PEAKS) {
            peaks = peaks.with(Pool.of("fat at " + peak[0] + " ppm", peak[1] / MAIN_PEAK, t1, t2)
                    .withShiftPpm(peak[0]));
        }
        return peaks;
    }
}
