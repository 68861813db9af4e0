package org.spinloom.core;

import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.spinloom.motion.TimeCurve;

/** A property that changes in time: each spin gains its amount times the curve's u(t). Immutable; see {@link Phantom#withChange}. */
public final class TissueChange {
    private static final double LARGEST = 1e9;

    private final ChangingProperty property;
    private final TimeCurve curve;
    private final double[] amounts;

    TissueChange(ChangingProperty property, TimeCurve curve, int spins, IntToDoubleFunction ofSpin) {
        this.property = property;
        this.curve = curve;
        amounts = IntStream.range(0, spins).mapToDouble(ofSpin).toArray();
        for (int spin = 0; spin < spins; spin++) {
            if (!(Math.abs(amounts[spin]) <= LARGEST)) {
                throw new IllegalArgumentException("the change of " + property.label() + " of spin " + spin
                        + " (counting from 0) is " + amounts[spin] + ", but must be a number within 1e9 of 0");
            }
        }
    }

    /** Returns what changes. */
    public ChangingProperty property() {
        return property;
    }

    /** Returns the course in time, on the same clock as the motions. */
    public TimeCurve curve() {
        return curve;
    }

    /** Returns what a spin has gained at u = 1. */
    public double amount(int spin) {
        return amounts[spin];
    }

    @Override
    public String toString() {
        return "TissueChange[" + property.label() + ", " + curve + "]";
    }
}
