package org.spinloom.cli;

import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.spinloom.motion.Action;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;

/** Parses the value of {@code --motion}. */
final class MotionOption {
    static final String SYNTAX =
            "translate=DX,DY,DZ in m, rotate=PITCH,ROLL,YAW in degrees, or heartbeat=C,R,L as strains; then @START..END in s, or @every=PERIOD to go there and back, @heart or @breath to do so with that rhythm, or nothing for the whole sequence.";

    private static final Pattern FORM =
            Pattern.compile("(translate|rotate|heartbeat)[=:]([^@]*)(?:@(.*))?", Pattern.CASE_INSENSITIVE);

    private MotionOption() {}

    static Motion parse(String text, OptionalDouble sequenceSeconds, Map<String, TimeCurve> rhythms) {
        Matcher parts = FORM.matcher(text);
        if (!parts.matches()) {
            throw new IllegalArgumentException("--motion " + text + ": is no file, and is not " + SYNTAX);
        }
        String what = "--motion " + text;
        double[] v = numbers(what, parts.group(2), 3);
        Action action = switch (parts.group(1).toLowerCase(Locale.ROOT)) {
            case "translate" -> Motion.translate(v[0], v[1], v[2]);
            case "rotate" -> Motion.rotate(Math.toRadians(v[0]), Math.toRadians(v[1]), Math.toRadians(v[2]));
            default -> Motion.heartBeat(v[0], v[1], v[2]);
        };
        String time = parts.group(3);
        if (time == null) {
            return action.during(TimeCurve.range(
                    0,
                    sequenceSeconds.orElseThrow(() -> new IllegalArgumentException(
                            what + ": with no sequence it needs its times, as in @0..1"))));
        }
        if (rhythms.containsKey(time)) {
            return action.during(rhythms.get(time));
        }
        if (time.startsWith("every=")) {
            return action.during(TimeCurve.periodic(numbers(what, time.substring("every=".length()), 1)[0], 0.5));
        }
        if (time.contains("...")) {
            throw new IllegalArgumentException(what + ": two dots join the times, as in @0..0.5");
        }
        double[] range = numbers(what, time.replace("..", ","), 2);
        return action.during(TimeCurve.range(range[0], range[1]));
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
