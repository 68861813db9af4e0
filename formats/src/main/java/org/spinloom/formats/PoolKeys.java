package org.spinloom.formats;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.core.LineShape;
import org.spinloom.core.Pool;
import org.spinloom.core.Pools;
import org.spinloom.formats.internal.checks.RelaxationTimes;

/** The three keys of a pools file that hold pools. */
final class PoolKeys {
    static final String WATER = "water_pool";
    static final String CEST = "cest_pool";
    static final String SEMI_SOLID = "mt_pool";

    private static final List<String> OF_ANY = List.of("f", "t1", "r1", "t2", "r2");
    private static final Map<String, LineShape> LINE_SHAPES = Map.of(
            "none",
            LineShape.NONE,
            "lorentzian",
            LineShape.LORENTZIAN,
            "gaussian",
            LineShape.GAUSSIAN,
            "superlorentzian",
            LineShape.SUPER_LORENTZIAN);
    private static final double LIKELY_SOLID_SECONDS = 1e-3;
    private static final double LIKELY_SIZE = 10;
    private static final double LIKELY_PPM = 100;
    private static final double SHORTEST_SECONDS = 1e-9;

    private final double startScale;
    private final List<String> warnings;

    private PoolKeys(double startScale, List<String> warnings) {
        this.startScale = startScale;
        this.warnings = warnings;
    }

    /** Returns water, the CEST pools in the file's order, and the semi-solid pool. Each starts at {@code startScale} times its size. */
    static Pools read(YamlMap top, double startScale, List<String> warnings) throws FormatException {
        PoolKeys reader = new PoolKeys(startScale, warnings);
        if (!top.has(WATER)) {
            throw top.error(WATER, "is missing");
        }
        YamlMap water = top.map(WATER);
        allow(water, "t2star", "isochromats");
        if (water.number("f") != 1) {
            throw water.error(
                    "f", "must be 1, because the other sizes are multiples of the water's; divide all sizes by it");
        }
        Pools pools = Pools.of(reader.pool("water", water));
        YamlMap named = top.map(CEST);
        for (String name : named.keys()) {
            if (name.isBlank() || name.equals("water") || name.equals(SEMI_SOLID)) {
                throw named.error(name, "needs another name");
            }
            YamlMap keys = named.map(name);
            allow(keys, "k", "dw");
            pools = joined(pools, reader.exchanging(name, keys), named);
        }
        YamlMap bound = top.map(SEMI_SOLID);
        if (bound.keys().isEmpty()) {
            return pools;
        }
        allow(bound, "k", "dw", "lineshape");
        LineShape shape = LINE_SHAPES.get(Quantity.plain(bound.text("lineshape")));
        if (shape == null) {
            throw bound.error(
                    "lineshape",
                    "must be Lorentzian, SuperLorentzian, Gaussian or None, but is "
                            + TextTable.quote(bound.text("lineshape")));
        }
        Pool solid = reader.exchanging(SEMI_SOLID, bound).semiSolid(shape);
        if (solid.t2Seconds() > LIKELY_SOLID_SECONDS) {
            warnings.add(
                    bound.place(bound.has("r2") ? "r2" : "t2") + ": a semi-solid pool has a T2 of some 1e-5 s, and not "
                            + Decimals.plain(solid.t2Seconds()) + " s");
        }
        return joined(pools, solid, top);
    }

    private static void allow(YamlMap pool, String... own) throws FormatException {
        pool.allowOnly(Stream.concat(OF_ANY.stream(), Stream.of(own)).toList());
    }

    private static Pools joined(Pools pools, Pool more, YamlMap parent) throws FormatException {
        try {
            return pools.with(more);
        } catch (IllegalArgumentException e) {
            throw parent.error(more.name(), String.valueOf(e.getMessage()));
        }
    }

    private Pool exchanging(String name, YamlMap keys) throws FormatException {
        if (keys.number("f") > LIKELY_SIZE) {
            warnings.add(keys.place("f")
                    + ": is a multiple of the water's size; a concentration of protons in mM is divided by 111000");
        }
        if (Math.abs(keys.number("dw")) > LIKELY_PPM) {
            warnings.add(keys.place("dw") + ": is read in ppm, and not in Hz");
        }
        return pool(name, keys).withExchangeRate(keys.number("k", 0, 1e9)).withShiftPpm(keys.number("dw", -1e5, 1e5));
    }

    private Pool pool(String name, YamlMap keys) throws FormatException {
        Pool pool = Pool.of(name, keys.number("f", 0, 1000), seconds(keys, "t1", "r1"), seconds(keys, "t2", "r2"));
        return startScale == 1 ? pool : pool.startingAt(startScale * pool.size());
    }

    private double seconds(YamlMap keys, String time, String rate) throws FormatException {
        if (keys.has(rate)) {
            double seconds = 1 / (keys.number(rate, 0, 1 / SHORTEST_SECONDS) + 0.0);
            if (keys.has(time) && !(Math.abs(keys.number(time) / seconds - 1) < 1e-3)) {
                warnings.add(keys.place(time) + ": is not used, because " + rate + " is given too");
            }
            return seconds;
        }
        if (!keys.has(time)) {
            throw keys.error(time, "is missing; give it in seconds, or " + rate + " per second");
        }
        double seconds = keys.number(time, SHORTEST_SECONDS, 1e12);
        if (RelaxationTimes.isUnlikely(seconds)) {
            warnings.add(keys.place(time) + ": " + Decimals.plain(seconds)
                    + " s is unlikely for a tissue; times are read as seconds, not milliseconds");
        }
        return seconds;
    }
}
