package org.spinloom.plots.internal.viewer;

import java.io.IOException;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.spinloom.common.internal.numbers.Decimals;
import org.spinloom.motion.Action;
import org.spinloom.motion.Motion;
import org.spinloom.motion.TimeCurve;
import org.spinloom.plots.internal.chart.TickAxis;

/** A motion as the viewer's form gives it. A session stores the names of its parts and constants. */
record SimpleMotion(Kind kind, double a, double b, double c, Course course, double fromSeconds, double toSeconds) {
    SimpleMotion {
        Objects.requireNonNull(kind);
        Objects.requireNonNull(course);
    }

    enum Course {
        REPEATING("There and back in that time, again and again"),
        ONCE("Once, in that time"),
        HEART("With the heart"),
        BREATH("With the breath");

        private final String label;

        Course(String label) {
            this.label = label;
        }

        @Override
        public String toString() {
            return label;
        }
    }

    enum Kind {
        TRANSLATE("Translate", "x, y, z (mm)", "translate", 1e-3),
        ROTATE("Rotate", "Pitch, roll, yaw (°)", "rotate", Math.PI / 180),
        HEART_BEAT("Heart beat", "Strains: circumferential, radial, axial", "heartBeat", 1);

        final String fields;

        private final String label;
        private final String factory;
        private final double unit;

        Kind(String label, String fields, String factory, double unit) {
            this.label = label;
            this.fields = fields;
            this.factory = factory;
            this.unit = unit;
        }

        @Override
        public String toString() {
            return label;
        }
    }

    Motion motion(Rhythms rhythms) throws IOException {
        Action action = switch (kind) {
            case TRANSLATE -> Motion.translate(a * kind.unit, b * kind.unit, c * kind.unit);
            case ROTATE -> Motion.rotate(a * kind.unit, b * kind.unit, c * kind.unit);
            case HEART_BEAT -> Motion.heartBeat(a, b, c);
        };
        return action.during(
                switch (course) {
                    case REPEATING ->
                        TimeCurve.of(
                                        new double[] {fromSeconds, (fromSeconds + toSeconds) / 2, toSeconds},
                                        new double[] {0, 1, 0})
                                .repeating();
                    case ONCE -> TimeCurve.range(fromSeconds, toSeconds);
                    case HEART, BREATH -> rhythms.curve(course == Course.HEART);
                });
    }

    String java(Rhythms rhythms) {
        String curve = switch (course) {
            case REPEATING ->
                "TimeCurve.of(new double[] {" + fromSeconds + ", " + (fromSeconds + toSeconds) / 2 + ", " + toSeconds
                        + "}, new double[] {0, 1, 0}).repeating()";
            case ONCE -> "TimeCurve.range(" + fromSeconds + ", " + toSeconds + ")";
            case HEART, BREATH -> rhythms.curveJava(course == Course.HEART);
        };
        return "Motion." + kind.factory + "(" + a * kind.unit + ", " + b * kind.unit + ", " + c * kind.unit
                + ").during(" + curve + ")";
    }

    @Override
    public String toString() {
        String when = switch (course) {
            case REPEATING ->
                " every " + TickAxis.time(1e3 * (toSeconds - fromSeconds))
                        + (fromSeconds == 0 ? "" : " from " + TickAxis.time(1e3 * fromSeconds));
            case ONCE -> " from " + TickAxis.time(1e3 * fromSeconds) + " to " + TickAxis.time(1e3 * toSeconds);
            case HEART, BREATH -> " " + course.toString().toLowerCase(Locale.ROOT);
        };
        return kind + " " + DoubleStream.of(a, b, c).mapToObj(Decimals::plain).collect(Collectors.joining("/")) + when;
    }
}
