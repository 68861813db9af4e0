package org.spinloom.plots.internal.chart;

import java.math.BigDecimal;
import java.util.List;
import java.util.stream.LongStream;

/** Few round numbers along an axis, and their texts. */
final class Ticks {
    /** Longer numbers take an exponent, if that is shorter. */
    private static final int LONGEST_PLAIN = 7;

    record Tick(double value, String text) {}

    private Ticks() {}

    /** Returns at least two multiples of a step of 1, 2 or 5 times a power of ten, and no more than {@code most} if that allows. */
    static List<Tick> within(double low, double high, int most) {
        if (!(high > low && Double.isFinite(high - low))) {
            return List.of();
        }
        List<BigDecimal> chosen = List.of();
        for (int rung = 3 * (int) Math.ceil(Math.log10(high - low)); ; rung--) {
            BigDecimal step = BigDecimal.valueOf(List.of(1, 2, 5).get(Math.floorMod(rung, 3)))
                    .scaleByPowerOfTen(Math.floorDiv(rung, 3));
            List<BigDecimal> values = LongStream.rangeClosed((long) Math.ceil(low / step.doubleValue() - 1e-9), (long)
                            Math.floor(high / step.doubleValue() + 1e-9))
                    .mapToObj(i -> step.multiply(BigDecimal.valueOf(i)).stripTrailingZeros())
                    .toList();
            if (values.size() > most && chosen.size() >= 2) {
                return labelled(chosen);
            }
            if (Math.max(Math.abs(low), Math.abs(high)) / step.doubleValue() > 1e15) {
                return labelled(values);
            }
            chosen = values;
        }
    }

    private static List<Tick> labelled(List<BigDecimal> values) {
        int plain = values.stream()
                .mapToInt(value -> value.abs().toPlainString().length())
                .max()
                .orElse(0);
        int shortened = values.stream()
                .mapToInt(value -> withExponent(value.abs()).length())
                .max()
                .orElse(0);
        return values.stream()
                .map(value -> new Tick(
                        value.doubleValue(),
                        (plain < LONGEST_PLAIN || plain <= shortened ? value.toPlainString() : withExponent(value))
                                .replace('-', '−')))
                .toList();
    }

    private static String withExponent(BigDecimal value) {
        int exponent = value.precision() - value.scale() - 1;
        return value.signum() == 0 ? "0" : value.scaleByPowerOfTen(-exponent).toPlainString() + "e" + exponent;
    }
}
