package org.spinloom.core.internal.diagnosis;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.IntToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.spinloom.core.ChangingProperty;
import org.spinloom.core.Phantom;
import org.spinloom.core.TissueChange;
import org.spinloom.core.internal.model.Changes;
import org.spinloom.core.internal.model.Job;
import org.spinloom.core.internal.model.Spins;
import org.spinloom.core.internal.phantom.ReversibleDecay;
import org.spinloom.motion.TimeCurve;
import org.spinloom.motion.internal.Ramps;

/** Checks the properties that change in time. */
public final class ChangeGuard {
    /** A sum that is meant to be 0 may come out this share of its parts below it. */
    private static final double ROUNDING = 1e-9;

    private ChangeGuard() {}

    /** Refuses a rate or a density that falls below 0 during a scan, and relaxation that changes in a spin with pools. */
    public static void requirePhysical(Phantom phantom, Spins spins, double seconds) {
        if (spins.changes().isEmpty()) {
            return;
        }
        requireNotNegative(spins, ChangingProperty.R1_PER_SECOND, spins::r1, seconds);
        requireNotNegative(spins, ChangingProperty.R2_PER_SECOND, spins::r2, seconds);
        requireNotNegative(
                spins, ChangingProperty.R2_STAR_PER_SECOND, spin -> ReversibleDecay.rate(phantom, spin), seconds);
        requireNotNegative(spins, ChangingProperty.RELATIVE_DENSITY, _ -> 1, seconds);
        for (Changes.Term term : spins.changes().terms()) {
            if ((term.property == ChangingProperty.R1_PER_SECOND || term.property == ChangingProperty.R2_PER_SECOND)
                    && IntStream.range(0, spins.count())
                            .anyMatch(spin -> term.actsOn(spin) && spins.pools().of(spin) != null)) {
                throw new IllegalArgumentException(
                        term.property.label()
                                + " cannot change in time in a spin with pools, such as those of six-peak fat; leave out the pools, or the change there");
            }
        }
    }

    private static void requireNotNegative(
            Spins spins, ChangingProperty property, IntToDoubleFunction own, double seconds) {
        Changes changes = spins.changes().only(property::equals);
        int[] doubtful = IntStream.range(0, changes.isEmpty() ? 0 : spins.count())
                .filter(spin ->
                        spins.density(spin) > 0 && own.applyAsDouble(spin) + changes.leastGain(property, spin) < 0)
                .toArray();
        double end = spins.startSeconds() + seconds;
        // Between knots the sum is straight, so it is least at one of them.
        for (double t = spins.startSeconds(); doubtful.length > 0 && t < end; t = changes.nextBreak(t)) {
            double next = Math.min(end, changes.nextBreak(t));
            for (double instant : new double[] {t, Math.max(t, next - 4 * Ramps.slack(next))}) {
                double[] unitTimes = changes.unitTimesAt(instant);
                for (int spin : doubtful) {
                    double gain = changes.gain(property, spin, unitTimes);
                    if (own.applyAsDouble(spin) + gain < ROUNDING * changes.leastGain(property, spin)) {
                        throw new IllegalArgumentException(String.format(
                                Locale.ROOT,
                                "%s of spin %d (counting from 0) falls below 0 at %.4g s: it is %.4g, and changes by %.4g",
                                property.label(),
                                spin,
                                instant,
                                own.applyAsDouble(spin),
                                gain));
                    }
                }
            }
        }
    }

    /** Warns of changes that the run does not show. */
    public static List<String> warnings(Job job, Phantom phantom, boolean t2Star) {
        double end = job.startSeconds(job.sequence().blocks().size());
        List<String> warnings = new ArrayList<>();
        for (TissueChange change : phantom.changes()) {
            String name = "a change of " + change.property().label();
            if (change.property() == ChangingProperty.R2_STAR_PER_SECOND && !t2Star) {
                warnings.add(
                        "the phantom's T2* changes in time, but T2* is off, so the signal does not show it; turn it on with --t2star or withT2Star");
            } else if (IntStream.range(0, phantom.spins())
                    .allMatch(spin -> change.amount(spin) == 0 || job.spins().density(spin) == 0)) {
                warnings.add(name + " reaches no spin");
            } else if (job.spins().startAtEquilibrium()
                    && !change.curve().isPeriodic()
                    && firstMove(change.curve()) >= end) {
                warnings.add(
                        name
                                + " starts only after the sequence has ended; its times count from the sequence's start, in seconds");
            }
        }
        return warnings.stream().distinct().toList();
    }

    /** Returns the last knot up to which a curve is 0, or −∞ if it is not 0 at first. */
    private static double firstMove(TimeCurve curve) {
        long flat = DoubleStream.of(curve.unitTimes()).takeWhile(u -> u == 0).count();
        return flat == 0
                ? Double.NEGATIVE_INFINITY
                : curve.knotsSeconds()[0]
                        + curve.periods()[0] * (curve.knotsSeconds()[(int) flat - 1] - curve.knotsSeconds()[0]);
    }
}
