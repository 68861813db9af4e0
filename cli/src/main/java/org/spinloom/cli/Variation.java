package org.spinloom.cli;

import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.stream.DoubleStream;
import org.spinloom.core.MrScanner;
import org.spinloom.motion.Action;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;

/** What one setting of a sweep changes in the scanner, the noise and the motion. */
record Variation(SequencedMap<String, BigDecimal> values) {
    static final List<String> NAMES = List.of("seed", "noise", "b0", "b0-offset", "b1", "motion");

    /** Those of the names that are options too. */
    static final List<String> OPTIONS = List.of("seed", "noise", "b0");

    static final Variation NONE = new Variation(new LinkedHashMap<>());

    private Optional<BigDecimal> of(String name) {
        return Optional.ofNullable(values.get(name));
    }

    long seed(long otherwise) {
        try {
            return of("seed").map(BigDecimal::longValueExact).orElse(otherwise);
        } catch (ArithmeticException e) {
            throw new IllegalArgumentException("a seed must be a whole number", e);
        }
    }

    Optional<Double> noise() {
        return of("noise").map(BigDecimal::doubleValue);
    }

    MrScanner withField(MrScanner scanner) {
        return of("b0").map(tesla -> scanner.withB0Tesla(tesla.doubleValue())).orElse(scanner);
    }

    /** Scales B1, and adds an offset to the B0 map. */
    MrScanner withFaults(MrScanner scanner) {
        MrScanner scaled = of("b1").map(factor -> scanner.withB1Times(factor.doubleValue()))
                .orElse(scanner);
        return of("b0-offset")
                .map(hz -> scaled.withB0OffsetHz(hz.doubleValue()))
                .orElse(scaled);
    }

    /** Returns a motion that goes so many times as far. */
    Motion scaled(Motion motion) {
        BigDecimal factor = values.get("motion");
        if (factor == null) {
            return motion;
        }
        if (motion.action() instanceof Action.Arbitrary) {
            throw new IllegalArgumentException("a path cannot be scaled");
        }
        TimeCurve curve = motion.curve();
        TimeCurve further = TimeCurve.of(
                        curve.knotsSeconds(),
                        DoubleStream.of(curve.unitTimes())
                                .map(u -> u * factor.doubleValue())
                                .toArray())
                .withPeriods(curve.periods());
        return new Motion(motion.action(), curve.isPeriodic() ? further.repeating() : further, motion.span());
    }
}
