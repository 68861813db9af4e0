package org.spinloom.formats.internal.maps;

import java.util.stream.IntStream;
import org.spinloom.common.internal.numbers.Checks;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;

/** Scales transmit maps to a phantom. */
public final class MedianB1 {
    private static final int SURVEYED = 5000;

    private MedianB1() {}

    /** Returns the factor that gives the maps' sum over the channels a median magnitude at a phantom's spins. */
    public static double factor(CoilMaps maps, Phantom phantom, double median) {
        Checks.positive("the median of the B1 maps", median);
        double[] sums = IntStream.iterate(
                        0, spin -> spin < phantom.spins(), spin -> spin + 1 + phantom.spins() / SURVEYED)
                .filter(spin -> phantom.get(SpinProperty.DENSITY, spin) > 0)
                .mapToObj(phantom::restPosition)
                .mapToDouble(place -> Math.hypot(
                        IntStream.range(0, maps.coils())
                                .mapToDouble(coil -> maps.at(coil, place).re())
                                .sum(),
                        IntStream.range(0, maps.coils())
                                .mapToDouble(coil -> maps.at(coil, place).im())
                                .sum()))
                .sorted()
                .toArray();
        if (sums.length == 0 || sums[sums.length / 2] == 0) {
            throw new IllegalArgumentException(
                    "the B1 maps add up to 0 in most of the phantom, so they cannot be scaled");
        }
        return median / sums[sums.length / 2];
    }
}
