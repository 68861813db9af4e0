package org.spinloom.plots.internal.viewer;

import java.math.BigDecimal;
import java.util.List;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.plots.internal.chart.SequenceGuide;
import org.spinloom.plots.internal.chart.Titles;
import org.spinloom.sequences.design.Protocol;
import org.spinloom.sequences.design.Setting;

/**
 * A setting of a built-in sequence, or a soft delay of a file, in the unit that people think in.
 *
 * @param shift the places by which the point moves from that unit to the one of the command line
 * @param usual the default in that unit, or 0 where the sequence chooses it
 */
record SequenceSetting(String key, String unit, int shift, double usual, boolean isChosenBySequence) {
    private static final String NUMBER = "\\d+(?:\\.\\d+)?(?:[eE]-?\\d{1,2})?";
    private static final Pattern SECONDS_OR_METRES =
            Pattern.compile("(?:(" + NUMBER + ") to )?(" + NUMBER + ") (s|m)(?![\\w/])");

    static List<SequenceSetting> allOf(Source sequence) {
        return switch (sequence) {
            case Source.SequenceFile file ->
                file.sequence().softDelaysSeconds().entrySet().stream()
                        .map(delay -> new SequenceSetting(delay.getKey(), "ms", 3, 1e3 * delay.getValue(), false))
                        .toList();
            case Source.BuiltInSequence(Protocol protocol) ->
                protocol.settings().entrySet().stream()
                        .map(setting -> of(setting.getKey(), setting.getValue()))
                        .toList();
            default -> List.of();
        };
    }

    private static SequenceSetting of(Setting setting, double value) {
        boolean automatic = value == 0 && (setting.unit().equals("s") || setting == Setting.SHOTS);
        double usual = value / setting.perUnit();
        return switch (setting.unit()) {
            case "s" ->
                setting == Setting.DWELL_SECONDS
                        ? new SequenceSetting(setting.key(), "µs", 6, 1e6 * usual, automatic)
                        : new SequenceSetting(setting.key(), "ms", 3, 1e3 * usual, automatic);
            case "m" -> new SequenceSetting(setting.key(), "mm", 3, 1e3 * usual, automatic);
            case "m/s" -> new SequenceSetting(setting.key(), "cm/s", 2, 1e2 * usual, automatic);
            default ->
                new SequenceSetting(
                        setting.key(),
                        setting.unit().replace("degrees", "°").replace("mm2", "mm²"),
                        0,
                        usual,
                        automatic);
        };
    }

    String label() {
        return Titles.safe(key) + (unit.isEmpty() ? "" : " (" + unit + ")");
    }

    /** Returns what an empty field stands for. A sequence stretches its usual TE and TR where the other settings need that. */
    String hint(@Nullable SequenceGuide built) {
        double real = built == null
                ? 0
                : switch (key) {
                    case "TE" -> 1e3 * built.summary.teSeconds().orElse(0);
                    case "TR" ->
                        Math.max(
                                built.inversionPeriod(),
                                1e3 * built.summary.trSeconds().orElse(0));
                    default -> 0;
                };
        return real > 1.01 * usual
                ? Decimals.rounded(real, 6)
                : isChosenBySequence ? "auto" : Decimals.rounded(usual, 6);
    }

    /** Turns what was typed into the unit of the command line, with the same bits as if it had been typed there. */
    double value(String typed) {
        return Typed.number(label(), typed).movePointLeft(shift).doubleValue();
    }

    /** Rewrites the seconds and metres in a sequence's message as ms and mm. */
    static String inFormUnits(String message) {
        UnaryOperator<String> scaled = number ->
                new BigDecimal(number).movePointRight(3).stripTrailingZeros().toPlainString();
        return SECONDS_OR_METRES
                .matcher(message)
                .replaceAll(match -> (match.group(1) == null ? "" : scaled.apply(match.group(1)) + " to ")
                        + scaled.apply(match.group(2)) + " m" + match.group(3));
    }
}
