package org.spinloom.sequences;

import java.io.Serializable;
import org.spinloom.common.internal.numbers.Checks;

/** What a block can carry besides its RF, gradient and ADC events. */
public sealed interface Extension extends Serializable {

    /** Sets a named counter or flag, such as {@code LIN}. Within a block, all sets come before all increments. */
    record LabelSet(String name, int value) implements Extension {}

    /** Adds to a named counter. */
    record LabelIncrement(String name, int value) implements Extension {}

    /** An output pulse, or a wait for a physiological signal. It has no effect on spins, and a wait takes time only in a sequence that a rhythm has gated. */
    record Trigger(Kind kind, int channel, double delaySeconds, double durationSeconds) implements Extension {
        /** The direction of a trigger. */
        public enum Kind {
            OUTPUT,
            WAIT
        }

        public Trigger {
            Checks.time("a trigger's delay and duration", delaySeconds, durationSeconds);
        }
    }

    /** Given a value x in seconds for {@code hint}, the block lasts x/factor + offset. */
    record SoftDelay(int number, String hint, double offsetSeconds, double factor) implements Extension {
        public SoftDelay {
            Checks.finite("a soft delay's offset", offsetSeconds);
            Checks.positive("the magnitude of a soft delay's factor", Math.abs(factor));
        }
    }

    /** Turns the block's gradient vector by a quaternion, which need not be normalised. */
    record Rotation(double w, double x, double y, double z) implements Extension {
        public Rotation {
            Checks.positive("the norm of a rotation's quaternion", w * w + x * x + y * y + z * z);
        }

        /** Returns the right-handed rotation about an axis. */
        public static Rotation about(Axis axis, double radians) {
            double sin = StrictMath.sin(radians / 2);
            return new Rotation(
                    StrictMath.cos(radians / 2),
                    axis == Axis.X ? sin : 0,
                    axis == Axis.Y ? sin : 0,
                    axis == Axis.Z ? sin : 0);
        }

        /** Returns the 3 × 3 matrix, row by row. */
        public double[] matrix() {
            double s = 2 / (w * w + x * x + y * y + z * z);
            return new double[] {
                1 - s * (y * y + z * z),
                s * (x * y - w * z),
                s * (x * z + w * y),
                s * (x * y + w * z),
                1 - s * (x * x + z * z),
                s * (y * z - w * x),
                s * (x * z - w * y),
                s * (y * z + w * x),
                1 - s * (x * x + y * y)
            };
        }
    }

    /** A complex weight for each transmit channel, for the block's pulse. */
    record RfShim(Shape magnitudes, Shape phasesRadians) implements Extension {
        public RfShim {
            phasesRadians.requireSize(magnitudes.size(), "the list of shim phases");
        }
    }
}
