package org.spinloom.core.internal.run;

import java.util.Random;
import java.util.function.Function;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.spinloom.core.internal.backend.SignalSum;
import org.spinloom.core.internal.compiler.CompiledCohort;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Monitor;
import org.spinloom.core.internal.model.SignalError;
import org.spinloom.core.internal.reference.ReferenceBackend;
import org.spinloom.core.internal.spins.Cohort;

/**
 * Judges the error of one cohort's signal. The compiler's bounds take each spin's signal to be about as large as its flip
 * angle makes it. Where it turns out far weaker, where float32 may not do, or where a fit rests on probes, a few spins are
 * run through the program again and compared with {@code reference}.
 */
final class Audit {
    /** A finer program is tried when an audit finds more than this share of the tolerance. */
    static final double SAFE_SHARE = 0.6;

    /** The share of the tolerance that steps use up at worst, as the bounds on them are seldom reached. */
    private static final double STEP_SHARE = 0.15;

    /** Rounding may exceed its estimate by this factor. */
    private static final double ROUNDING_SPREAD = 4;

    /** Covers the error of the reference itself. */
    private static final double MARGIN = 1.05;

    /**
     * Relative errors, in the measure that the tolerance bounds.
     *
     * @param rounding the part of {@code total} that float32 may cause
     * @param worst what {@code total} could be if the errors of all spins add up in phase, while their signals cancel
     */
    record Errors(double total, double rounding, double worst) {
        /** Adds an independent error of rounding. */
        Errors plus(double more) {
            return new Errors(Math.hypot(total, more), Math.hypot(rounding, more), Math.hypot(worst, more));
        }
    }

    private final Job job;
    private final CompiledCohort compiled;
    private final double tolerance;

    /** The size of the cohort's signal as errors are judged against it, in the phantom's unit of density. */
    final double scale;

    /** The signal of each spin, as a share of its ρ, if they add up at the signal's peak, and if they add up at random. */
    private final double ifInPhase;

    private final double ifAtRandom;
    private int[] sample = {};
    private double[][] exact = {};

    /** {@code fineness} is that of the program which gave the sum. */
    Audit(CompiledCohort compiled, double fineness, SignalSum sum) {
        this.compiled = compiled;
        job = compiled.job();
        tolerance = job.tolerance() / fineness;
        Cohort cohort = compiled.cohort();
        double floor = Job.SIGNAL_FLOOR * cohort.totalDensity() * job.sensitivity();
        double size = Math.max(floor, Math.sqrt(sum.meanSquare()));
        scale = size * cohort.densityUnit();
        ifInPhase = Math.max(floor, sum.peak()) / (cohort.totalDensity() * job.sensitivity());
        ifAtRandom = size / (Math.sqrt(cohort.squaredDensity()) * job.sensitivity());
    }

    /** Returns how many times weaker than the compiler took it to be a spin's signal may be. */
    double weakness() {
        return Math.max(1, assumedSignal() / Math.min(ifInPhase, ifAtRandom));
    }

    double assumedSignal() {
        return job.spins().startAtEquilibrium() ? compiled.accuracy().assumedSignal() : 1;
    }

    /** Returns the errors that the compiler's bounds lead one to expect. Spins that cancel leave random errors standing. */
    Errors expected() {
        double rounding = compiled.program().roundingError();
        double amplified = rounding * Math.max(1, assumedSignal() / ifAtRandom / ROUNDING_SPREAD);
        double total = Math.hypot(STEP_SHARE * tolerance * weakness(), amplified);
        return new Errors(total, amplified, total);
    }

    /** Returns whether the tolerance could be missed. */
    boolean isInDoubt() {
        return job.sequence().adcSamples() > 0
                && (compiled.accuracy().restsOnProbes()
                        || Math.max(STEP_SHARE * tolerance * weakness(), mostRounding()) > job.tolerance());
    }

    private double mostRounding() {
        double rounding = compiled.program().roundingError();
        return Math.max(ROUNDING_SPREAD * compiled.accuracy().worstRounding(), rounding * weakness());
    }

    /** Takes as many spins through {@code reference} as the allowance pays for, and returns whether it paid for any. */
    boolean takeSample(AuditAllowance allowance, Monitor monitor) {
        Cohort cohort = compiled.cohort();
        int count = allowance.spend(compiled);
        if (count > 0) {
            sample = count == cohort.size() ? IntStream.range(0, count).toArray() : byDensity(count);
            try {
                exact = ReferenceBackend.signalOf(
                        job.withTolerance(Math.max(job.tolerance(), 1e-7) / 4),
                        IntStream.of(sample).map(cohort::spin).toArray(),
                        monitor);
            } catch (IllegalArgumentException _) {
                // The fields are too strong for the reference, though not for the program.
                return false;
            }
        }
        return count > 0;
    }

    /** Draws up to {@code count} members, one from each equal share of the cohort's density. */
    int[] byDensity(int count) {
        Cohort cohort = compiled.cohort();
        double share = cohort.totalDensity() * cohort.densityUnit() / count;
        Random random = new Random(1);
        IntStream.Builder members = IntStream.builder();
        double passed = 0;
        double next = share * random.nextDouble();
        for (int member = 0, drawn = 0; member < cohort.size(); member++) {
            passed += job.spins().density(cohort.spin(member));
            for (; drawn < count && next < passed; next = share * (++drawn + random.nextDouble())) {
                members.add(member);
            }
        }
        return members.build().distinct().toArray();
    }

    /** Returns the errors of one of the cohort's programs, from what {@code run} makes of the sample with it. */
    Errors measure(CompiledCohort program, Function<CompiledCohort, double[][]> run) {
        CompiledCohort few = program.only(sample);
        return judge(few.cohort(), minus(run.apply(few), exact), exact);
    }

    static double[][] minus(double[][] a, double[][] b) {
        return IntStream.range(0, a.length)
                .mapToObj(coil -> IntStream.range(0, a[coil].length)
                        .mapToDouble(i -> a[coil][i] - b[coil][i])
                        .toArray())
                .toArray(double[][]::new);
    }

    /** Returns the cohort's errors, given that of a few of its spins and their right signal. */
    Errors judge(Cohort few, double[][] difference, double[][] right) {
        double error = SignalError.rootMeanSquare(difference);
        double total = error / Math.max(scale, SignalError.rootMeanSquare(right));
        double inPhase = 0;
        if (few.size() < compiled.cohort().size()) {
            // Errors add up over the spins as their signals do, or else at random.
            double unit = Math.sqrt(few.squaredDensity()) * few.densityUnit() * job.sensitivity();
            double ofSample = SignalError.rootMeanSquare(right) / unit;
            total = error / unit / Math.min(ifAtRandom, Math.max(ifInPhase, ofSample));
            double density = few.totalDensity() * few.densityUnit() * job.sensitivity();
            inPhase = Stream.of(difference)
                            .flatMapToDouble(DoubleStream::of)
                            .map(Math::abs)
                            .max()
                            .orElse(0)
                    / density
                    / ifInPhase;
        }
        return new Errors(
                MARGIN * total,
                Math.min(MARGIN * total, ROUNDING_SPREAD * mostRounding()),
                MARGIN * Math.max(total, inPhase));
    }
}
