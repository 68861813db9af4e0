package org.spinloom.formats;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.CoilMaps;
import org.spinloom.core.MrScanner;
import org.spinloom.core.Phantom;
import org.spinloom.core.Pool;
import org.spinloom.core.Pools;
import org.spinloom.core.SpinProperty;
import org.spinloom.core.ZSpectrum;
import org.spinloom.sequences.Sequence;
import org.spinloom.sequences.design.Hardware;

/**
 * A YAML file of pulseq-cest: a tissue's pools, and the field in which they lie. Immutable.
 *
 * {@snippet :
 * PoolsFile file = PoolsFile.read(Path.of("pools.yaml"));
 * Spectrum spectrum = file.zSpectrum(sequence).run();
 * Result scan = Simulation.of(sequence, file.applyTo(phantom)).withScanner(file.scanner()).run();
 * }
 */
public final class PoolsFile {
    private static final List<String> NUMBERS = List.of("b0", "gamma", "b0_inhom", "rel_b1", "scale");
    private static final List<String> OTHER_KEYS = List.of(
            PoolKeys.WATER,
            PoolKeys.CEST,
            PoolKeys.SEMI_SOLID,
            "reset_init_mag",
            "max_pulse_samples",
            "verbose",
            "coil_lead_time",
            "coil_hold_time");

    /** A time and its rate stand for each other. */
    private static final Map<String, String> TWINS = Map.of("t1", "r1", "r1", "t1", "t2", "r2", "r2", "t2");

    private record Dephasing(double t2StarSeconds, int isochromats) {}

    private final YamlMap top;
    private final Pools pools;
    private final double hzPerTesla;
    private final MrScanner field;
    private final double shiftPpm;
    private final double relativeB1;
    private final boolean resets;
    private final @Nullable Dephasing dephasing;
    private final List<String> warnings = new ArrayList<>();

    private PoolsFile(YamlMap top) throws FormatException {
        this.top = top;
        top.allowOnly(Stream.concat(OTHER_KEYS.stream(), NUMBERS.stream()).toList());
        pools = PoolKeys.read(top, top.numberOr("scale", -1000, 1000, 1), warnings);
        if (top.number("gamma") > 1e5) {
            throw top.error("gamma", "must be in rad/s/µT, in which the proton has 267.5153");
        }
        double gamma = top.number("gamma", 1, 1e5);
        if (Math.abs(1e6 * gamma / Hardware.HZ_PER_TESLA - 1) < 0.01) {
            warnings.add(top.place("gamma")
                    + ": is read in rad/s/µT, in which the proton has 267.5153, but looks like its value in MHz/T");
        }
        hzPerTesla = 1e6 * gamma / (2 * Math.PI);
        field = MrScanner.ofTesla(top.number("b0", 1e-9, 1000)).withGammaHzPerTesla(hzPerTesla);
        relativeB1 = top.numberOr("rel_b1", 0, 1000, 1);
        resets = top.flagOr("reset_init_mag", true);
        dephasing = dephasing(top.map(PoolKeys.WATER), pools.list().getFirst());
        double inhomogeneity = top.numberOr("b0_inhom", -1e5, 1e5, 0);
        shiftPpm = dephasing == null ? -inhomogeneity : 0;
        if (dephasing != null && inhomogeneity != 0) {
            warnings.add(top.place("b0_inhom") + ": has no effect beside t2star, as in pulseq-cest");
        }
        if (top.has("max_pulse_samples")) {
            warnings.add(top.place("max_pulse_samples") + ": has no effect, because every sample of a pulse is played");
        }
    }

    private static @Nullable Dephasing dephasing(YamlMap keys, Pool water) throws FormatException {
        if (!keys.has("t2star") && !keys.has("isochromats")) {
            return null;
        }
        double count = keys.number("isochromats", 1, 10_000);
        if (count != Math.rint(count)) {
            throw keys.error("isochromats", "must be a whole number");
        }
        return new Dephasing(keys.number("t2star", 1e-9, water.t2Seconds()), (int) count);
    }

    /**
     * Reads a file.
     *
     * @throws FormatException if a key is missing or unknown, or has a value that cannot be
     */
    public static PoolsFile read(Path file) throws IOException {
        return new PoolsFile(YamlMap.read(file));
    }

    /**
     * Returns this file with another number. The key is one of the top level, such as {@code rel_b1}, or a pool's name and its key, as in
     * {@code water.t1}, {@code amide.k} and {@code mt_pool.f}.
     *
     * @throws IllegalArgumentException if there is no such key, or the value cannot be
     */
    public PoolsFile with(String key, double value) {
        return with(Map.of(key, value));
    }

    /** As {@link #with(String, double)}, for numbers that are valid only together. */
    public PoolsFile with(Map<String, Double> values) {
        try {
            YamlMap changed = top;
            for (Map.Entry<String, Double> entry : values.entrySet()) {
                String key = entry.getKey();
                int dot = key.lastIndexOf('.');
                String last = key.substring(dot + 1);
                if (dot < 0 && !NUMBERS.contains(key)) {
                    throw unknown(key);
                }
                YamlMap map =
                        dot < 0 ? changed : pool(changed, key.substring(0, dot)).orElseThrow(() -> unknown(key));
                changed = map.replacing(TWINS.getOrDefault(last, last), last, entry.getValue());
            }
            return new PoolsFile(changed);
        } catch (FormatException e) {
            throw new IllegalArgumentException(e.getMessage(), e);
        }
    }

    private IllegalArgumentException unknown(String key) {
        return new IllegalArgumentException("the pools have no number " + TextTable.quote(key) + "; there are "
                + String.join(", ", NUMBERS) + ", and POOL.f, .t1, .t2, .k and .dw for the pools "
                + pools.list().stream().map(Pool::name).collect(Collectors.joining(", ")));
    }

    private static Optional<YamlMap> pool(YamlMap top, String name) throws FormatException {
        YamlMap map = switch (name) {
            case "water", PoolKeys.WATER -> top.map(PoolKeys.WATER);
            case PoolKeys.SEMI_SOLID -> top.map(name);
            default -> top.map(PoolKeys.CEST).map(name.replaceFirst("^" + PoolKeys.CEST + "\\.", ""));
        };
        return Optional.of(map).filter(found -> !found.keys().isEmpty());
    }

    /** Returns the pools: "water", those of {@code cest_pool} by their names, and "mt_pool". They start as {@code scale} says. */
    public Pools pools() {
        return pools;
    }

    /** Returns a scanner with the file's {@code b0} and {@code gamma}, which transmits with its {@code rel_b1}. */
    public MrScanner scanner() {
        return applyTo(field);
    }

    /** Returns another scanner with the file's field and γ. It transmits with {@code rel_b1} unless it has B1 maps. */
    public MrScanner applyTo(MrScanner other) {
        MrScanner tuned = other.withB0Tesla(field.b0Tesla()).withGammaHzPerTesla(hzPerTesla);
        return relativeB1 == 1 || other.transmitCoils().isPresent()
                ? tuned
                : tuned.withTransmitCoils(CoilMaps.uniform(relativeB1));
    }

    /** Returns a phantom in which every spin has the pools, their water's relaxation, and the shift of {@code b0_inhom} on top of its own. */
    public Phantom applyTo(Phantom phantom) {
        List<String> all = new ArrayList<>(phantom.warnings());
        all.removeIf(warning -> warning.endsWith(SpinTable.NO_RELAXATION));
        if (phantom.hasPools()) {
            all.add(top.place(PoolKeys.WATER) + ": this file's pools replace those of " + phantom.name());
        }
        all.addAll(warnings);
        double radiansPerSecond = 2e-6 * Math.PI * shiftPpm * field.larmorHz();
        Phantom pooled = phantom.withPools(pools)
                .withWarnings(all)
                .with(
                        SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND,
                        spin -> phantom.get(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND, spin) + radiansPerSecond);
        Dephasing given = dephasing;
        return given == null ? pooled : pooled.with(SpinProperty.T2_STAR_SECONDS, _ -> given.t2StarSeconds);
    }

    /** Returns the experiment that pulseq-cest makes of this file and a sequence. */
    public ZSpectrum zSpectrum(Sequence sequence) {
        ZSpectrum experiment =
                ZSpectrum.of(sequence, pools, field).withB0ShiftPpm(shiftPpm).withRelativeB1(relativeB1);
        experiment = resets ? experiment : experiment.withoutReset();
        return dephasing == null ? experiment : experiment.withT2Star(dephasing.t2StarSeconds, dephasing.isochromats);
    }

    /** Returns what a user should know about how the file was read. */
    public List<String> warnings() {
        return List.copyOf(warnings);
    }

    /** Returns the warnings for a tissue that takes only the pools, and lies in a scanner of its own. */
    List<String> warningsAsATissue(double larmorHz) {
        List<String> all = new ArrayList<>(warnings);
        if (Math.abs(field.larmorHz() / larmorHz - 1) > 0.01) {
            all.add(top.place("b0") + ": the pools are for " + Decimals.plain(field.b0Tesla())
                    + " T, but a tissue lies in the scanner's field, which differs (--b0)");
        }
        if (shiftPpm != 0) {
            all.add(top.place("b0_inhom")
                    + ": has no effect on a tissue of a table; use its column offset, or a B0 map");
        }
        if (relativeB1 != 1) {
            all.add(top.place("rel_b1") + ": has no effect on a tissue of a table; use a B1 map");
        }
        if (dephasing != null) {
            all.add(top.place(PoolKeys.WATER) + ".t2star: has no effect on a tissue of a table; use its column T2*");
        }
        return all;
    }

    @Override
    public String toString() {
        return "PoolsFile[" + pools + ", " + field + "]";
    }
}
