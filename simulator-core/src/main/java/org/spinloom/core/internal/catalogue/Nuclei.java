package org.spinloom.core.internal.catalogue;

import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.IntStream;
import org.spinloom.sequences.design.Hardware;

/** The nuclei that can be named. */
public final class Nuclei {
    public static final List<String> NAMES = List.of("1H", "2H", "13C", "19F", "23Na", "31P", "129Xe");
    /** γ/2π in Hz/T, without its sign. */
    private static final List<Double> GAMMAS =
            List.of(Hardware.HZ_PER_TESLA, 6.536e6, 10.708e6, 40.078e6, 11.262e6, 17.235e6, 11.777e6);

    private Nuclei() {}

    public static OptionalDouble hzPerTesla(String name) {
        return IntStream.range(0, NAMES.size())
                .filter(i -> NAMES.get(i).equalsIgnoreCase(name))
                .mapToDouble(GAMMAS::get)
                .findFirst();
    }
}
