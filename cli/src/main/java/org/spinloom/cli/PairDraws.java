package org.spinloom.cli;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Function;
import java.util.function.Predicate;

/** Draws the setting of each pair. It depends only on the seed and the pair's number, so pairs can be made in any order. */
final class PairDraws {
    static final int MOST = 10_000_000;

    /** These vary only what the clean scan lacks. */
    private static final List<String> CORRUPTIONS = List.of("noise", "b0-offset", "b1", "motion");

    private static final MathContext DIGITS = new MathContext(6);

    private final long seed;
    private final Map<String, Function<SplittableRandom, BigDecimal>> draws = new LinkedHashMap<>();

    PairDraws(List<String> options, long seed) {
        if (Math.abs((double) seed) > 1e8) {
            throw new IllegalArgumentException("the seed of pairs must be within 1e8 of 0");
        }
        this.seed = seed;
        for (String option : options) {
            String[] parts = option.split("=", 2);
            parts[0] = SweepOption.canonical(parts[0]);
            if (parts.length < 2
                    || parts[0].isEmpty()
                    || parts[0].equalsIgnoreCase("seed")
                    || draws.keySet().stream().anyMatch(parts[0]::equalsIgnoreCase)) {
                throw new IllegalArgumentException("--draw " + option
                        + ": write NAME=LOW..HIGH or NAME=A,B,C, once for each name; the seed is drawn by itself");
            }
            draws.put(parts[0], draw("--draw " + option, parts[1]));
        }
    }

    private static Function<SplittableRandom, BigDecimal> draw(String option, String text) {
        if (!text.contains("..")) {
            List<BigDecimal> values = SweepOption.values(option, text);
            return random -> values.get(random.nextInt(values.size()));
        }
        double[] range = MotionOption.numbers(option, text.contains("...") ? text : text.replace("..", ","), 2);
        return random ->
                new BigDecimal(range[0] + (range[1] - range[0]) * random.nextDouble(), DIGITS).stripTrailingZeros();
    }

    /** Returns a pair's setting. Its first value is the pair's own seed. */
    SweepOption.Choice of(int pair) {
        return drawn(pair, seeded(pair), _ -> true);
    }

    /** Returns what the options draw for a pair. */
    SweepOption.Choice valuesOf(int pair) {
        return drawn(pair, SweepOption.Choice.NONE, _ -> true);
    }

    /** Returns a pair's setting with B0 and B1 as the scanner has them. */
    SweepOption.Choice withOwnMaps(int pair) {
        return drawn(pair, seeded(pair), name -> !List.of("b1", "b0-offset").contains(name));
    }

    private SweepOption.Choice seeded(int pair) {
        return SweepOption.Choice.NONE.with("seed", BigDecimal.valueOf(seed * MOST + pair));
    }

    private SweepOption.Choice drawn(int pair, SweepOption.Choice start, Predicate<String> wanted) {
        SweepOption.Choice choice = start;
        for (Map.Entry<String, Function<SplittableRandom, BigDecimal>> draw : draws.entrySet()) {
            String name = draw.getKey().toLowerCase(Locale.ROOT);
            // Each name has a stream of its own, so that adding one changes no other.
            SplittableRandom random =
                    new SplittableRandom(new SplittableRandom(seed * MOST + pair).nextLong() ^ name.hashCode());
            choice = wanted.test(name)
                    ? choice.with(draw.getKey(), draw.getValue().apply(random))
                    : choice;
        }
        return choice;
    }

    /** Returns whether all pairs have the same clean scan. */
    boolean shareTheCleanScan() {
        return draws.keySet().stream().allMatch(name -> CORRUPTIONS.contains(name.toLowerCase(Locale.ROOT)));
    }
}
