package org.spinloom.core;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.motion.Motion;
import org.spinloom.motion.internal.Mover;

/**
 * A list of spins and their motions. Immutable.
 *
 * {@snippet :
 * Phantom pair = Phantom.builder(2)
 *         .set(SpinProperty.X_METRES, new double[] {-0.01, 0.01})
 *         .set(SpinProperty.T1_SECONDS, 1.0)
 *         .set(SpinProperty.T2_SECONDS, 0.1)
 *         .build();
 * }
 */
public final class Phantom {
    private final String name;
    private final Map<SpinProperty, double[]> columns;
    private final List<Motion> motions;
    private final List<String> warnings;

    private Phantom(String name, Map<SpinProperty, double[]> columns, List<Motion> motions, List<String> warnings) {
        this.name = name;
        this.columns = columns;
        this.motions = List.copyOf(motions);
        this.warnings = List.copyOf(warnings);
    }

    /** Returns a builder for at least one spin. */
    public static Builder builder(int spins) {
        return new Builder(spins);
    }

    /** Returns the name. */
    public String name() {
        return name;
    }

    /** Returns the number of spins. */
    public int spins() {
        return column(SpinProperty.DENSITY).length;
    }

    /** Returns a property of one spin. */
    public double get(SpinProperty property, int spin) {
        return column(property)[spin];
    }

    /** Returns a copy of a property of all spins. */
    public double[] values(SpinProperty property) {
        return column(property).clone();
    }

    /** Returns the motions in the order given. */
    public List<Motion> motions() {
        return motions;
    }

    /** Returns what a user should know about how this phantom was read. */
    public List<String> warnings() {
        return warnings;
    }

    /**
     * Returns this phantom with more motions.
     *
     * @throws IllegalArgumentException if a motion's span or path does not fit the spins
     */
    public Phantom with(Motion... more) {
        List<Motion> all = new ArrayList<>(motions);
        for (Motion motion : more) {
            Mover.requireFit(motion, spins());
            all.add(motion);
        }
        return new Phantom(name, columns, all, warnings);
    }

    /** Returns this phantom with other warnings, which every result of it repeats. */
    public Phantom withWarnings(List<String> newWarnings) {
        return new Phantom(name, columns, motions, newWarnings);
    }

    private double[] column(SpinProperty property) {
        return Objects.requireNonNull(columns.get(property));
    }

    Spins toSpins() {
        return toSpins(column(SpinProperty.DENSITY));
    }

    Spins toSpins(double[] density) {
        return new Spins(
                new double[][] {
                    column(SpinProperty.X_METRES), column(SpinProperty.Y_METRES), column(SpinProperty.Z_METRES)
                },
                density,
                column(SpinProperty.T1_SECONDS),
                column(SpinProperty.T2_SECONDS),
                column(SpinProperty.OFF_RESONANCE_RADIANS_PER_SECOND),
                motions);
    }

    @Override
    public String toString() {
        return "Phantom[" + name + ", " + spins() + " spins, " + motions.size() + " motions]";
    }

    /** Collects the properties of the spins, and checks each as it is set. */
    public static final class Builder {
        private final int spins;
        private final Map<SpinProperty, double[]> columns = new EnumMap<>(SpinProperty.class);
        private String name = "phantom";

        private Builder(int spins) {
            if (spins < 1) {
                throw new IllegalArgumentException("a phantom needs at least one spin");
            }
            this.spins = spins;
        }

        /** Sets the name. */
        public Builder name(String newName) {
            name = newName;
            return this;
        }

        /** Copies one value for each spin. */
        public Builder set(SpinProperty property, double[] values) {
            if (values.length != spins) {
                throw new IllegalArgumentException(
                        "there are " + values.length + " values of " + property + " for " + spins + " spins");
            }
            double[] copy = values.clone();
            for (int spin = 0; spin < spins; spin++) {
                property.check(spin, copy[spin]);
            }
            columns.put(property, copy);
            return this;
        }

        /** Gives all spins one value. */
        public Builder set(SpinProperty property, double value) {
            property.check(0, value);
            columns.put(property, filled(value));
            return this;
        }

        private double[] filled(double value) {
            double[] values = new double[spins];
            Arrays.fill(values, value);
            return values;
        }

        /** Returns the phantom, at rest. */
        public Phantom build() {
            Map<SpinProperty, double[]> all = new EnumMap<>(columns);
            for (SpinProperty property : SpinProperty.values()) {
                all.computeIfAbsent(property, unset -> filled(unset.initial()));
            }
            return new Phantom(name, all, List.of(), List.of());
        }
    }
}
