package org.spinloom.core.internal.model;

import java.io.Serializable;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.core.ChangingProperty;
import org.spinloom.core.TissueChange;
import org.spinloom.motion.TimeCurve;
import org.spinloom.motion.internal.Ramp;
import org.spinloom.motion.internal.Ramps;

/** The properties of a job's spins that change in time. Each is its value in the phantom plus a sum of terms. Immutable. */
public record Changes(List<Term> terms) implements Serializable {
    public static final Changes NONE = new Changes(List.of());

    /** Each spin's amount, times a curve that all share. */
    public static final class Term implements Serializable {
        public final ChangingProperty property;
        public final TimeCurve curve;
        private final double[] amounts;
        private final Ramps ramps;
        private final double least;
        private final double most;

        private Term(ChangingProperty property, TimeCurve curve, int spins, IntToDoubleFunction ofSpin) {
            this.property = property;
            this.curve = curve;
            amounts = IntStream.range(0, spins).mapToDouble(ofSpin).toArray();
            ramps = new Ramps(curve.knotsSeconds(), curve.unitTimes(), curve.periods(), curve.isPeriodic());
            least = DoubleStream.of(curve.unitTimes()).min().orElseThrow();
            most = DoubleStream.of(curve.unitTimes()).max().orElseThrow();
        }

        public double amount(int spin) {
            return amounts[spin];
        }

        /** Returns the largest magnitude of u. */
        public double peak() {
            return Math.max(-least, most);
        }

        public boolean actsOn(int spin) {
            return amounts[spin] != 0 && peak() > 0;
        }

        /** Returns the straight piece of the curve that follows a time. A knot that only rounding parts from it counts as passed. */
        public Ramp after(double t) {
            return ramps.at(t + 2 * Ramps.slack(t));
        }
    }

    public static Changes of(List<TissueChange> changes, int spins) {
        return new Changes(changes.stream()
                .map(change -> new Term(change.property(), change.curve(), spins, change::amount))
                .toList());
    }

    public boolean isEmpty() {
        return terms.isEmpty();
    }

    /** Returns the changes of the properties that pass a test. */
    public Changes only(Predicate<ChangingProperty> test) {
        return new Changes(
                terms.stream().filter(term -> test.test(term.property)).toList());
    }

    /** Returns the changes of spins that each have those of their owner among these. */
    Changes inheritedBy(int[] owners) {
        return new Changes(terms.stream()
                .map(term -> new Term(term.property, term.curve, owners.length, spin -> term.amounts[owners[spin]]))
                .toList());
    }

    /** Turns changes of T2* into those of each spin's frequency, given its place on the line in half-widths. */
    Changes drawn(IntToDoubleFunction placeOnLine) {
        return new Changes(terms.stream()
                .map(term -> term.property != ChangingProperty.R2_STAR_PER_SECOND
                        ? term
                        : new Term(
                                ChangingProperty.OFF_RESONANCE_RADIANS_PER_SECOND,
                                term.curve,
                                term.amounts.length,
                                spin -> term.amounts[spin] * placeOnLine.applyAsDouble(spin)))
                .toList());
    }

    /** Returns each term's u just after a time. */
    public double[] unitTimesAt(double t) {
        return terms.stream()
                .mapToDouble(term -> term.after(t).unitTime(t + 2 * Ramps.slack(t)))
                .toArray();
    }

    /** Returns the first knot of any curve after a time, or infinity. */
    public double nextBreak(double t) {
        double next = Double.POSITIVE_INFINITY;
        for (Term term : terms) {
            next = Math.min(next, term.after(t).until());
        }
        return Math.max(next, t + 2 * Ramps.slack(t));
    }

    /** Returns what a spin's property has gained, given {@link #unitTimesAt} a time. */
    public double gain(ChangingProperty property, int spin, double[] unitTimes) {
        double sum = 0;
        for (int i = 0; i < unitTimes.length; i++) {
            Term term = terms.get(i);
            sum += term.property == property ? term.amounts[spin] * unitTimes[i] : 0;
        }
        return sum;
    }

    /** Returns a number that no gain of a spin's property is below. */
    public double leastGain(ChangingProperty property, int spin) {
        return -bound(property, spin, -1);
    }

    /** Returns a number that no gain of a spin's property is above. */
    public double mostGain(ChangingProperty property, int spin) {
        return bound(property, spin, 1);
    }

    private double bound(ChangingProperty property, int spin, int sign) {
        double sum = 0;
        for (int i = 0; i < terms.size(); i++) {
            Term term = terms.get(i);
            double amount = term.property == property ? sign * term.amounts[spin] : 0;
            sum += Math.max(amount * term.least, amount * term.most);
        }
        return sum;
    }

    /** Returns a bound, of at least 1, on the factor by which any spin's density grows. */
    public double largestDensityFactor() {
        return 1
                + terms.stream()
                        .filter(term -> term.property == ChangingProperty.RELATIVE_DENSITY)
                        .mapToDouble(term -> term.peak()
                                * DoubleStream.of(term.amounts)
                                        .map(Math::abs)
                                        .max()
                                        .orElseThrow())
                        .sum();
    }
}
