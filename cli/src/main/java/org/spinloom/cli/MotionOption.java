package org.spinloom.cli;

import java.math.BigDecimal;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.spinloom.motion.Action;
import org.spinloom.motion.Motion;
import org.spinloom.motion.RandomMotion;
import org.spinloom.motion.TimeCurve;

/** Parses the value of {@code --motion}. */
final class MotionOption {
    static final String SYNTAX =
            "translate=DX,DY,DZ in m, rotate=PITCH,ROLL,YAW in degrees, heartbeat=C,R,L as strains, or random=DX,DY,DZ,PITCH,ROLL,YAW[,MOVES] for sudden moves within those limits, by --seed; then @START..END in s, or @every=PERIOD to go there and back, @heart or @breath to do so with that rhythm, or nothing for the whole sequence.";

    private static final Pattern FORM =
            Pattern.compile("(translate|rotate|heartbeat|random)[=:]([^@]*)(?:@(.*))?", Pattern.CASE_INSENSITIVE);

    private MotionOption() {}

    /** What a motion's text may refer to: the sequence's duration if there is one, the curves of the rhythms by name, and the seed. */
    record Context(OptionalDouble sequenceSeconds, Map<String, TimeCurve> rhythms, long seed) {}

    static boolean isRandom(String text) {
        return text.matches("(?is)random[=:].*");
    }

    static List<Motion> parse(String text, Context context) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("--motion " + text + ": is no file, and is not " + SYNTAX);
        }
        String what = "--motion " + text;
        String time = parts.group(3);
        if (isRandom(text)) {
            return random(what, parts.group(2), curve(what, time, context), context.seed);
        }
        double[] v = numbers(what, parts.group(2), 3);
        Action action = switch (parts.group(1).toLowerCase(Locale.ROOT)) {
            case "translate" -> Motion.translate(v[0], v[1], v[2]);
            case "rotate" -> Motion.rotate(Math.toRadians(v[0]), Math.toRadians(v[1]), Math.toRadians(v[2]));
            default -> Motion.heartBeat(v[0], v[1], v[2]);
        };
        return List.of(action.during(curve(what, time, context)));
    }

    private static List<Motion> random(String what, String limits, TimeCurve range, long seed) {
        double[] v = numbers(what, limits, limits.split(",", -1).length == 7 ? 7 : 6);
        if (range.isPeriodic() || (v.length == 7 && v[6] != Math.rint(v[6]))) {
            throw new IllegalArgumentException(what + ": takes a whole number of moves, and its times as @START..END");
        }
        RandomMotion random = RandomMotion.during(range.knotsSeconds()[0], range.knotsSeconds()[1])
                .translating(v[0], v[1], v[2])
                .rotating(Math.toRadians(v[3]), Math.toRadians(v[4]), Math.toRadians(v[5]));
        return (v.length == 7 ? random.withMoves((int) v[6]) : random).draw(seed);
    }

    private static TimeCurve curve(String what, @Nullable String time, Context context) {
        if (time == null) {
            return TimeCurve.range(
                    0,
                    context.sequenceSeconds.orElseThrow(() ->
                            new IllegalArgumentException(what + ": with no sequence it needs its times, as in @0..1")));
        }
        TimeCurve rhythm = context.rhythms.get(time);
        if (rhythm != null) {
            return rhythm;
        }
        if (time.startsWith("every=")) {
            return TimeCurve.periodic(numbers(what, time.substring("every=".length()), 1)[0], 0.5);
        }
        if (time.contains("...")) {
            throw new IllegalArgumentException(what + ": two dots join the times, as in @0..0.5");
        }
        double[] range = numbers(what, time.replace("..", ","), 2);
        return TimeCurve.range(range[0], range[1]);
    }

    static double[] numbers(String what, String text, int count) {
        String complaint =
                what + ": expected " + (count == 1 ? "a number" : count + " numbers") + ", but found \"" + text + "\"";
        try {
            double[] numbers = Stream.of(text.split(",", -1))
                    .mapToDouble(field -> new BigDecimal(field.strip()).doubleValue())
                    .toArray();
            if (numbers.length != count) {
                throw new IllegalArgumentException(complaint);
            }
            return numbers;
        } catch (NumberFormatException e) {
            throw new IllegalArgumentException(complaint, e);
        }
    }
}
