package org.spinloom.core.internal.compiler.changes;

import java.util.Arrays;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.core.ChangingProperty;
import org.spinloom.core.internal.compiler.writer.Declarations;
import org.spinloom.core.internal.compiler.writer.ProgramWriter;
import org.spinloom.core.internal.model.Changes;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.program.Column;
import org.spinloom.core.internal.program.Op;
import org.spinloom.core.internal.program.PhaseTerm;
import org.spinloom.core.internal.program.SampledColumns;
import org.spinloom.core.internal.spins.Cohort;
import org.spinloom.motion.internal.Ramps;

/** A property that changes in time, as a variable of each spin. It is held constant, at its mean, from one update to the next. */
final class HeldProperty {
    private static final Column DRIFT = Column.floats("drift", 1);

    /** The part of the samples that has the property without any change. Each other part has it at one curve's peak. */
    private static final int UNCHANGED = 1;

    final ChangingProperty property;
    final Changes changes;
    private final Spins spins;
    private final Cohort cohort;
    private final double[] largest;
    private final double[] mean;
    private int sampled;
    private int term;
    private double[] weights = {};
    private double holdEnd = Double.NEGATIVE_INFINITY;

    HeldProperty(ChangingProperty property, Changes changes, Spins spins, Cohort cohort) {
        this.property = property;
        this.changes = changes;
        this.spins = spins;
        this.cohort = cohort;
        largest = changes.terms().stream()
                .mapToDouble(each -> members()
                        .mapToDouble(spin -> Math.abs(each.amount(spin)))
                        .max()
                        .orElseThrow())
                .toArray();
        mean = changes.terms().stream()
                .mapToDouble(each -> members()
                                .mapToDouble(spin -> each.amount(spin) * spins.density(spin))
                                .sum()
                        / cohort.densityUnit()
                        / cohort.totalDensity())
                .toArray();
    }

    private IntStream members() {
        return IntStream.range(0, cohort.size()).map(cohort::spin);
    }

    boolean isFrequency() {
        return property == ChangingProperty.OFF_RESONANCE_RADIANS_PER_SECOND;
    }

    private int parts() {
        return Math.max(3, 1 + changes.terms().size());
    }

    void declare(Declarations declarations) {
        Column variable = switch (property) {
            case R1_PER_SECOND -> Column.R1;
            case R2_PER_SECOND -> Column.R2;
            case RELATIVE_DENSITY -> Column.DENSITY;
            case OFF_RESONANCE_RADIANS_PER_SECOND, R2_STAR_PER_SECOND -> DRIFT;
        };
        if (isFrequency()) {
            term = declarations.terms(variable, 1, PhaseTerm.Kind.FREQUENCY);
        } else {
            declarations.changes(variable);
        }
        Column samples = variable.equals(Column.DENSITY)
                ? Column.DENSITY_SAMPLES
                : Column.floats(variable.name() + "Samples", 1);
        declarations.followFromTheSpins(samples);
        declarations.series(samples, this::parts, (part, some, from, count, out) -> {
            for (int i = 0; i < count; i++) {
                out[0][i] = (float) sample(part, some, some.spin(from + i));
            }
        });
        sampled = declarations.sampled(new SampledColumns(samples, List.of(variable), parts()));
    }

    private double sample(int part, Cohort some, int spin) {
        int index = part < UNCHANGED ? part : part - 1;
        double gain = part == UNCHANGED || index >= changes.terms().size()
                ? 0
                : changes.terms().get(index).amount(spin)
                        * changes.terms().get(index).peak();
        return switch (property) {
            case R1_PER_SECOND -> spins.r1(spin) + gain;
            case R2_PER_SECOND -> spins.r2(spin) + gain;
            case RELATIVE_DENSITY -> spins.density(spin) / some.densityUnit() * (1 + gain);
            case OFF_RESONANCE_RADIANS_PER_SECOND, R2_STAR_PER_SECOND -> gain / (2 * Math.PI);
        };
    }

    /** Returns the phase term of a frequency. */
    int term() {
        return term;
    }

    /** Returns a bound on any spin's gain at any time. */
    double largestGain() {
        return IntStream.range(0, largest.length)
                .mapToDouble(i -> largest[i] * changes.terms().get(i).peak())
                .sum();
    }

    /** Returns a bound on how fast any spin's property changes, from a time up to the next knot. */
    double steepest(double t) {
        return IntStream.range(0, largest.length)
                .mapToDouble(i ->
                        largest[i] * Math.abs(changes.terms().get(i).after(t).slope()))
                .sum();
    }

    /** Returns the gain at a time, averaged over the spins by their density. */
    double meanGain(double t) {
        double[] unitTimes = changes.unitTimesAt(t);
        return IntStream.range(0, mean.length)
                .mapToDouble(i -> mean[i] * unitTimes[i])
                .sum();
    }

    double holdEnd() {
        return holdEnd;
    }

    boolean hasExpired(double t) {
        return t + 2 * Ramps.slack(t) >= holdEnd;
    }

    /** Returns what decides the value that each spin has now. */
    List<Double> held() {
        return DoubleStream.of(weights).boxed().toList();
    }

    /** Holds the property's mean between two times with no knot in between. If that is a new value, {@code before} runs first. */
    void hold(ProgramWriter writer, double from, double to, Runnable before) {
        holdEnd = Math.max(to, from + 4 * Ramps.slack(from));
        double middle = Double.isFinite(to) ? (from + holdEnd) / 2 : from + 2 * Ramps.slack(from);
        double[] next = new double[parts() - 1];
        for (int i = 0; i < changes.terms().size(); i++) {
            Changes.Term each = changes.terms().get(i);
            next[i] = each.after(from).unitTime(middle) / each.peak();
        }
        if (!Arrays.equals(next, weights)) {
            before.run();
            weights = next;
            writer.update(next, (phase, weightsAt) -> new Op.Interpolate(phase, sampled, weightsAt, 0, 1));
        }
    }
}
