package org.spinloom.core;

import java.util.EnumMap;
import java.util.Map;

/** The properties of a spin apart from its position. Immutable. */
public final class Tissue {
    private final Map<SpinProperty, Double> values;

    private Tissue(Map<SpinProperty, Double> values) {
        this.values = values;
    }

    /** Returns a tissue on resonance, with no T2*. */
    public static Tissue of(double density, double t1Seconds, double t2Seconds) {
        return new Tissue(Map.of())
                .with(SpinProperty.DENSITY, density)
                .with(SpinProperty.T1_SECONDS, t1Seconds)
                .with(SpinProperty.T2_SECONDS, t2Seconds);
    }

    /** Returns this tissue with one more property, such as T2* or the off-resonance. */
    public Tissue with(SpinProperty property, double value) {
        if (property.isPosition()) {
            throw new IllegalArgumentException("a tissue has no position");
        }
        property.check(-1, value);
        Map<SpinProperty, Double> more = new EnumMap<>(SpinProperty.class);
        more.putAll(values);
        more.put(property, value);
        return new Tissue(more);
    }

    /** Returns a property, or its usual value if it was not set. */
    public double get(SpinProperty property) {
        return values.getOrDefault(property, property.initial());
    }

    @Override
    public String toString() {
        return "Tissue" + values;
    }
}
