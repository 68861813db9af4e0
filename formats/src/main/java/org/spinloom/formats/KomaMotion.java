package org.spinloom.formats;

import io.jhdf.api.WritableGroup;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.spinloom.motion.Motion;
import org.spinloom.motion.SpinSpan;
import org.spinloom.motion.TimeCurve;

/** One motion of a {@code .phantom} file: the groups {@code action}, {@code time} and {@code spins}. */
final class KomaMotion {
    private static final Pattern RANGE = Pattern.compile("(\\d{1,9}):(?:(\\d{1,9}):)?(\\d{1,9})");

    private KomaMotion() {}

    static Motion read(HdfGroup motion, List<String> warnings) throws FormatException {
        motion.allowOnly(Set.of("action", "time", "spins"));
        return new Motion(
                KomaAction.read(motion.group("action"), warnings),
                readCurve(motion.group("time")),
                readSpan(motion.group("spins")));
    }

    private static TimeCurve readCurve(HdfGroup time) throws FormatException {
        return switch (time.text("type")) {
            case "TimeCurve" -> {
                time.allowOnly(Set.of("type", "t", "t_unit", "periodic", "periods"));
                double[] knots = time.numbers("t");
                double[] unitTimes = time.numbers("t_unit");
                double[] periods = time.has("periods") ? time.numbers("periods") : new double[] {1};
                TimeCurve once = time.make("t", () -> TimeCurve.of(knots, unitTimes));
                TimeCurve curve = time.make("periods", () -> once.withPeriods(periods));
                yield switch (time.has("periodic") ? time.text("periodic") : "false") {
                    case "true" -> time.make("periodic", curve::repeating);
                    case "false" -> curve;
                    default -> throw time.error("periodic", "should be \"true\" or \"false\"");
                };
            }
            case "TimeRange" -> {
                time.allowOnly(Set.of("type", "t_start", "t_end"));
                double start = time.number("t_start");
                double end = time.number("t_end");
                yield time.make("t_end", () -> TimeCurve.range(start, end));
            }
            case "Periodic" -> {
                time.allowOnly(Set.of("type", "period", "asymmetry"));
                double period = time.number("period");
                double asymmetry = time.number("asymmetry");
                yield time.make("", () -> TimeCurve.periodic(period, asymmetry));
            }
            default -> throw time.error("type", "should be TimeCurve, TimeRange or Periodic");
        };
    }

    private static SpinSpan readSpan(HdfGroup spins) throws FormatException {
        return switch (spins.text("type")) {
            case "AllSpins" -> {
                spins.allowOnly(Set.of("type"));
                yield SpinSpan.all();
            }
            case "SpinRange" -> {
                spins.allowOnly(Set.of("type", "range"));
                Matcher range = RANGE.matcher(spins.text("range").replace(" ", ""));
                int first = range.matches() ? Integer.parseInt(range.group(1)) : 0;
                int step = first == 0 || range.group(2) == null ? 1 : Integer.parseInt(range.group(2));
                if (first < 1 || step < 1 || Integer.parseInt(range.group(3)) < first) {
                    throw spins.error("range", "should be first:last or first:step:last, rising, and counted from 1");
                }
                yield SpinSpan.range(first - 1, Integer.parseInt(range.group(3)), step);
            }
            default -> throw spins.error("type", "should be AllSpins or SpinRange");
        };
    }

    static void write(Motion motion, WritableGroup group) {
        KomaAction.write(motion.action(), group.putGroup("action"));

        WritableGroup time = group.putGroup("time");
        TimeCurve curve = motion.curve();
        time.putAttribute("type", "TimeCurve");
        time.putAttribute("periodic", Boolean.toString(curve.isPeriodic()));
        time.putDataset("t", curve.knotsSeconds());
        time.putDataset("t_unit", curve.unitTimes());
        if (curve.periods().length == 1) {
            time.putAttribute("periods", curve.periods()[0]);
        } else {
            time.putDataset("periods", curve.periods());
        }

        WritableGroup spins = group.putGroup("spins");
        switch (motion.span()) {
            case SpinSpan.All _ -> spins.putAttribute("type", "AllSpins");
            case SpinSpan.Range range -> {
                spins.putAttribute("type", "SpinRange");
                String step = range.step() == 1 ? "" : range.step() + ":";
                spins.putAttribute("range", (range.first() + 1) + ":" + step + (range.spin(range.count() - 1) + 1));
            }
        }
    }
}
