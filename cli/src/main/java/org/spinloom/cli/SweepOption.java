package org.spinloom.cli;

import java.math.BigDecimal;
import java.math.MathContext;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SequencedMap;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.Phantom;
import org.spinloom.core.SpinProperty;

/** Turns the values of {@code --sweep} into every combination of them. */
final class SweepOption {

    static final String DESCRIPTION =
            "Runs once for each value: NAME=A,B,C or NAME=FIRST:LAST:COUNT. NAME is a setting as for --set; seed, noise or b0; b0-offset (Hz); b1 or motion, as factors; or tissue.T1, .T2, .T2star, .density, .off-resonance (Hz) or .diffusion, which set all spins' values, or with -factor after it scale them. Several give every combination. The values join each output's name.";

    private static final String TISSUE = "tissue.";
    private static final String FACTOR = "-factor";
    private static final int MOST_SETTINGS = 100_000;

    private static final Map<String, SpinProperty> PROPERTIES = Map.of(
            "t1", SpinProperty.T1_SECONDS,
            "t2", SpinProperty.T2_SECONDS,
            "t2star", SpinProperty.T2_STAR_SECONDS,
            "density", SpinProperty.DENSITY,
            "off-resonance", SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND,
            "diffusion", SpinProperty.DIFFUSION_SQUARE_METRES_PER_SECOND);

    /** One value for each swept name; none if there is no sweep. */
    record Choice(SequencedMap<String, BigDecimal> values) {

        static final Choice NONE = new Choice(new LinkedHashMap<>());

        Choice with(String name, BigDecimal value) {
            SequencedMap<String, BigDecimal> more = new LinkedHashMap<>(values);
            more.put(name, value);
            return new Choice(more);
        }

        Map<String, Double> ofSequence() {
            Map<String, Double> settings = new LinkedHashMap<>();
            values.forEach((name, value) -> {
                if (!isTissue(name) && !Variation.NAMES.contains(name.toLowerCase(Locale.ROOT))) {
                    settings.put(name, value.doubleValue());
                }
            });
            return settings;
        }

        Map<String, Double> numbers() {
            Map<String, Double> numbers = new LinkedHashMap<>();
            values.forEach((name, value) -> numbers.put(name, value.doubleValue()));
            return numbers;
        }

        Variation variation() {
            SequencedMap<String, BigDecimal> lowered = new LinkedHashMap<>();
            values.forEach((name, value) -> lowered.put(name.toLowerCase(Locale.ROOT), value));
            return new Variation(lowered);
        }

        Phantom applyTo(Phantom phantom) {
            Phantom changed = phantom;
            for (Map.Entry<String, BigDecimal> entry : values.entrySet()) {
                if (isTissue(entry.getKey())) {
                    changed = change(
                            changed,
                            entry.getKey().toLowerCase(Locale.ROOT),
                            entry.getValue().doubleValue());
                }
            }
            return changed;
        }

        /** Puts the values before a file's extension. */
        Path name(Path file) {
            String suffix = values.entrySet().stream()
                    .map(entry -> "_" + entry.getKey().replaceAll("[^\\w.-]", "-") + "=" + text(entry.getValue()))
                    .collect(Collectors.joining());
            return values.isEmpty()
                    ? file
                    : file.resolveSibling(String.valueOf(file.getFileName())
                            .replaceFirst("(?i)(\\.nii\\.gz|\\.[^.]*)?$", suffix + "$1"));
        }

        @Override
        public String toString() {
            return values.entrySet().stream()
                    .map(entry -> entry.getKey() + "=" + text(entry.getValue()))
                    .collect(Collectors.joining(", "));
        }
    }

    private SweepOption() {}

    /** Our own names may have underscores for dashes, as Python's keywords do. Those of a file's soft delays stay. */
    static String canonical(String name) {
        String dashed = name.replace('_', '-');
        return isTissue(dashed) || Variation.NAMES.contains(dashed.toLowerCase(Locale.ROOT)) ? dashed : name;
    }

    static String text(BigDecimal value) {
        return Math.abs(value.scale()) < 16 ? value.toPlainString() : value.toString();
    }

    private static boolean isTissue(String name) {
        return name.toLowerCase(Locale.ROOT).startsWith(TISSUE);
    }

    private static Phantom change(Phantom phantom, String name, double value) {
        boolean scales = name.endsWith(FACTOR);
        SpinProperty property = PROPERTIES.get(name.substring(
                TISSUE.length(), Math.max(TISSUE.length(), name.length() - (scales ? FACTOR.length() : 0))));
        if (property == null) {
            throw new IllegalArgumentException(
                    "--sweep knows tissue.T1, .T2, .T2star, .density, .off-resonance and .diffusion, but not " + name);
        }
        double unit = property == SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND ? 2 * Math.PI : 1;
        // Where a phantom has no density there is no tissue to give one to.
        return phantom.with(
                property,
                spin -> scales
                        ? value * phantom.get(property, spin)
                        : property == SpinProperty.DENSITY && phantom.get(property, spin) == 0 ? 0 : value * unit);
    }

    /** Returns the combinations, in which the last option changes fastest. */
    static List<Choice> parse(List<String> options) {
        List<Choice> choices = List.of(Choice.NONE);
        Set<String> names = new HashSet<>();
        for (String given : options) {
            String option = "--sweep " + given;
            int equals = given.indexOf('=');
            String name = canonical(given.substring(0, Math.max(0, equals)));
            if (name.isEmpty() || !names.add(name.toLowerCase(Locale.ROOT))) {
                throw bad(
                        option,
                        name.isEmpty() ? "write NAME=A,B,C or NAME=FIRST:LAST:COUNT" : name + " is swept twice");
            }
            List<BigDecimal> values = values(option, given.substring(equals + 1));
            if (name.equalsIgnoreCase("seed")
                    && values.stream().anyMatch(seed -> Math.abs(seed.doubleValue()) >= 0x1p53)) {
                throw bad(option, "a seed in a sweep must be below 2^53");
            }
            if (new HashSet<>(values).size() < values.size()) {
                throw bad(option, "a value comes twice");
            }
            if ((long) values.size() * choices.size() > MOST_SETTINGS) {
                throw bad(option, "a sweep has at most " + MOST_SETTINGS + " settings");
            }
            choices = choices.stream()
                    .flatMap(choice -> values.stream().map(value -> choice.with(name, value)))
                    .toList();
        }
        return choices;
    }

    /** Reads A,B,C or FIRST:LAST:COUNT. An error starts with {@code option}. */
    static List<BigDecimal> values(String option, String text) {
        try {
            String[] range = text.split(":", -1);
            if (range.length != 3) {
                return Stream.of(text.split(",", -1)).map(SweepOption::number).toList();
            }
            int count = Integer.parseInt(range[2].strip());
            if (count < 2 || count > MOST_SETTINGS) {
                throw bad(option, "the count must be from 2 to " + MOST_SETTINGS);
            }
            BigDecimal first = number(range[0]);
            BigDecimal span = number(range[1]).subtract(first);
            BigDecimal steps = BigDecimal.valueOf(count - 1);
            return IntStream.range(0, count)
                    .mapToObj(i -> first.multiply(steps)
                            .add(span.multiply(BigDecimal.valueOf(i)))
                            .divide(steps, new MathContext(9))
                            .stripTrailingZeros())
                    .toList();
        } catch (NumberFormatException _) {
            throw bad(option, "write numbers, as A,B,C or as FIRST:LAST:COUNT with a whole count");
        }
    }

    static BigDecimal number(String text) {
        return BigDecimal.valueOf(new BigDecimal(text.strip()).doubleValue()).stripTrailingZeros();
    }

    private static IllegalArgumentException bad(String option, String why) {
        return new IllegalArgumentException(option + ": " + why);
    }
}
