package org.spinloom.cli;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Hardware;
import org.spinloom.sequences.design.Saturation;
import picocli.CommandLine.Option;

/** The options that put a saturation module before a sequence. */
final class SaturationOptions {
    private static final List<String> NAMES =
            List.of("b1", "duration", "pulses", "gap", "recovery", "reference", "gaussian", "each");

    @Option(
            names = "--saturate",
            paramLabel = "PPM",
            description =
                    "Plays the sequence once after a saturation at each offset: A,B,C or FIRST:LAST:COUNT. A reference comes first.")
    private @Nullable String offsets;

    @Option(
            names = "--saturation",
            paramLabel = "NAME=VALUE",
            split = ",",
            description =
                    "Changes the saturation. Default: b1=2 (microtesla, rms), duration=0.05, pulses=20, gap=0.005, recovery=4 (s), reference=-300 (ppm), gaussian=1 (0: rectangular), each=0 (1: before every excitation).")
    private Map<String, Double> values = new LinkedHashMap<>();

    boolean areGiven() {
        return offsets != null || !values.isEmpty();
    }

    Sequence applyTo(Sequence scan, Hardware hardware) {
        return !areGiven()
                ? scan
                : whole("each", 0, 1) == 1
                        ? module(hardware).beforeEachExcitation(scan)
                        : module(hardware).before(scan);
    }

    Saturation module(Hardware hardware) {
        if (offsets == null) {
            throw new IllegalArgumentException("--saturation needs offsets: --saturate PPM");
        }
        values.keySet().stream()
                .filter(name -> !NAMES.contains(name))
                .findFirst()
                .ifPresent(name -> {
                    throw new IllegalArgumentException(
                            "--saturation has no setting \"" + name + "\"; it has " + String.join(", ", NAMES));
                });
        double tesla = values.getOrDefault("b1", 2.0) / 1e6;
        double seconds = values.getOrDefault("duration", 0.05);
        return (whole("gaussian", 1, 1) == 1 ? Saturation.gaussian(tesla, seconds) : Saturation.block(tesla, seconds))
                .on(hardware)
                .withTrain(whole("pulses", 20, 100_000), values.getOrDefault("gap", 0.005))
                .withRecoverySeconds(values.getOrDefault("recovery", 4.0))
                .withReferencePpm(values.getOrDefault("reference", -300.0))
                .atOffsetsPpm(SweepOption.values("--saturate " + offsets, offsets).stream()
                        .mapToDouble(BigDecimal::doubleValue)
                        .toArray());
    }

    private int whole(String name, int usual, int most) {
        double value = values.getOrDefault(name, (double) usual);
        if (value != Math.rint(value) || value < 0 || value > most) {
            throw new IllegalArgumentException("--saturation: " + name + " must be a whole number from 0 to " + most);
        }
        return (int) value;
    }
}
